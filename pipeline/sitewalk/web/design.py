"""The marks by which one page shows whose it is, before anything is known of its site."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

from msgspec import Struct
from selectolax.lexbor import LexborNode

from sitewalk.web.blocks import Anchor, Block
from sitewalk.web.elements import Elements
from sitewalk.web.links import Resolver, relations_in

MAX_MENU_LINKS = 40
_MAX_NAME_CHARS = 80
_MENU = re.compile(r"/(?:nav|header)(?![^./])")
_OLDER_MENU = re.compile(r"\.(?:header|nav|navbar|navigation|menu)(?![^/])")
_LOGO_MARK = re.compile("logo|brand|site-?(?:title|name)|home", re.I)
_LOGO_AMONG_FIRST = 10


class Design(Struct, frozen=True, kw_only=True, omit_defaults=True):
    site_name: str = ""
    stylesheets: tuple[str, ...] = ()
    menu: tuple[str, ...] = ()
    """The first links of the header and the navigation."""
    logo_link: str = ""
    """Where the logo or the site's name at the top of the page leads."""
    frames: tuple[str, ...] = ()
    """The pages that a frameset shows."""


def read_design(elements: Elements, resolve: Resolver) -> Design:
    """All but the menu, which the page's blocks give."""
    metas = (meta.attrs for meta in elements.named("meta"))
    name = next((m.sget("content") for m in metas if m.get("property") == "og:site_name"), "")
    sheets = (n for n in elements.named("link") if "stylesheet" in relations_in(n.attributes))
    return Design(
        site_name=" ".join(name.split())[:_MAX_NAME_CHARS],
        stylesheets=resolve.each(sheets, "href"),
        logo_link=_read_logo_link(elements, resolve),
        frames=() if elements.tree.body else resolve.each(elements.named("frame"), "src"),
    )


def menu_of(
    places: Sequence[str], blocks: Sequence[Block], anchors: Sequence[Anchor]
) -> tuple[str, ...]:
    for mark in _MENU, _OLDER_MENU:
        if inside := {n for n, place in enumerate(places) if _has(mark, place)}:
            urls = dict.fromkeys([a.url for a in anchors if blocks[a.block].place in inside])
            return tuple(islice(urls, MAX_MENU_LINKS))
    return ()


@lru_cache(maxsize=16_384)
def _has(mark: re.Pattern[str], place: str) -> bool:
    return mark.search(place) is not None


def _read_logo_link(elements: Elements, resolve: Resolver) -> str:
    for tag, link, attributes in elements.linking[:_LOGO_AMONG_FIRST]:
        if tag == "a" and _is_logo(link, attributes) and (url := resolve(attributes.get("href"))):
            return url
    return ""


def _is_logo(link: LexborNode, attributes: Mapping[str, str | None]) -> bool:
    marks = [attributes.get("class"), attributes.get("id"), attributes.get("rel")]
    if (parent := link.parent) and parent.tag != "body":
        marks += map(parent.attributes.get, ("class", "id"))
    image = next(link.iter(), None)
    if image and image.tag == "img":
        marks += [image.attrs.get("class"), image.attrs.sget("src").rpartition("/")[2][:80]]
    return _LOGO_MARK.search(" ".join(filter(None, marks))) is not None
