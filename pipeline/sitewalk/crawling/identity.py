"""Which of the URLs that a crawl meets are one and the same page."""

import re

from sitewalk.web.page import Page
from sitewalk.web.urls import path_of, place, without_index

_ENDING = re.compile(r"(?:;.*|\.(?:html?|php|aspx?)|/+)$")


class Identity:
    """Two URLs are one page if they differ only in spelling and show the same content.

    Equal pages in different directories stay apart, unless they copy a front page: that is how
    many servers answer for a path that does not exist. A page's `rel=canonical` is not believed.
    """

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], str] = {}
        self._fronts: dict[str, str] = {}
        self._cleanest: dict[str, str] = {}
        self._digests: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._digests)

    def original(self, page: Page) -> str:
        """The URL under which this page was first seen: its own, if it is new."""
        key = _stem(page.url), page.digest
        if first := self._first.get(key):
            self._cleanest[first] = min(self.best_url(first), page.url, key=_clutter)
            return first
        # Relative links lead ever deeper on a server that answers every path below a page with it.
        if above := self._first.get((key[0].rpartition("/")[0], page.digest)):
            return above
        front = self._fronts.get(page.digest)
        if front and _is_below(page.url, front):
            return front
        if not self._digests or path_of(without_index(page.url)) == "/":
            self._fronts.setdefault(page.digest, page.url)
        self._first[key] = page.url
        self._digests[page.url] = page.digest
        return page.url

    def best_url(self, original: str) -> str:
        """The plainest of the page's spellings that were fetched."""
        return self._cleanest.get(original, original)

    def copies_of(self, home: str) -> list[str]:
        """Copies of the home page that came before it did."""
        digest = self._digests[home]
        twins = (url for url, other in self._digests.items() if other == digest and url != home)
        return [url for url in twins if _is_below(url, home)]


def _stem(url: str) -> str:
    path = without_index(place(url)).partition("?")[0].lower()
    return _ENDING.sub("", re.sub("//+", "/", path))


def _is_below(url: str, front: str) -> bool:
    return place(url).startswith(place(front).partition("?")[0].rpartition("/")[0] + "/")


def _clutter(url: str) -> tuple[int, bool, bool, bool]:
    parameters = url.count("?") + url.count("&") + url.count(";")
    return parameters, url != without_index(url), "//" in path_of(url), url.startswith("http:")
