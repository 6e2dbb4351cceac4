"""Any number of crawls over one store. It answers what it can, and the rest become requests."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from sitewalk.crawling.crawl import Crawl
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.store.model import Stopped
from sitewalk.store.protocol import Store
from sitewalk.web.archives.writer import urls_written_to
from sitewalk.web.fetch import Fetch, Outcome

SITES_AT_ONCE = 32
_MOST_UNCLAIMED = 64
_NOT_MODIFIED = 304


class Want(NamedTuple):
    url: str
    crawl: Crawl
    stored: Fetch | None
    """The answer that a refresh is to check."""


class Fleet:
    """Call `advance`, fetch each of `requests` and `receive` the answers; claim from `finished`."""

    def __init__(self, store: Store, seeds: Iterable[str], options: CrawlOptions) -> None:
        self.store = store
        self.options = options
        self.requests: deque[Want] = deque()
        self.finished: deque[Crawl] = deque()
        self.is_interrupted = False
        """May be set at any moment, as by a signal handler."""
        self.progress: Progress | None = None
        self.may_request: Callable[[str], bool] = lambda url: True
        """A crawl that is refused a URL ends as interrupted."""
        self._seeds = iter(seeds)
        self._has_more_seeds = True
        self._corrections = store.corrections()
        self._started: dict[Crawl, float] = {}
        self._waiting: dict[str, list[Want]] = {}
        self._in_warc = urls_written_to(Path(options.warc)) if options.warc else set()

    @property
    def is_done(self) -> bool:
        return not self._started and not self._has_more_seeds

    def advance(self) -> None:
        """Run every crawl until it waits for an answer that the store lacks."""
        while True:
            self._retire()
            self._admit()
            wants = [(url, crawl) for crawl in self._started for url in _drain(crawl.wanted)]
            if not wants:
                return
            stored = self.store.fetches({url for url, _ in wants})
            for url, crawl in wants:
                fetch = stored.get(url)
                if fetch and not self._is_complete(fetch):
                    fetch = None
                if fetch and not self.options.refresh:
                    self._deliver(crawl, fetch)
                elif self.may_request(url):
                    self._request(Want(url, crawl, fetch))
                else:
                    crawl.stop("interrupted")

    def receive(self, answers: Sequence[tuple[Fetch, bytes]]) -> None:
        """Store the answers, then tell the crawls that wait for them."""
        self.store.save_fetches(
            [(f, body) for f, body in answers if f.is_settled and f.status != _NOT_MODIFIED]
        )
        for fetch, _ in answers:
            if self.options.warc:
                self._in_warc.add(fetch.url)
            first, *others = self._waiting.pop(fetch.url)
            # An outage does not make a stored page gone, though at the seed it ends a refresh.
            is_excused = _is_outage(fetch) and first.crawl.walk is not None
            if first.stored and (fetch.status == _NOT_MODIFIED or is_excused):
                fetch = first.stored
            self._deliver(first.crawl, fetch)
            for want in others:
                # What one seed may not reach, another may.
                if fetch.outcome is Outcome.FORBIDDEN:
                    self._request(want)
                else:
                    self._deliver(want.crawl, fetch)

    def _request(self, want: Want) -> None:
        if want.url not in self._waiting:
            self.requests.append(want)
        self._waiting.setdefault(want.url, []).append(want)

    def _deliver(self, crawl: Crawl, fetch: Fetch) -> None:
        crawl.receive(fetch)
        if self.progress:
            self.progress.update(crawl.fetched)

    def _is_complete(self, stored: Fetch) -> bool:
        """Whether the earlier fetch did all that this run asks of one."""
        lacks_rendering = self.options.render and stored.page and not stored.is_rendered
        lacks_record = self.options.warc and stored.url not in self._in_warc
        return not (lacks_rendering or lacks_record)

    def _admit(self) -> None:
        # An archive answers at once, so there more crawls at a time would only hold more memory.
        at_once = 8 if self.options.archives else SITES_AT_ONCE
        self._has_more_seeds &= not self.is_interrupted
        while (
            self._has_more_seeds
            and len(self._started) < at_once
            and len(self.finished) < _MOST_UNCLAIMED
        ):
            if (seed := next(self._seeds, None)) is None:
                self._has_more_seeds = False
            else:
                self._started[Crawl(seed, self.options, self._corrections)] = time.monotonic()

    def _retire(self) -> None:
        for crawl, started in list(self._started.items()):
            if why := self._reason_to_stop(started):
                crawl.stop(why)
            if crawl.stopped:
                del self._started[crawl]
                self.finished.append(crawl)

    def _reason_to_stop(self, started: float) -> Stopped | None:
        if self.is_interrupted:
            return "interrupted"
        limit = self.options.max_time
        return "max-time" if limit is not None and time.monotonic() - started > limit else None


def _is_outage(fetch: Fetch) -> bool:
    return fetch.outcome is Outcome.UNREACHABLE or fetch.status == 429


def _drain(queue: deque[str]) -> list[str]:
    urls = list(queue)
    queue.clear()
    return urls
