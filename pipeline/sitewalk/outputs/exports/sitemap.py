"""Sitemaps. The protocol allows a file one origin, 50,000 URLs and 50 MB."""

from collections.abc import Iterable, Iterator
from email.utils import parsedate_to_datetime
from html import escape
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sitewalk.content.plain import counted
from sitewalk.errors import InputError, SitewalkError
from sitewalk.outputs.view import SiteView
from sitewalk.store.batches import batched
from sitewalk.store.model import Decision
from sitewalk.web.limits import MAX_SITEMAP_BYTES
from sitewalk.web.urls import origin, place

MAX_URLS = 50_000
_LONGEST_URL = 2_047
_ROOM = MAX_SITEMAP_BYTES - 1_000  # Less the opening and closing tags.
_BATCH = 500
_WITH_OUT = "With --out FILE, an index is written there and its parts beside it."


class _Part(NamedTuple):
    """The entries of one sitemap file."""

    origin: str
    entries: dict[str, str]
    """XML by URL."""

    @property
    def directory(self) -> str:
        """The deepest place from which a sitemap may list these URLs."""
        shared = commonprefix(list(self.entries))  # noqa: RUF071
        return shared.partition("?")[0].rpartition("/")[0] + "/"


def single_file(view: SiteView) -> Iterator[str]:
    """The sitemap of the home page's host."""
    first, *others = _parts(view)
    if any(part.origin == first.origin for part in others):
        raise InputError(f"The site is too large for one sitemap.\n{_WITH_OUT}")
    if others:
        left = counted(sum(len(part.entries) for part in others), "page")
        view.warn(
            f"A sitemap covers one scheme and host, so this one leaves out {left} not on "
            f"{first.origin}. {_WITH_OUT}"
        )
    return _document("urlset", first.entries.values())


def files(view: SiteView, out: Path) -> tuple[dict[Path, Iterable[str]], dict[Path, str]]:
    """The text of each file and, where there are several, the URL that each part must have."""
    parts = _parts(view)
    if len(parts) == 1:
        return {out: _document("urlset", parts[0].entries.values())}, {}
    paths = {out.with_stem(f"{out.stem}-{n}"): part for n, part in enumerate(parts, 1)}
    addresses = {path: part.directory + quote(path.name) for path, part in paths.items()}
    texts: dict[Path, Iterable[str]] = {
        path: _document("urlset", part.entries.values()) for path, part in paths.items()
    }
    listed = (f"<sitemap><loc>{escape(_encoded(u))}</loc></sitemap>\n" for u in addresses.values())
    return texts | {out: _document("sitemapindex", listed)}, addresses


def _belongs(page: Decision) -> bool:
    return page.kind not in ("copy", "utility") and not page.is_noindex


def _at_home(view: SiteView, urls: list[str]) -> list[str]:
    """Less the pages that name an original on another host.

    If the home page does so too, the whole site is a preview, or is served under a second name.
    """
    originals = {
        page.url: host
        for page in view.store.pages(list(dict.fromkeys([view.home, *urls])))
        if page.hints.canonical and (host := _host(page.hints.canonical)) != _host(page.url)
    }
    published_at = originals.get(view.home)
    kept = [url for url in urls if originals.get(url, published_at) == published_at]
    if left := len(urls) - len(kept):
        view.warn(f"Left out for a canonical URL on another host: {counted(left, 'page')}.")
    return kept


def _host(url: str) -> str:
    return place(url).partition("/")[0]


def _parts(view: SiteView) -> list[_Part]:
    wanted = [page.url for page in view.members if _belongs(page)]
    if routes := sum("#" in url for url in wanted):
        view.warn(f"Left out, as search engines ignore what follows #: {counted(routes, 'page')}.")
    wanted = _at_home(view, [url for url in wanted if "#" not in url])
    if not wanted:
        raise SitewalkError(
            "No page belongs in a sitemap: each is a copy, a utility page or noindex.\n"
            "Use --format urls."
        )
    urls = [url for url in wanted if len(_encoded(url)) <= _LONGEST_URL]
    if not urls:
        raise SitewalkError("Every URL is too long for a sitemap.\nUse --format urls.")
    if too_long := len(wanted) - len(urls):
        view.warn(f"Left out as too long for a sitemap: {counted(too_long, 'URL')}.")
    urls.sort(key=lambda url: (origin(url) != origin(view.home), url))
    parts: list[_Part] = []
    size = 0
    for url, entry in _entries(view, urls):
        size += len(entry)
        is_full = not parts or len(parts[-1].entries) == MAX_URLS or size > _ROOM
        if is_full or parts[-1].origin != origin(url):
            parts.append(_Part(origin(url), {}))
            size = len(entry)
        parts[-1].entries[url] = entry
    return parts


def _entries(view: SiteView, urls: list[str]) -> Iterator[tuple[str, str]]:
    for batch in batched(urls, _BATCH):
        dates = {u: _lastmod(fetch.last_modified) for u, fetch in view.store.fetches(batch).items()}
        for url in batch:
            yield url, f"<url><loc>{escape(_encoded(url))}</loc>{dates.get(url, '')}</url>\n"


def _lastmod(header: str) -> str:
    try:
        return f"<lastmod>{parsedate_to_datetime(header).date()}</lastmod>"
    except (ValueError, OverflowError):
        return ""


def _encoded(url: str) -> str:
    """Browsers leave some characters bare that RFC 3986 does not allow."""
    start = origin(url)
    return start + quote(url[len(start) :], safe="%/:?@!$&'()*+,;=")


def _document(tag: str, entries: Iterable[str]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<{tag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    yield from entries
    yield f"</{tag}>\n"
