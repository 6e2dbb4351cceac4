"""The stored site of each of many URLs, crawling those that are missing."""

import dataclasses
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Fleet
from sitewalk.errors import InputError
from sitewalk.graph.model import StoredSite
from sitewalk.graph.store import Store
from sitewalk.jobs.driving import finished_crawls
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.urls import spellings

# The graph takes many new sites as cheaply as one, so they are handed on in bursts.
_BURST_SITES = 250
_BURST_SECONDS = 5.0


class Gathered(NamedTuple):
    url: str
    """As it was given."""
    site: StoredSite | None = None
    failure: Fetch | None = None
    """Why the URL gave no page. With neither a site nor a failure, it is not a URL at all."""


def gather_sites(
    store: Store, urls: Iterable[str], options: CrawlOptions, total: int | None = None
) -> Iterator[Gathered]:
    """One answer for each URL, in their order. A slow site delays no other site's crawl.

    The page where a URL lands is its site's home, and a stored site is used as it is.
    """
    options = dataclasses.replace(options, seed_is_home=True)
    rows = _Rows(store, iter(urls), options)
    progress = Progress("Sites", len(urls) if isinstance(urls, list | tuple) else total)
    # Stored sites at the head of the list need no crawl, and perhaps no crawler at all.
    while rows.read_one() and rows.ready:
        progress.update(rows.answered)
        yield from rows.take()
    if not rows.crawling:
        return
    fleet = Fleet(store, rows.seeds(), options)
    handed_on = time.monotonic()
    with closing(finished_crawls(fleet)) as crawls:
        for crawl in crawls:
            if crawl.stopped != "interrupted":
                rows.answer(crawl.typed, store_crawl(store, crawl))
            progress.update(rows.answered)
            if rows.ready >= _BURST_SITES or time.monotonic() - handed_on > _BURST_SECONDS:
                yield from rows.take()
                handed_on = time.monotonic()
    yield from rows.take()
    if fleet.is_interrupted:
        raise KeyboardInterrupt


def stored_site(store: Store, url: str, options: CrawlOptions) -> Gathered | None:
    """The answer for `url` if it takes no crawl."""
    try:
        sites = (store.site(spelling) for spelling in spellings(url))
        site = next((site for site in sites if site), None)
    except InputError:
        return Gathered(url)
    return Gathered(url, site) if site and _is_fit(site, options) else None


def store_crawl(store: Store, crawl: Crawl) -> Gathered:
    finding = crawl.finding()
    if finding is None:
        late = Fetch(url=crawl.seed, outcome=Outcome.UNREACHABLE, detail="it took too long")
        return Gathered(crawl.typed, failure=crawl.failure or late)
    before = store.site(finding.site.home)
    if before and before.home == finding.site.home and _is_fit(before, crawl.options):
        store.save_seed(before.home, crawl.seed)
        return Gathered(crawl.typed, before)
    store.save_site(*finding)
    return Gathered(crawl.typed, finding.site)


def _is_fit(site: StoredSite, options: CrawlOptions) -> bool:
    lacks_rendering = options.render and site.stopped == "needs-render"
    return not (options.refresh or lacks_rendering or site.stopped == "interrupted")


class _Rows:
    """Puts answers that come in any order back into the order of the list."""

    def __init__(self, store: Store, urls: Iterator[str], options: CrawlOptions) -> None:
        self._store, self._urls, self._options = store, urls, options
        self._answers: dict[int, Gathered] = {}
        self._unstarted: deque[str] = deque()
        self._read = self._taken = self.ready = 0
        self.crawling: dict[str, list[int]] = {}

    @property
    def answered(self) -> int:
        return self._taken + len(self._answers)

    def read_one(self) -> bool:
        url = next(self._urls, None)
        if url is None:
            return False
        if url not in self.crawling and (known := stored_site(self._store, url, self._options)):
            self._fill(self._read, known)
        else:
            if url not in self.crawling:
                self._unstarted.append(url)
            self.crawling.setdefault(url, []).append(self._read)
        self._read += 1
        return True

    def seeds(self) -> Iterator[str]:
        while self._unstarted or self.read_one():
            if self._unstarted:
                yield self._unstarted.popleft()

    def answer(self, url: str, gathered: Gathered) -> None:
        for row in self.crawling.pop(url):
            self._fill(row, gathered)

    def take(self) -> Iterator[Gathered]:
        while self.ready:
            self.ready -= 1
            self._taken += 1
            yield self._answers.pop(self._taken - 1)

    def _fill(self, row: int, gathered: Gathered) -> None:
        self._answers[row] = gathered
        while self._taken + self.ready in self._answers:
            self.ready += 1
