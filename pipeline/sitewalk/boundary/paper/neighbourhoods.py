"""The link graph as far as a random walk has seen it."""

from sys import intern

from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page


class Neighbourhoods:
    """A link counts as a neighbour until it proves to lead to no page, or to one already listed."""

    def __init__(self, seed: Page) -> None:
        self.seed = seed.url
        self.of: dict[str, list[str]] = {}
        """The distinct neighbours of each fetched page."""
        self._detours: dict[str, str | None] = {}
        self._referrers: dict[str, list[str]] = {}
        self._add_page(seed)

    def degree(self, page: str) -> int:
        return len(self.of[page]) or 1

    def resolve(self, url: str | None) -> str | None:
        """Where `url` leads as far as is known: a page, a URL yet to be fetched, or nowhere."""
        while url is not None and url in self._detours:
            url = self._detours[url]
        return url

    def learn(self, fetch: Fetch) -> None:
        """Take the answer for a URL that had not been fetched."""
        referrers = self._referrers.pop(fetch.url, ())
        if fetch.page:
            self._add_page(fetch.page)
            return
        target = self.resolve(fetch.target)
        if target == fetch.url:  # The redirects loop.
            target = None
        self._detours[fetch.url] = target
        for page in referrers:
            self.of[page].remove(fetch.url)
            if target and target != page and target not in self.of[page]:
                self._link(page, target)

    def _add_page(self, page: Page) -> None:
        self.of[page.url] = []
        for url in dict.fromkeys(map(self.resolve, page.neighbours())):
            if url and url != page.url:
                self._link(page.url, intern(url))

    def _link(self, page: str, url: str) -> None:
        self.of[page].append(url)
        if url not in self.of:
            self._referrers.setdefault(url, []).append(page)
