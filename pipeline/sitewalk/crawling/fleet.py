"""Any number of crawls over one store. It answers what it can, and the rest become requests."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sitewalk.crawling.admission import Admission
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.replacing import Vetting
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.store.model import Stopped
from sitewalk.store.protocol import Store
from sitewalk.web.archives.writer import urls_written_to
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.responses import is_readable_document

SITES_AT_ONCE = 500
_MOST_UNCLAIMED = 64
_NOT_MODIFIED = 304


class Want(NamedTuple):
    """A URL that a crawl waits for."""

    url: str
    crawl: Crawl
    stored: Fetch | None
    """The answer that a refresh is to check."""


_Taker = Callable[[Want, Fetch, bytes | None], None]
"""Takes an answer and its body. With no body, there is nothing new to store."""


class Fleet:
    """Call `advance`, fetch each of `requests` and `receive` the answers; claim from `finished`."""

    def __init__(
        self, store: Store, seeds: Iterable[str], options: CrawlOptions, kind: type[Crawl] = Crawl
    ) -> None:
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
        self._kind = kind
        self._admission = Admission(options, SITES_AT_ONCE)
        self._has_received = False
        self._undelivered: deque[tuple[Crawl, Fetch]] = deque()
        self._corrections = store.corrections()
        self._started: dict[Crawl, float] = {}
        self._waiting: dict[str, list[tuple[Want, _Taker]]] = {}
        self._settled: list[tuple[Crawl, Fetch, bytes | None]] = []
        self._vettings: WeakKeyDictionary[Crawl, Vetting] = WeakKeyDictionary()
        self._in_warc = urls_written_to(Path(options.warc)) if options.warc else set()

    @property
    def is_done(self) -> bool:
        return not self._started and not self._has_more_seeds

    def advance(self) -> None:
        """Run every crawl until it waits for an answer that the store lacks."""
        if not self._has_received:
            self._admission.start_turn()
        self._has_received = False
        while True:
            self._deliver_some()
            self._retire()
            self._admit()
            wants = [
                (url, crawl)
                for crawl in self._started
                if crawl.wanted
                for url in _drain(crawl.wanted)
            ]
            if not wants:
                return
            urls = {url for url, _ in wants}
            stored = self.store.fetches(urls, checking_bodies=self.options.refresh)
            for url, crawl in wants:
                earlier = stored.get(url)
                fetch = earlier if earlier and self._is_complete(earlier) else None
                if fetch and not self.options.refresh:
                    self._undelivered.append((crawl, fetch))
                elif self.may_request(url):
                    self._request(Want(url, crawl, fetch), partial(self._take, earlier))
                else:
                    crawl.stop("interrupted")

    def receive(self, answers: Sequence[tuple[Fetch, bytes]]) -> None:
        """Store the answers that may be stored, then tell the crawls that wait for them."""
        self._has_received = True
        for fetch, body in answers:
            if self.options.warc:
                self._in_warc.add(fetch.url)
            asked = self._waiting[fetch.url][0][0]
            for want, take in self._waiting.pop(fetch.url):
                if fetch.outcome is Outcome.FORBIDDEN and want.crawl is not asked.crawl:
                    self._request(want, take)  # What one seed may not reach, another may.
                elif fetch.status == _NOT_MODIFIED and asked.stored:
                    take(want, asked.stored, None)
                else:
                    take(want, fetch, body)
        settled, self._settled = self._settled, []
        self.store.save_fetches(
            list({f.url: (f, b) for _, f, b in settled if f.is_settled and b is not None}.values())
        )
        self._undelivered.extend((crawl, fetch) for crawl, fetch, _ in settled)
        self._deliver_some()

    def _request(self, want: Want, take: _Taker) -> None:
        if want.url not in self._waiting:
            self.requests.append(want)
        self._waiting.setdefault(want.url, []).append((want, take))

    def _take(self, earlier: Fetch | None, want: Want, fresh: Fetch, body: bytes | None) -> None:
        crawl = want.crawl
        if earlier is None or body is None or self.options.replace:
            self._settled.append((crawl, fresh, body))
            return
        inquiry = self._vettings.setdefault(crawl, Vetting(self._recall)).inquire(
            earlier, fresh, crawl.landing
        )

        def go_on(_: Want, answer: Fetch | None, __: bytes | None) -> None:
            if crawl.stopped:
                return
            try:
                url = inquiry.send(answer) if answer else next(inquiry)
            except StopIteration as end:
                if end.value is None:
                    self._settled.append((crawl, fresh, body))
                else:  # At the seed, an obstacle ends the crawl.
                    crawl.unchecked[want.url] = end.value
                    self._settled.append((crawl, earlier if crawl.landing else end.value, None))
            else:
                self._request(Want(url, crawl, None), go_on)

        go_on(want, None, None)

    def _recall(self, url: str) -> Fetch | None:
        return self.store.fetches([url]).get(url)

    def _deliver_some(self) -> None:
        while self._undelivered and self._admission.has_time(len(self._started)):
            self._deliver(*self._undelivered.popleft())

    def _deliver(self, crawl: Crawl, fetch: Fetch) -> None:
        crawl.receive(fetch)
        if crawl.found:
            self.store.preview(_drain(crawl.found))
        if self.progress:
            self.progress.update(crawl.fetched)

    def _is_complete(self, stored: Fetch) -> bool:
        """Whether the earlier fetch did all that this run asks of one."""
        lacks_rendering = (
            self.options.render
            and stored.page
            and not (stored.is_rendered or stored.page.is_document)
        )
        lacks_text = (
            self.options.documents
            and stored.outcome is Outcome.FILE
            and is_readable_document(stored.url, stored.content_type)
        )
        lacks_record = self.options.warc and stored.url not in self._in_warc
        return not (lacks_rendering or lacks_text or lacks_record)

    def _admit(self) -> None:
        self._has_more_seeds &= not self.is_interrupted
        while (
            self._has_more_seeds
            and len(self.finished) < _MOST_UNCLAIMED
            and self._admission.admits(len(self._started), is_behind=bool(self._undelivered))
        ):
            if (seed := next(self._seeds, None)) is None:
                self._has_more_seeds = False
            else:
                self._started[self._kind(seed, self.options, self._corrections)] = time.monotonic()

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


def _drain(queue: deque[str]) -> list[str]:
    urls = list(queue)
    queue.clear()
    return urls
