"""The little that the walk keeps of a sampled page."""

import re
from dataclasses import dataclass
from functools import cached_property

from sitewalk.boundary.guided.places import host_of, is_within, spot, steps_to
from sitewalk.boundary.guided.words import is_language, only_divides
from sitewalk.web.page import Page
from sitewalk.web.urls import origin, twins

_SEPARATOR = re.compile(r"\s[-/~>:]+\s|[|｜·•»«›‹—–：]|::|:\s|(?<=[^\x00-\u2e7f])[-_]")
_LISTING = re.compile(r"(?:Index of|Directory listing for) /")
_FIRST_LINKS, _LAST_LINKS = 100, 50
_SPLASH_CHARS, _CAPTION_CHARS, _KEPT_CHARS = 400, 800, 1500
_PHOTO = re.compile(r"\.(?:jpe?g|webp|avif)\b", re.I)
_WALLS = {"login", "blocked", "consent", "age-check", "maintenance"}


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """Links and stylesheets are spots."""

    url: str
    spot: str
    depth: int
    """How many directories hold the page."""
    heading: str
    """The title and the site's name."""
    site_name: str
    names: tuple[str, ...]
    """The parts of the title, and the name that the page gives its site."""
    language: str
    stylesheets: frozenset[str]
    local_stylesheets: frozenset[str]
    """Those on the page's own host."""
    logo_link: str
    menu_urls: tuple[str, ...]
    link_urls: list[str]
    """The first and the last, where navigation is."""
    frames: tuple[str, ...]
    translations: tuple[str, ...]
    """The front pages that its head names for other languages."""
    text: str
    """Its start."""
    is_photo: bool
    """Whether it has a photo, and little more text than a caption."""
    anchored_at: int
    """How many directories deep the page's stylesheets or logo put the top of its site."""

    # Few pages of a large site join a sample, so these wait until they are asked for.
    @cached_property
    def menu(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(spot, self.menu_urls)))

    @cached_property
    def links(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(spot, self.link_urls)))

    @property
    def is_brief(self) -> bool:
        return len(self.text) < _SPLASH_CHARS


def fingerprint_of(page: Page, links: list[str]) -> Fingerprint | None:
    """None for a page that shows nothing of its site: a stub, a wall or a server's listing."""
    if page.forwards_to or page.wall in _WALLS or _LISTING.match(page.title):
        return None
    design = page.design
    if len(links) > _FIRST_LINKS + _LAST_LINKS:
        links = links[:_FIRST_LINKS] + links[-_LAST_LINKS:]
    if page.url in page.links:
        links = [*links, page.url]
    parts = (part.strip() for part in [*_SEPARATOR.split(page.title[:300]), design.site_name])
    stylesheets = frozenset(spot(url.partition("?")[0]) for url in design.stylesheets)
    steps = steps_to(page.url)
    local = frozenset(sheet for sheet in stylesheets if host_of(sheet) == steps[0])
    logo_link = spot(design.logo_link) if design.logo_link else ""
    return Fingerprint(
        url=page.url,
        spot=spot(page.url),
        depth=len(steps) - 1,
        heading=f"{page.title[:300]} {design.site_name}",
        site_name=design.site_name,
        names=tuple(dict.fromkeys(filter(None, parts))),
        language=page.language.replace("_", "-").partition("-")[0],
        stylesheets=stylesheets,
        local_stylesheets=local,
        logo_link=logo_link,
        menu_urls=design.menu,
        link_urls=links,
        frames=tuple(map(spot, design.frames)),
        translations=tuple(map(spot, language_fronts(page))),
        text=page.text[:_KEPT_CHARS],
        is_photo=len(page.text) < _CAPTION_CHARS and any(map(_PHOTO.search, page.images)),
        anchored_at=_anchor_depth(steps, local, logo_link),
    )


def language_fronts(page: Page) -> list[str]:
    """A front page that picks a language by script names the languages only in its head."""
    return [url for url in page.resources if url.endswith("/") and is_language(url.split("/")[-2])]


def links_on_its_host(page: Page) -> int:
    origins = tuple(twins(origin(page.url) + "/"))
    return sum([link.startswith(origins) for link in page.links]) - (page.url in page.links)


def _anchor_depth(steps: list[str], stylesheets: frozenset[str], logo_link: str) -> int:
    for depth in range(len(steps) - 1, 0, -1):
        prefix = "/".join(steps[: depth + 1])
        if logo_link == prefix or (stylesheets and all(is_within(s, prefix) for s in stylesheets)):
            while depth and only_divides(steps[depth]):
                depth -= 1
            return depth
    return 0
