"""The links of a page, as a browser would follow them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from selectolax.lexbor import LexborNode

from sitewalk.web.elements import Elements
from sitewalk.web.encoding import with_encoded_query
from sitewalk.web.limits import MAX_LINKS, MAX_URL_BYTES, UnreadableError
from sitewalk.web.urls import (
    normalize,
    origin,
    session_in,
    try_normalize,
    with_route,
    without_session,
)

MAX_ANCHOR_CHARS = 200
_REFRESH = re.compile(r"\s*([\d.]*)\s*[;,\s]\s*(?:url\s*=\s*)?[\"']?([^\"']+)", re.I)
_SCRIPT_FORWARD = re.compile(
    r"\s*(?:<!--\s*)?(?:(?:window|document|top|self)\.)?location"
    r"(?:(?:\.href)?\s*=|\.(?:replace|assign)\()\s*[\"']([^\"']+)[\"']\s*(?:[;)]|$)"
)
# Most references need no tidying: they have no dot segment, escape, query, scheme or host.
_PLAIN = re.compile(r"/?+(?:[\w~-][\w.~-]*+/?+)*+", re.A)
_MOST_TABS = 5
_PROMPT_SECONDS = 10
MASKED_EMAIL = "/cdn-cgi/l/email-protection"  # Cloudflare's script turns it into a mailto link.


class Resolver:
    """Turns the references on one page into URLs, and counts the malformed ones."""

    def __init__(self, url: str, bases: Iterable[LexborNode], encoding: str = "utf-8") -> None:
        base = next((node for node in bases if "href" in node.attrs), None)
        self.url, self._encoding = url, encoding
        self.malformed: set[str] = set()
        self._base = (base and try_normalize(base.attrs.sget("href"), url)) or url.partition("#")[0]
        self._directory = self._base.partition("?")[0].rpartition("/")[0] + "/"
        self._origin = origin(self._base)

    def __call__(self, reference: str | None) -> str | None:
        """The URL meant, or None for a jump within the page or anything but http(s)."""
        reference = (reference or "").partition("#")[0].strip()
        if not reference:
            return None
        if _PLAIN.fullmatch(reference):
            url = (self._origin if reference[0] == "/" else self._directory) + reference
            if len(url) <= MAX_URL_BYTES:
                return url
        if not reference.isascii():
            reference = with_encoded_query(reference, self._encoding)
        # The shortest base that gives the same answer lets pages share the cache.
        if reference[0] == "/" or reference.startswith(("http://", "https://")):
            base = self._origin
        elif reference[0] == "?" or reference[0] < " " or ":" in reference:
            base = self._base
        else:
            base = self._directory
        try:
            return _resolve(reference, base)
        except ValueError:
            self.malformed.add(reference)
            return None

    def route(self, reference: str) -> str | None:
        """As a call, but keeping a fragment such as `#/one`, which an app takes for a page."""
        plain, _, fragment = reference.partition("#")
        url = self(plain) if plain.strip() else self._base
        return url and with_route(f"{url}#{fragment}")

    def each(self, nodes: Iterable[LexborNode], *attributes: str) -> tuple[str, ...]:
        """The distinct URLs in the given attributes of `nodes`."""
        references = (node.attrs.get(name) for node in nodes for name in attributes)
        urls = (self(r) for r in references if r and not r.startswith("data:"))
        return tuple(dict.fromkeys(url for url in urls if url))


_resolve = lru_cache(maxsize=16_384)(normalize)


def read_links(
    elements: Elements, resolve: Resolver
) -> tuple[dict[int, tuple[str, str]], list[str]]:
    """The URL and label of each linking element by its `mem_id`, and the references as written."""
    urls: dict[str, str | None] = {}
    links = {}
    for tag, node, attributes in elements.linking:
        reference = (attributes.get("href" if tag[0] == "a" else "src") or "").partition("#")[0]
        if reference not in urls:
            if len(urls) > MAX_LINKS:
                raise UnreadableError(f"it has more than {MAX_LINKS:,} links")
            urls[reference] = None if reference.endswith(MASKED_EMAIL) else resolve(reference)
        if url := urls[reference]:
            label = " ".join(node.text().split()) or _text_for_the_blind(node)
            links[node.mem_id] = url, label[:MAX_ANCHOR_CHARS]
    if session := _session_of(resolve.url, set(filter(None, urls.values()))):
        links |= {n: (without_session(u), label) for n, (u, label) in links.items() if session in u}
    return links, [reference for reference, url in urls.items() if url]


def _session_of(page: str, urls: set[str]) -> str:
    """A visit's id is on most of a page's links. The ids of things differ from link to link."""
    host = origin(page) + "/"
    own = [url for url in urls if url.startswith(host)]
    for session, links in Counter(filter(None, map(session_in, own))).most_common(1):
        if links > max(1, len(own) / 2) and (session != session_in(page) or links > _MOST_TABS):
            return session
    return ""


def labels_by_url(links: Iterable[tuple[str, str]]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for url, label in links:
        known = labels.setdefault(url, label)
        if label not in known:
            labels[url] = (f"{known} | {label}" if known else label)[:MAX_ANCHOR_CHARS]
    return labels


def _text_for_the_blind(node: LexborNode) -> str:
    image = node.css_first("img[alt]")
    attributes = (image or node).attrs
    text = attributes.get("alt") or attributes.get("aria-label") or attributes.get("title")
    return " ".join((text or "").split())


def read_refresh(content: str, resolve: Resolver) -> tuple[str | None, bool]:
    """The target of a Refresh header or tag, and whether it is followed promptly."""
    match = _REFRESH.match(content[:5000])
    if not match:
        return None, False
    return resolve(match[2]), float(match[1].partition(".")[0] or 0) <= _PROMPT_SECONDS


def read_script_forward(scripts: Iterable[LexborNode], resolve: Resolver) -> str | None:
    """The target of a script whose first statement leaves the page."""
    for script in scripts:
        if match := _SCRIPT_FORWARD.match(script.text()[:5000]):
            return resolve(match[1])
    return None


def relations_in(attributes: Mapping[str, str | None]) -> list[str]:
    return (attributes.get("rel") or "").lower().split()
