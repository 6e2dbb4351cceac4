"""The stored site of each of many URLs, crawling those that are missing."""

import dataclasses
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

from sitewalk.batch.driving import finished_crawls
from sitewalk.batch.gathered import Gathered, store_crawl, stored_site
from sitewalk.crawling.fleet import Fleet
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.store.protocol import Store

# The graph takes many new sites as cheaply as one, so they are handed on in bursts.
_BURST_SITES = 250
_BURST_SECONDS = 5.0


def gather_sites(
    store: Store, urls: Iterable[str], options: CrawlOptions, total: int | None = None
) -> Iterator[Gathered]:
    """One answer for each URL, in their order. A slow site delays no other site's crawl.

    The page where a URL lands is its site's home, and a stored site is used as it is.
    """
    options = dataclasses.replace(options, seed_is_home=True)
    rows = _Rows(store, iter(urls), options)
    total = len(urls) if isinstance(urls, list | tuple) else total
    progress = Progress("Sites", total)
    # Stored sites at the head of the list need no crawl, and perhaps no crawler at all.
    while rows.read_one() and rows.ready:
        progress.update(rows.answered)
        yield from rows.take()
    if not rows.crawling:
        return
    if options.queue:
        from sitewalk.batch.cluster.dispatch import crawled_by_workers

        answers = crawled_by_workers(store, rows.seeds(), options, total)
    else:
        answers = _crawled_here(store, rows.seeds(), options)
    handed_on = time.monotonic()
    with closing(answers):
        for answer in answers:
            rows.answer(answer)
            progress.update(rows.answered)
            if rows.ready >= _BURST_SITES or time.monotonic() - handed_on > _BURST_SECONDS:
                yield from rows.take()
                handed_on = time.monotonic()
    yield from rows.take()


def _crawled_here(store: Store, seeds: Iterator[str], options: CrawlOptions) -> Generator[Gathered]:
    fleet = Fleet(store, seeds, options)
    with closing(finished_crawls(fleet)) as crawls:
        yield from (store_crawl(store, c) for c in crawls if c.stopped != "interrupted")
    if fleet.is_interrupted:
        raise KeyboardInterrupt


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

    def answer(self, gathered: Gathered) -> None:
        for row in self.crawling.pop(gathered.url):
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
