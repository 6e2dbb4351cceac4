"""A crawl of the few pages that say most about a site, which ends once its topic is sure."""

import heapq
import re
from collections.abc import Callable, Iterable
from itertools import count

from sitewalk.boundary.guided import GuidedWalk
from sitewalk.boundary.walk import Boundary, Corrections, Walk
from sitewalk.crawling.crawl import Crawl
from sitewalk.options import CrawlOptions
from sitewalk.stages.topic import SAMPLE_PAGES, is_enough
from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.words import url_text
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page
from sitewalk.web.urls import path_of

_ROUNDS = (1, 4, SAMPLE_PAGES)
"""The topic is tried after this many pages."""
_STEPS_A_PAGE = 3
_RANKED_LINKS = 300
_ABOUT = re.compile(
    r"about|who.we|what.we|[uü]e?ber.uns|over.ons|om.oss|propos|qui[e\W]\w*.som|sobre|chi.siamo"
    r"|o.nas|hakk|о нас|о компании|关于|關於|概要|について|소개",
    re.I,
)
# In English, into which the dictionary puts a link of any language.
_TELLING = {"mission", "service", "product", "overview", "introduction", "catalog", "program"}
_IDLE = {"privacy", "cookie", "term", "condition", "imprint", "impressum", "disclaimer", "license"}
_IDLE |= {"login", "signin", "register", "account", "password", "cart", "checkout", "subscribe"}
_IDLE |= {"contact", "kontakt", "copyright", "accessibility", "sitemap", "search", "career", "job"}


class TopicCrawl(Crawl):
    """A crawl that stops as `sampled` once the topic is sure."""

    def _start_walk(self, page: Page, options: CrawlOptions, corrections: Corrections) -> Walk:
        return _TopicWalk(page, corrections, lambda: self.stop("sampled"))


class _TopicWalk:
    """The guided walk, let out a few pages at a time."""

    def __init__(self, home: Page, corrections: Corrections, stop: Callable[[], None]) -> None:
        self.steps = 0
        self._stop = stop
        self._frontier = _TellingFirst(home)
        self._walk = GuidedWalk(
            home, seed_is_home=True, corrections=corrections, frontier=self._frontier
        )
        self._pages = [home]
        self._rounds = iter(_ROUNDS)
        self._wanted = next(self._rounds)
        self._out = 0

    def next_url(self) -> str | None:
        if not self._out and self._room() <= 0:
            verdicts = self._walk.boundary().verdicts
            members = [page for page in self._pages if verdicts[page.url].in_site]
            self._wanted = next(self._rounds, 0)
            if self._room() <= 0 or is_enough(members):
                self._wanted, self._rounds = 0, iter(())
                self._stop()
        url = self._walk.next_url() if self._room() > 0 else None
        self._out += url is not None
        return url

    def observe(self, fetch: Fetch) -> None:
        self.steps += 1
        self._out -= 1
        if fetch.page:
            self._pages.append(fetch.page)
        self._walk.observe(fetch)

    def suggest(self, urls: Iterable[str]) -> None:
        self._walk.suggest(urls)

    def boundary(self) -> Boundary:
        return self._walk.boundary()

    def _room(self) -> int:
        steps_left = _STEPS_A_PAGE * self._wanted - self.steps
        return min(self._wanted - len(self._pages), steps_left) - self._out


class _TellingFirst:
    """The home page's links as it lists them, with "About" first and the small print last."""

    def __init__(self, home: Page) -> None:
        self._anchors = home.links
        self._pushed: list[str] = []
        self._heap: list[tuple[int, int, str]] = []
        self._order = count()

    def push(self, url: str) -> None:
        self._pushed.append(url)  # Ranked when needed: a clear home page needs none.

    def pop(self) -> str | None:
        for url in self._pushed:
            order = next(self._order)
            heapq.heappush(
                self._heap, (self._rank(url) if order < _RANKED_LINKS else 3, order, url)
            )
        self._pushed.clear()
        return heapq.heappop(self._heap)[2] if self._heap else None

    def _rank(self, url: str) -> int:
        if url not in self._anchors:
            return 3
        last_part = url_text("://" + path_of(url)).rstrip("/").rpartition("/")[2]
        name = f"{self._anchors[url][:40]} {last_part[:40]}"
        if len(name.split()) > 5:  # A headline, and no item of a menu.
            return 2
        said = {word for word, times in dictionary().translate(name).items() if times > 0.25}
        if said & _IDLE:
            return 4
        return 0 if _ABOUT.search(name) else 1 if said & _TELLING else 2
