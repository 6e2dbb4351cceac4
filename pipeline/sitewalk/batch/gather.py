"""The stored site of each of many URLs, crawling those that are missing."""

import dataclasses
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from math import inf
from pathlib import Path
from typing import Generic, TypeVar

from sitewalk.batch.driving import finished_crawls
from sitewalk.batch.gathered import Gathered, Purpose, fleet_for, store_crawl, stored_site
from sitewalk.crawling.fleet import Fleet
from sitewalk.db import Db, is_server
from sitewalk.errors import InputError
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.store.protocol import Store
from sitewalk.web.archives.packing import is_wacz
from sitewalk.web.urls import as_shown

T = TypeVar("T")

# The graph takes many new sites as cheaply as one, so they are read in bursts. The crawls stand
# still meanwhile, so the bursts are short.
_BURST_SITES = 25
_BURST_SECONDS = 1.0
_READING_SECONDS = 0.5


def check_list_options(options: CrawlOptions, db: Db = None) -> None:
    if options.warc and is_wacz(Path(options.warc)):
        raise InputError("A WACZ is written for one site.\nName a .warc.gz file instead.")
    if options.queue and not is_server(db):
        raise InputError("--queue needs the workers' shared Neo4j.\nAdd --db neo4j://HOST:7687")


def gather_sites(
    store: Store,
    urls: Iterable[str],
    options: CrawlOptions,
    read: Callable[[Gathered], T],
    total: int | None = None,
    *,
    purpose: Purpose = "training",
) -> Iterator[T]:
    """What `read` makes of each URL's site, in their order. A slow site delays no other's work.

    For a topic, the page where a URL lands is its site's home, and a stored site is used as it is.
    """
    if purpose != "whole":
        # A trained model must meet the pages that it always did, so no pattern is skipped.
        options = dataclasses.replace(options, seed_is_home=True, every_url=True)
    rows = _Rows(iter(urls), lambda url: stored_site(store, url, options, purpose), read)
    total = len(urls) if isinstance(urls, list | tuple) else total
    progress, started = Progress("Sites", total), time.monotonic()

    def hand_on(seconds: float = inf) -> Iterator[T]:
        deadline = time.monotonic() + seconds
        while rows.unread and time.monotonic() < deadline:
            rows.read_one()
            rate = 3600 * rows.answered / max(time.monotonic() - started, 1)
            progress.update(rows.answered, f"{float(f'{rate:.2g}'):,.0f} an hour")
            yield from rows.take()

    # Stored sites at the head of the list need no crawl, and perhaps no crawler at all.
    while rows.look_up_one() and not rows.crawling:
        yield from hand_on()
    if not rows.crawling:
        return
    if options.queue:
        answers = _crawled_through_queue(store, rows.seeds(), options, total, purpose)
    else:
        answers = _crawled_here(store, fleet_for(store, rows.seeds(), options, purpose))
    handed_on = time.monotonic()
    with closing(answers):
        for answer in answers:
            rows.answer(answer)
            if len(rows.unread) >= _BURST_SITES or time.monotonic() - handed_on > _BURST_SECONDS:
                yield from hand_on(_READING_SECONDS)
                handed_on = time.monotonic()
    yield from hand_on()


def _crawled_through_queue(
    store: Store, seeds: Iterator[str], options: CrawlOptions, total: int | None, purpose: Purpose
) -> Generator[Gathered]:
    """Redis keeps its jobs, so a URL with a password is crawled here, after the others."""
    from sitewalk.batch.cluster.dispatch import crawled_by_workers

    private: list[str] = []

    def public() -> Iterator[str]:
        for seed in seeds:
            if as_shown(seed) == seed:
                yield seed
            else:
                private.append(seed)

    yield from crawled_by_workers(store, public(), options, total, purpose)
    if private:
        yield from _crawled_here(store, fleet_for(store, iter(private), options, purpose))


def _crawled_here(store: Store, fleet: Fleet) -> Generator[Gathered]:
    with closing(finished_crawls(fleet)) as crawls:
        yield from (store_crawl(store, c) for c in crawls if c.stopped != "interrupted")
    if fleet.is_interrupted:
        raise KeyboardInterrupt


class _Rows(Generic[T]):
    """Puts answers that come in any order back into the order of the list."""

    def __init__(
        self,
        urls: Iterator[str],
        look_up: Callable[[str], Gathered | None],
        read: Callable[[Gathered], T],
    ) -> None:
        self._urls, self._look_up, self._read = enumerate(urls), look_up, read
        self._answers: dict[int, T] = {}
        self._unstarted: deque[str] = deque()
        self._taken = 0
        self.crawling: dict[str, list[int]] = {}
        self.unread: deque[tuple[int, Gathered]] = deque()

    @property
    def answered(self) -> int:
        return self._taken + len(self._answers)

    def look_up_one(self) -> bool:
        row, url = next(self._urls, (0, None))
        if url is None:
            return False
        if url not in self.crawling and (known := self._look_up(url)):
            self.unread.append((row, known))
        else:
            if url not in self.crawling:
                self._unstarted.append(url)
            self.crawling.setdefault(url, []).append(row)
        return True

    def seeds(self) -> Iterator[str]:
        while self._unstarted or self.look_up_one():
            if self._unstarted:
                yield self._unstarted.popleft()

    def answer(self, gathered: Gathered) -> None:
        self.unread.extend((row, gathered) for row in self.crawling.pop(gathered.url))

    def read_one(self) -> None:
        row, gathered = self.unread.popleft()
        self._answers[row] = self._read(gathered)

    def take(self) -> Iterator[T]:
        while self._taken in self._answers:
            self._taken += 1
            yield self._answers.pop(self._taken - 1)
