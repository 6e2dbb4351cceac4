"""Whether a fresh answer is the page's own, and so may replace the stored one."""

import re
from collections import deque
from collections.abc import Generator
from typing import NamedTuple

from sitewalk.crawling.actions import may_act, offers_sign_out
from sitewalk.crawling.notices import MAINTENANCE, NOTICE, NOTICE_CHARS, SIGNED_OUT, leads_back
from sitewalk.store.protocol import Store
from sitewalk.web.compression import Packed, unpack
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS
from sitewalk.web.page import Page, Wall
from sitewalk.web.responses import has_its_end
from sitewalk.web.urls import origin

Inquiry = Generator[str, Fetch, Fetch | None]
"""Yields other URLs to ask the server for. Returns what stood in the answer's way, if anything."""

FOR_THE_MOMENT = "that is another page, shown for the moment"
_WORD = re.compile(r"[^\W\d_]+")  # No numbers, which a clock or a place in a queue would change.
_PERMANENT = (301, 308)
_WITNESSES = 2
_LINK_BYTES = 12
_SUBSTANTIAL_BYTES = 150
_A_LIST = 5
_WALLS = {
    "maintenance": (Outcome.UNREACHABLE, MAINTENANCE),
    "parked": (Outcome.UNREACHABLE, "it shows a parked domain's page"),
    "app-shell": (Outcome.BLOCKED, "it is empty without a browser"),
}
_GATE = (Outcome.BLOCKED, "it asks for a login or consent")


class _Parts(NamedTuple):
    """A page's words, and its links within its host."""

    words: frozenset[str]
    links: frozenset[str]

    @classmethod
    def of(cls, page: Page) -> "_Parts":
        words = _WORD.findall(f"{page.title} {page.text}")
        return cls(frozenset(words), frozenset(_own_links(page)))

    def less(self, other: "_Parts") -> "_Parts":
        return _Parts(self.words - other.words, self.links - other.links)

    def shared_with(self, other: "_Parts") -> "_Parts":
        return _Parts(self.words & other.words, self.links & other.links)

    @property
    def size(self) -> int:
        """In bytes, which weigh every script about alike."""
        return len("".join(self.words).encode(errors="replace")) + _LINK_BYTES * len(self.links)


class Vetting:
    """One for each crawl."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rewrites: deque[tuple[str, frozenset[str]]] = deque(maxlen=200)
        """What each page that was lately rewritten says now."""

    def inquire(self, earlier: Fetch, fresh: Fetch, body: bytes, landing: str | None) -> Inquiry:
        """`landing` is the crawl's first page, or None if this answer is on the way to it."""
        if not (earlier.page or earlier.target or earlier.listed or earlier.sitemaps):
            return None
        if _target(fresh) and _target(fresh) == _target(earlier):
            return None
        if earlier.page and fresh.page:
            if earlier.page.digest == fresh.page.digest:
                return None
            if self._is_cut(earlier.page, fresh.page, body):
                return _obstacle(fresh, Outcome.UNREACHABLE, "its body was cut short")
        route = [fresh]
        while target := _target(route[-1]):
            if len(route) > MAX_REDIRECTS or any(hop.url == target for hop in route):
                return _obstacle(fresh, Outcome.UNREADABLE, "it redirects without end")
            if fresh.visitor and may_act(target):
                return _obstacle(fresh, Outcome.BLOCKED, f"it leads to {target}, which may act")
            route.append((yield target))
        obstacle = yield from self._judge(earlier, route, landing)
        if obstacle and len(route) > 1:
            detail = f"it leads to {route[-1].url}, and {obstacle.detail}"
            return _obstacle(fresh, obstacle.outcome, detail, obstacle.wall)
        return obstacle

    def _judge(self, earlier: Fetch, route: list[Fetch], landing: str | None) -> Inquiry:
        *hops, end = route
        has_moved = bool(hops) and all(hop.status in _PERMANENT or hop.page for hop in hops)
        if end.is_gone:
            return None if landing else end  # A broken deployment also answers 404 at the seed.
        if end.outcome not in (Outcome.PAGE, Outcome.FILE, Outcome.SITEMAP):
            is_beyond_us = end.outcome in (Outcome.FORBIDDEN, Outcome.NOT_ARCHIVED)
            return None if has_moved and is_beyond_us and landing else end
        if earlier.outcome is Outcome.SITEMAP:
            is_sitemap = end.outcome is Outcome.SITEMAP or "xml" in end.content_type
            return None if is_sitemap else _obstacle(end, Outcome.UNREADABLE, "it is no sitemap")
        old, new = self._page_behind(earlier), end.page
        if old is None or old.wall or leads_back(earlier):
            return None
        if new is None:
            return None if has_moved else _obstacle(end, Outcome.UNREADABLE, end.detail)
        if new.wall or any(map(leads_back, hops)):
            return _obstacle(end, *_WALLS.get(new.wall or "", _GATE), new.wall or "login")
        if earlier.visitor and offers_sign_out(old) and not offers_sign_out(new):
            return _obstacle(end, Outcome.BLOCKED, SIGNED_OUT, "login")
        if hops and not _resembles(old, new):
            is_new_front = landing is None and len(_own_links(new)) > 1
            if not (has_moved or _target(earlier) or is_new_front):
                return _obstacle(end, Outcome.UNREACHABLE, FOR_THE_MOMENT)
            known = self._stored_page(new.url)
            if known and _own_links(new) and _resembles(known, new):
                return None
        if (yield from self._is_notice(old, new, {hop.url for hop in route}, landing)):
            return _obstacle(end, Outcome.UNREACHABLE, NOTICE)
        return None

    def _is_cut(self, old: Page, new: Page, body: bytes) -> bool:
        """A fatal error ends the output where it happens."""
        html = unpack(body) if isinstance(body, Packed) else body
        if new.is_document or has_its_end(html):
            return False
        before = self._store.body(old.url) or b""
        has_lost_some = len(html) < len(before) or not old.links.keys() <= new.links.keys()
        return has_lost_some and has_its_end(before)

    def _is_notice(
        self, old: Page, new: Page, passed: set[str], landing: str | None
    ) -> Generator[str, Fetch, bool]:
        """In any language, a notice is at other URLs too, or is a stub where much stood."""
        siblings = self._siblings(old, passed, landing)
        template = self._template(siblings)
        before, now = _Parts.of(old).less(template), _Parts.of(new).less(template)
        kept, is_renamed = before.shared_with(now), _is_renamed(old, new)
        lost = [url for url in _own_links(old) if url not in new.links and url not in passed]
        has_lost_its_list = len(before.links) >= _A_LIST and not now.links
        is_rewritten = 2 * kept.size <= before.size or has_lost_its_list or (is_renamed and lost)
        is_only_shortened = now.words <= before.words and new.text and not is_renamed
        if not is_rewritten or is_only_shortened or now.size > NOTICE_CHARS:
            return False

        said = now.words - frozenset(_WORD.findall(old.title))
        self._rewrites.append((old.url, said))
        answers: list[Fetch] = []
        leads = sorted(now.links - before.links - passed)
        asked = leads[:_WITNESSES] if len(leads) > 1 else dict.fromkeys([*lost[-1:], *siblings])
        for url in () if self._is_said_elsewhere(old.url, said) else asked:
            answers.append((yield url))
        echoes = (_Parts.of(a.page).less(template).words for a in answers if a.page)
        if self._is_said_elsewhere(old.url, said) or any(_are_alike(said, e) for e in echoes):
            return True
        if len(passed) > 1 and answers and all(_target(a) == new.url for a in answers):
            return True

        if len(leads) > 1 or (lost and answers and answers[0].is_gone):
            return False
        is_stub = 3 * now.size < before.size >= _SUBSTANTIAL_BYTES and 5 * kept.size < before.size
        is_bare = len(lost) > 1 and len(_own_links(new)) <= 1
        return has_lost_its_list or not new.text or (is_renamed and (is_stub or is_bare))

    def _is_said_elsewhere(self, url: str, said: frozenset[str]) -> bool:
        return any(other != url and _are_alike(said, words) for other, words in self._rewrites)

    def _siblings(self, old: Page, passed: set[str], landing: str | None) -> list[str]:
        """Stored pages that are likely to have its template and nothing else of it."""
        front = self._stored_page(landing) if landing else None
        around = _own_links(front) if front else []
        at = around.index(old.url) if old.url in around else 0
        urls = [*around[at + 1 : at + 2], *around[:at][-1:], *_own_links(old)[:3], landing]
        fit = (url for url in dict.fromkeys(urls) if url and url not in passed and not may_act(url))
        return [url for url in fit if self._stored_page(url)][:_WITNESSES]

    def _template(self, siblings: list[str]) -> _Parts:
        parts = [_Parts.of(page) for page in self._store.pages(siblings)]
        return parts[0].shared_with(parts[-1]) if parts else _Parts(frozenset(), frozenset())

    def _stored_page(self, url: str) -> Page | None:
        fetch = self._store.fetches([url]).get(url)
        return fetch.page if fetch else None

    def _page_behind(self, fetch: Fetch) -> Page | None:
        for _ in range(MAX_REDIRECTS):
            target = _target(fetch)
            if not (target and (following := self._store.fetches([target]).get(target))):
                break
            fetch = following
        return fetch.page


def _target(fetch: Fetch) -> str | None:
    return fetch.page.forwards_to if fetch.page else fetch.target


def _obstacle(fetch: Fetch, outcome: Outcome, detail: str, wall: Wall | None = None) -> Fetch:
    return Fetch(url=fetch.url, outcome=outcome, detail=detail, wall=wall)


def _own_links(page: Page) -> list[str]:
    host = origin(page.url) + "/"
    return [url for url in page.neighbours() if url.startswith(host)]


def _is_renamed(old: Page, new: Page) -> bool:
    """An error in the template keeps the title at most: the heading came with the text."""
    return old.title != new.title or old.emphasis.get("h1") != new.emphasis.get("h1")


def _are_alike(one: frozenset[str], other: frozenset[str], share: float = 0.7) -> bool:
    return bool(one) and len(one & other) >= share * len(one | other)


def _resembles(old: Page, new: Page) -> bool:
    share = 0.5 if old.title == new.title else 0.9
    return _are_alike(_Parts.of(old).words, _Parts.of(new).words, share)
