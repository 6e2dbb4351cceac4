"""Answers that only stand in for pages: a notice of an outage, or a login after a lost session.

With no stored page to compare, they are known by how they behave beside the crawl's other answers.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import filterfalse
from urllib.parse import unquote

from sitewalk.crawling.actions import may_act, offers_sign_out
from sitewalk.crawling.credentials import Credentials
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS
from sitewalk.web.page import Page
from sitewalk.web.urls import origin, path_of, without_index

NOTICE_CHARS = 1_500
MAINTENANCE = "it says that the site is down for maintenance"
NOTICE = "it shows a notice in place of the page"
LOGIN = "it asks for a login"
SIGNED_OUT = "it was shown as to someone who is not logged in"
TEMPORARY = (302, 303, 307)
_HABIT = 3
_WIDESPREAD = 0.2
_UNAUTHORIZED = 401


def leads_back(fetch: Fetch) -> bool:
    """Whether a redirect names, in its target's query, the page to return to. Gates do."""
    query = unquote(unquote((fetch.target or "").partition("?")[2]))
    values = (parameter.partition("=")[2].partition("?")[0] for parameter in query.split("&"))
    own = unquote(path_of(fetch.url))
    return fetch.status in TEMPORARY and any(v in (own, origin(fetch.url) + own) for v in values)


class Notices:
    """`note` each answer in the crawl's order. `found` then gives what to believe instead."""

    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials
        self._answers = 0
        self._labels: dict[str, int] = {}
        self._detours: dict[str, Fetch] = {}
        self._short: dict[str, tuple[str, bool]] = {}
        """The digest of each short page, and whether it is bare of links."""
        self._closed: set[str] = set()
        self._logins: dict[str, str] = {}
        """The title of each page that asks for a password."""
        self._order: dict[str, int] = {}
        self._refused: list[str] = []
        self._menu: set[str] = set()
        self._signed_in: list[int] = []
        self._anonymous: list[str] = []

    def note(self, fetch: Fetch) -> None:
        url, page = fetch.url, fetch.page
        self._answers += 1
        if fetch.status in TEMPORARY and fetch.target:
            self._detours[url] = fetch
        if page:
            self._note_page(page, fetch.asks_for_password)
        if self._credentials.visitor(url):
            self._order[url] = self._answers
            if fetch.status == _UNAUTHORIZED:
                self._refused.append(url)
            if page and self._credentials.hold_a_session:
                self._note_session(page, fetch.asks_for_password)

    def found(self, home: str, is_in_site: Callable[[str], bool]) -> dict[str, Fetch]:
        """For each URL that showed a notice or led to one, the failure that it stands for."""
        found = {
            url: _failure(url, Outcome.UNREACHABLE, NOTICE)
            for url in self._repeated(home, is_in_site)
        }
        for url in (*self._closed, *self._detours):
            if self._end_of(url) in self._closed and is_in_site(url):
                found[url] = _failure(url, Outcome.UNREACHABLE, MAINTENANCE)
        found |= {
            url: _failure(url, Outcome.BLOCKED, LOGIN) for url in self._gates() if is_in_site(url)
        }
        found.pop(home, None)
        return found

    def is_signed_out(self, home: str, is_in_site: Callable[[str], bool]) -> bool:
        """A gate that is followed by pages for a member guards only a part of the site."""
        last = self._signed_in[-1] if self._signed_in else 0
        gates = filter(is_in_site, [*self._gates(), *self._refused])
        is_gated = home in self._logins or any(self._order[url] > last for url in gates)
        return is_gated or bool(self.shown_to_anyone())

    def shown_to_anyone(self) -> dict[str, Fetch]:
        """The pages that came with the members' menu but for "Log out", once that had ceased."""
        if len(self._signed_in) < _HABIT:
            return {}
        since = sum(self._order[url] > self._signed_in[-1] for url in self._anonymous)
        urls = self._anonymous if since >= max(_HABIT, len(self._anonymous) / 2) else []
        return {url: _failure(url, Outcome.BLOCKED, SIGNED_OUT) for url in urls}

    def _note_page(self, page: Page, asks_for_password: bool) -> None:
        for url in filterfalse(self._labels.__contains__, page.links):
            self._labels[url] = hash(page.links[url])
        if page.wall == "maintenance":
            self._closed.add(page.url)
        elif len(page.text) < NOTICE_CHARS and not (
            asks_for_password or page.wall or page.forwards_to
        ):
            self._short[page.url] = page.digest, len(page.links) <= 1

    def _note_session(self, page: Page, asks_for_password: bool) -> None:
        if offers_sign_out(page):
            links = self._menu & page.links.keys() if self._signed_in else page.links
            self._menu = {url for url in links if not may_act(url, page.links[url])}
            self._signed_in.append(self._answers)
        elif asks_for_password or page.wall == "login":
            if len(page.text) < NOTICE_CHARS or page.wall:
                self._logins[page.url] = page.title
        elif 2 * len(self._menu & page.links.keys()) >= len(self._menu) > 0:
            self._anonymous.append(page.url)

    def _gates(self) -> Iterator[str]:
        if not self._credentials.hold_a_session:
            return
        ends = set()
        for url, fetch in self._detours.items():
            if url in self._order and (leads_back(fetch) or self._end_of(url) in self._logins):
                ends.add(self._end_of(url))
                yield url
        # One such page is the login itself. Several with one title stand in for others.
        alike = defaultdict(list)
        for url in self._logins.keys() - ends:
            alike[self._logins[url]].append(url)
        for urls in alike.values():
            yield from urls if len(set(map(path_of, urls))) > 1 else ()

    def _repeated(self, home: str, is_in_site: Callable[[str], bool]) -> Iterator[str]:
        """One short page under many addresses, to which the links promised different things."""
        alike = defaultdict(list)
        for url in (*self._short, *self._detours):
            if (shown := self._short.get(self._end_of(url))) and is_in_site(url):
                alike[shown].append(url)
        for shown, urls in alike.items():
            paths = {path_of(without_index(url)).rstrip("/").lower() for url in urls}
            labels = {self._labels.get(url) for url in urls}
            is_widespread = len(paths) >= max(_HABIT, _WIDESPREAD * self._answers)
            # Software repeats its label on the links to a form that is alike for every page.
            is_unasked_for = (shown[1] and "?" not in urls[0]) or 2 * len(labels) > len(urls)
            if is_widespread and is_unasked_for and shown != self._short.get(home):
                yield from urls

    def _end_of(self, url: str) -> str:
        for _ in range(MAX_REDIRECTS):
            if url not in self._detours:
                break
            url = self._detours[url].target or ""
        return url


def _failure(url: str, outcome: Outcome, detail: str) -> Fetch:
    return Fetch(url=url, outcome=outcome, detail=detail)
