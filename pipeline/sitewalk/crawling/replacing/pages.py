"""Whether a fresh answer may replace a stored one."""

import re
from collections.abc import Callable, Generator

from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS
from sitewalk.web.page import Page, Wall
from sitewalk.web.urls import origin

Inquiry = Generator[str, Fetch, Fetch | None]
"""Yields other URLs to ask the server for. Returns what stood in the answer's way, if anything."""

_WORD = re.compile(r"\w+")
_PERMANENT = (301, 308)
_NOTICE_CHARS = 1_500
_WITNESSES = 2
_WALLS = {
    "maintenance": (Outcome.UNREACHABLE, "it says that the site is down for maintenance"),
    "parked": (Outcome.UNREACHABLE, "it shows a parked domain's page"),
    "app-shell": (Outcome.BLOCKED, "it is empty without --render"),
}
_GATE = (Outcome.BLOCKED, "it asks for a login or consent")


class Vetting:
    """One for each crawl. `recall` gives a URL's stored answer."""

    def __init__(self, recall: Callable[[str], Fetch | None]) -> None:
        self._recall = recall
        self._notices: set[frozenset[str]] = set()

    def inquire(self, earlier: Fetch, fresh: Fetch, landing: str | None) -> Inquiry:
        """`landing` is the crawl's first page, or None if this answer is on the way to it."""
        if not (earlier.page or earlier.target or earlier.listed or earlier.sitemaps):
            return None
        if _target(fresh) and _target(fresh) == _target(earlier):
            return None
        route = [fresh]
        while target := _target(route[-1]):
            if len(route) > MAX_REDIRECTS or any(hop.url == target for hop in route):
                return _obstacle(fresh, Outcome.UNREADABLE, "it redirects without end")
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
        if old is None or old.wall:
            return None
        if new is None:
            return None if has_moved else _obstacle(end, Outcome.UNREADABLE, end.detail)
        if new.wall:
            return _obstacle(end, *_WALLS.get(new.wall, _GATE), new.wall)
        if _resembles(old, new) or (not hops and _is_edited(old, new)):
            return None
        if hops and not has_moved and not _target(earlier):
            return _obstacle(end, Outcome.UNREACHABLE, "that is another page, shown for the moment")
        known = self._recall(new.url) if hops else None
        if known and known.page and _own_links(new) and _resembles(known.page, new):
            return None
        if (yield from self._is_notice(old, new, {hop.url for hop in route}, landing)):
            return _obstacle(end, Outcome.UNREACHABLE, "it shows a notice in place of the page")
        return None

    def _is_notice(
        self, old: Page, new: Page, passed: set[str], landing: str | None
    ) -> Generator[str, Fetch, bool]:
        """A notice in any language is known by being everywhere, or by hiding living pages."""
        words = _words(new)
        if words in self._notices:
            return True
        leads = [url for url in _own_links(new) if url not in passed]
        others = leads or _own_links(old) or ([landing] if landing else [])
        answers = []
        for url in [url for url in others if url not in passed][:_WITNESSES]:
            answers.append((yield url))
        if answers and all(
            _target(answer) == new.url or (answer.page and _words(answer.page) == words)
            for answer in answers
        ):
            self._notices.add(words)
            return True
        is_bare = not leads and len(new.text) < _NOTICE_CHARS and new.title != old.title
        return is_bare and len(_own_links(old)) > 1 and not all(a.is_gone for a in answers)

    def _page_behind(self, fetch: Fetch) -> Page | None:
        for _ in range(MAX_REDIRECTS):
            if not ((target := _target(fetch)) and (following := self._recall(target))):
                break
            fetch = following
        return fetch.page


def _target(fetch: Fetch) -> str | None:
    return fetch.page.forwards_to if fetch.page else fetch.target


def _obstacle(fetch: Fetch, outcome: Outcome, detail: str, wall: Wall | None = None) -> Fetch:
    return Fetch(url=fetch.url, outcome=outcome, detail=detail, wall=wall)


def _words(page: Page) -> frozenset[str]:
    """Less numbers, which a clock or a request's id would change."""
    return frozenset(filter(str.isalpha, _WORD.findall(f"{page.title} {page.text}")))


def _own_links(page: Page) -> list[str]:
    host = origin(page.url) + "/"
    return [url for url in page.neighbours() if url.startswith(host)]


def _resembles(old: Page, new: Page) -> bool:
    before, now = _words(old), _words(new)
    return len(before & now) >= (0.5 if old.title == new.title else 0.9) * len(before | now)


def _is_edited(old: Page, new: Page) -> bool:
    """It keeps its title and loses no link, or it is long and links to new pages."""
    before, now = set(_own_links(old)), set(_own_links(new))
    if old.title == new.title and (before <= now if before else len(new.text) > len(old.text)):
        return True
    return len(new.text) > _NOTICE_CHARS and len(now - before) > 1
