"""Real sites, cut down and made ready to be moved, dressed and linked to one another."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from benchmarks.truth import Truth
from benchmarks.webs import Application, Web
from sitewalk.boundary.guided.places import host_of, is_within, spot
from sitewalk.web.page import Page
from sitewalk.web.urls import origin, place

PAGES = 20
_FEWEST_PAGES = 8
_MOST_LINKS = 120
_SEPARATOR = re.compile(r"\s[-|—–·»:]+\s")


@dataclass(frozen=True)
class Site:
    """Each method gives a changed copy. The first page is the front page."""

    root: str
    pages: Sequence[Page]
    source: str

    @cached_property
    def urls(self) -> list[str]:
        return [page.url for page in self.pages]

    @cached_property
    def name(self) -> str:
        """The last part that most titles have."""
        names = self._on_most(lambda page: filter(None, _SEPARATOR.split(page.title)))
        return names[-1] if names else ""

    @cached_property
    def menu(self) -> list[str]:
        return [url for url in self._on_most(lambda page: page.links) if url.startswith(self.root)]

    @cached_property
    def stylesheets(self) -> list[str]:
        return self._on_most(lambda page: page.design.stylesheets)

    @property
    def language(self) -> str:
        return next(page.language for page in self.pages if not page.forwards_to)

    @property
    def has_template(self) -> bool:
        return bool(self.name and self.stylesheets) and len(self.menu) >= 3

    def each(self, change: Callable[[Page], Page]) -> "Site":
        return Site(self.root, [p if p.forwards_to else change(p) for p in self.pages], self.source)

    def readdressed(self, root: str, address: Callable[[str], str]) -> "Site":
        return Site(root, [_readdressed(page, address) for page in self.pages], self.source)

    def moved(self, root: str) -> "Site":
        old = self.root
        return self.readdressed(root, lambda u: root + u[len(old) :] if u.startswith(old) else u)

    def cut(self, size: int) -> "Site":
        """A small site: it does not even link to the rest."""
        kept = set(self.urls[:size])

        def prune(page: Page) -> Page:
            links = [url for url in page.links if url in kept or not url.startswith(self.root)]
            menu = tuple(url for url in page.design.menu if url in links)
            return _dressed(replace(page, links=dict.fromkeys(links, "")), menu=menu)

        return Site(self.root, self.pages[:size], self.source).each(prune)

    def bare(self) -> "Site":
        """As if written by hand: no template, and only the front page leads to the rest."""
        pages = []
        for page in self.titled("{}").pages:
            away = [url for url in page.links if not url.startswith(self.root)][-2:]
            links = dict.fromkeys(away, "")
            pages.append(Page(url=page.url, title=page.title, text=page.text, links=links))
        return Site(self.root, pages, self.source).linking(self.urls[1:])

    def styled(self, stylesheets: Iterable[str]) -> "Site":
        sheets = tuple(stylesheets)
        return self.each(lambda page: _dressed(page, stylesheets=sheets))

    def with_logo(self, url: str) -> "Site":
        return self.each(lambda page: _dressed(page, logo_link=url))

    def titled(self, form: str) -> "Site":
        """In `form`, `{}` is what the page's title has besides the site's name."""

        def retitle(page: Page) -> Page:
            parts = (part for part in _SEPARATOR.split(page.title) if part != self.name)
            title = form.replace("{}", next(parts, "Home"))
            return _dressed(replace(page, title=title), site_name="")

        return self.each(retitle)

    def with_menu(self, urls: Sequence[str], *, after: int = 0) -> "Site":
        """Put `urls` in every page's menu, after so many of its links."""

        def insert(links: Iterable[str]) -> dict[str, str]:
            old = list(links)
            return dict.fromkeys([*old[:after], *urls, *old[after:]], "")

        def extend(page: Page) -> Page:
            menu = tuple(insert(page.design.menu)) if page.design.menu else ()
            return _dressed(replace(page, links=insert(page.links)), menu=menu)

        return self.each(extend)

    def with_footer(self, urls: Iterable[str]) -> "Site":
        footer = dict.fromkeys(urls, "")
        return self.each(lambda page: replace(page, links=page.links | footer))

    def linking(self, urls: Iterable[str]) -> "Site":
        """Link to `urls` from the front page alone."""
        first = next(page for page in self.pages if not page.forwards_to)
        linked = replace(first, links=first.links | dict.fromkeys(urls, ""))
        return self.each(lambda page: linked if page is first else page)

    def section(self, urls: Sequence[str]) -> "Site":
        """More pages in this site's template, at `urls`."""
        models = [page for page in self.pages[1:] if not page.forwards_to]
        pages = [replace(models[n % len(models)], url=url) for n, url in enumerate(urls)]
        return Site(urls[0], pages, self.source).linking(urls[1:])

    def in_sequence(self) -> "Site":
        """As a tool makes it: the front page lists the rest, which lead to their neighbours."""
        urls = self.urls

        def relink(page: Page) -> Page:
            at = urls.index(page.url)
            links = [urls[at - 1], urls[0], *urls[at + 1 : at + 2]] if at else urls[1:]
            return _dressed(replace(page, links=dict.fromkeys(links, "")), menu=(), logo_link="")

        return self.each(relink)

    def speaking(self, language: str) -> "Site":
        return self.each(lambda page: replace(page, language=language))

    def _on_most(self, items: Callable[[Page], Iterable[str]]) -> list[str]:
        counts = Counter(item for page in self.pages for item in dict.fromkeys(items(page)))
        return [item for item, count in counts.items() if 2 * count > len(self.pages)]


def sites_to_mount(webs: Iterable[Web]) -> list[Site]:
    """Applications are left out: they have placeholders for names."""
    return [site for web in webs if not isinstance(web, Application) for site in _real_sites(web)]


def _real_sites(web: Web) -> Iterator[Site]:
    """Those of the web's sites that have one root and a front page."""
    for pages, roots in Truth(web).sites.items():
        if len(roots) == 1 and len(pages) >= _FEWEST_PAGES:
            site = _real_site(web, roots[0], sorted(pages))
            if site and len(site.pages) >= _FEWEST_PAGES:
                yield site


def _real_site(web: Web, prefix: str, urls: list[str]) -> Site | None:
    root = f"{origin(urls[0])}/{prefix.partition('/')[2]}".removesuffix("/") + "/"
    pages = {spot(url): page for url in urls if (page := web.fetch(url).page)}

    def address(url: str) -> str:
        """One spelling for each page. Stylesheets come into the site, so as to move with it."""
        url = pages[spot(url)].url if spot(url) in pages else url
        if is_within(spot(url), prefix):
            return root + place(url)[len(prefix) + 1 :]
        is_local = url.partition("?")[0].endswith(".css") and host_of(spot(url)) == host_of(prefix)
        return f"{root}assets/{url.rpartition('/')[2]}" if is_local else url

    if prefix not in pages:
        target = web.fetch(root).target
        if not target or spot(target) not in pages:
            return None
        pages[prefix] = Page(url=root, forwards_to=target, links={target: ""})
    nearest = [prefix]
    for location in nearest:
        onward = dict.fromkeys(map(spot, pages[location].links))
        nearest += [s for s in onward if s in pages and s not in nearest][: PAGES - len(nearest)]
    return Site(root, [_readdressed(_shortened(pages[s]), address) for s in nearest], web.name)


def _shortened(page: Page) -> Page:
    links = list(page.links)
    kept = dict.fromkeys([*links[: _MOST_LINKS - 20], *links[-20:]], "")
    return replace(page, links=kept, text=page.text[:1500], emphasis={}, resources=())


def _readdressed(page: Page, address: Callable[[str], str]) -> Page:
    design = page.design
    return _dressed(
        replace(
            page,
            url=address(page.url),
            links=dict.fromkeys(map(address, page.links), ""),
            forwards_to=page.forwards_to and address(page.forwards_to),
        ),
        stylesheets=tuple(map(address, design.stylesheets)),
        menu=tuple(map(address, design.menu)),
        logo_link=design.logo_link and address(design.logo_link),
        frames=tuple(map(address, design.frames)),
    )


def _dressed(page: Page, **parts: object) -> Page:
    return replace(page, design=replace(page.design, **parts))
