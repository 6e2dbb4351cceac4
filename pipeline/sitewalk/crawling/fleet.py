"""Any number of crawls over one store. It answers what it can, and the rest become requests."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from sitewalk.crawling.admission import Admission
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.credentials import Secrets
from sitewalk.crawling.notices import NOTICE
from sitewalk.crawling.past import Past
from sitewalk.crawling.rendering.policy import lost_rendering
from sitewalk.crawling.replacing import FOR_THE_MOMENT, Vetting
from sitewalk.errors import SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.store.model import Stopped
from sitewalk.store.protocol import Store
from sitewalk.web.archives.writer import answers_written_to, mark_of
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.responses import is_readable_document, revalidated

logger = logging.getLogger(__name__)

SITES_AT_ONCE = 500
_WHOLE_SITES_AT_ONCE = 64  # Each holds a model of its site.
_MOST_UNCLAIMED = 64
_NOT_MODIFIED = 304
_LONGEST_NOTICE_SECONDS = 7 * 24 * 3600


class Want(NamedTuple):
    """A URL that a crawl waits for."""

    url: str
    crawl: Crawl
    stored: Fetch | None
    """The answer that a refresh is to check."""
    is_witness: bool = False
    """It is asked for only to judge another URL's answer."""


_Taker = Callable[[Want, Fetch, bytes | None], None]
"""Takes an answer and its body. With no body, there is nothing new to store."""


class Fleet:
    """Call `advance`, fetch each of `requests` and `receive` the answers; claim from `finished`."""

    def __init__(
        self,
        store: Store,
        seeds: Iterable[str],
        options: CrawlOptions,
        kind: type[Crawl] = Crawl,
        *,
        is_whole: bool = True,
    ) -> None:
        """Unless `is_whole`, the crawls only gather pages for a topic, and do not define sites."""
        self.store = store
        self.options = options
        self.requests: deque[Want] = deque()
        self.finished: deque[Crawl] = deque()
        self.is_interrupted = False
        """May be set at any moment, as by a signal handler."""
        self.progress: Progress | None = None
        self.may_request: Callable[[str], bool] = lambda url: True
        """A crawl that is refused a URL ends as interrupted."""
        self.on_vetted: Callable[[Fetch, bool], None] = lambda fetch, is_answer: None
        """Hears of each received answer, and whether it stands for its URL."""
        self.archived: Sequence[str] = ()
        self._secrets = Secrets(options)
        self._is_whole = is_whole
        self._seeds = iter(seeds)
        self._has_more_seeds = True
        self._kind = kind
        self._admission = Admission(options, _WHOLE_SITES_AT_ONCE if is_whole else SITES_AT_ONCE)
        self._has_received = False
        self._undelivered: deque[tuple[Crawl, Fetch]] = deque()
        self._corrections = store.corrections()
        self._started: dict[Crawl, float] = {}
        self._waiting: dict[str, list[tuple[Want, _Taker]]] = {}
        self._settled: list[tuple[Crawl, Fetch, bytes | None]] = []
        self._vettings: WeakKeyDictionary[Crawl, Vetting] = WeakKeyDictionary()
        self._in_warc = answers_written_to(Path(options.warc)) if options.warc else {}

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
                fetch = earlier if earlier and self._is_complete(earlier, crawl) else None
                if (
                    fetch
                    and not (self.options.refresh or self.options.base)
                    and _is_final(fetch, crawl)
                ):
                    self._undelivered.append((crawl, fetch))
                elif self.may_request(url):
                    if earlier:
                        crawl.rendering.recall(earlier)
                    self._request(Want(url, crawl, fetch), partial(self._take, earlier))
                else:
                    crawl.stop("interrupted")

    def receive(self, answers: Sequence[tuple[Fetch, bytes]]) -> None:
        """Store the answers that may be stored, then tell the crawls that wait for them."""
        self._has_received = True
        for fetch, body in answers:
            waiting = self._waiting.pop(fetch.url)
            asked = waiting[0][0]
            fetch.visitor = (
                "" if self.options.archives else asked.crawl.credentials.visitor(fetch.url)
            )
            if all(want.is_witness for want, _ in waiting):
                self.on_vetted(fetch, False)
            for want, take in waiting:
                if fetch.outcome is Outcome.FORBIDDEN and want.crawl is not asked.crawl:
                    self._request(want, take)  # What one seed may not reach, another may.
                elif fetch.status == _NOT_MODIFIED and asked.stored:
                    take(want, *self._confirmed(asked.stored, fetch))
                else:
                    take(want, fetch, body)
        settled, self._settled = self._settled, []
        self.store.save_fetches(
            list({f.url: (f, b) for _, f, b in settled if f.status and b is not None}.values())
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
            self._accept(crawl, fresh, body)
            return
        if fresh.is_rendered and not earlier.is_rendered:  # It is the same page, now whole.
            self._accept(crawl, fresh, body)
            return
        if obstacle := lost_rendering(earlier, fresh):
            self.on_vetted(fresh, False)
            self._keep(crawl, earlier, obstacle)
            return
        vetting = self._vettings.setdefault(crawl, Vetting(self.store))
        inquiry = vetting.inquire(earlier, fresh, body, crawl.landing)

        def go_on(_: Want, answer: Fetch | None, __: bytes | None) -> None:
            if crawl.stopped:
                return
            try:
                url = inquiry.send(answer) if answer else next(inquiry)
            except StopIteration as end:
                if end.value is None or _has_lasted(earlier, end.value):
                    self._accept(crawl, fresh, body)
                else:
                    self.on_vetted(fresh, False)
                    self._keep(crawl, earlier, end.value)
            else:
                self._request(Want(url, crawl, None, is_witness=True), go_on)

        go_on(want, None, None)

    def _accept(self, crawl: Crawl, fetch: Fetch, body: bytes | None) -> None:
        self.on_vetted(fetch, fetch.is_settled)
        if self.options.warc and fetch.is_settled:
            self._in_warc[fetch.url] = mark_of(fetch)
        self._settled.append((crawl, fetch, body))

    def _keep(self, crawl: Crawl, earlier: Fetch, obstacle: Fetch) -> None:
        """The stored answer serves again, and is marked so that the next run asks again."""
        crawl.unchecked[earlier.url] = obstacle
        if crawl.landing is None:  # At the seed, an obstacle ends the crawl.
            self._settled.append((crawl, obstacle, None))
        elif earlier.doubted_since or obstacle.outcome is Outcome.NOT_ARCHIVED:
            self._settled.append((crawl, earlier, None))
        else:
            self._settled.append((crawl, *self._doubted(earlier, since=time.time())))

    def _confirmed(self, stored: Fetch, not_modified: Fetch) -> tuple[Fetch, bytes | None]:
        fetch = revalidated(stored, not_modified, lambda: self.store.body(stored.url) or b"")
        is_same = fetch is stored and not stored.doubted_since
        return (stored, None) if is_same else self._doubted(fetch, since=0)

    def _doubted(self, stored: Fetch, since: float) -> tuple[Fetch, bytes]:
        return replace(stored, doubted_since=since), self.store.body(stored.url) or b""

    def _deliver_some(self) -> None:
        while self._undelivered and self._admission.has_time(len(self._started)):
            self._deliver(*self._undelivered.popleft())

    def _deliver(self, crawl: Crawl, fetch: Fetch) -> None:
        try:
            crawl.receive(fetch)
        except SitewalkError:
            raise
        except Exception as error:  # A fault of ours on one site must not end the others.
            logger.debug("Cannot crawl %s", crawl.seed, exc_info=True)
            detail = f"sitewalk failed with {error!r}, which --debug traces"
            crawl.failure = Fetch(url=crawl.seed, outcome=Outcome.UNREADABLE, detail=detail)
            crawl.forget()
            crawl.stop("complete")
        if crawl.found:
            self.store.preview(_drain(crawl.found))
        if self.progress:
            self.progress.update(crawl.fetched)

    def _is_complete(self, stored: Fetch, crawl: Crawl) -> bool:
        """Whether the earlier fetch did all that this run asks of one."""
        options = crawl.options
        lacks_rendering = crawl.rendering.is_lacking(stored)
        lacks_text = (
            options.documents
            and stored.outcome is Outcome.FILE
            and (stored.is_document or is_readable_document(stored.url, stored.content_type))
        )
        lacks_record = options.warc and self._in_warc.get(stored.url) not in ("", mark_of(stored))
        visitor = "" if options.archives else crawl.credentials.visitor(stored.url)
        lacks_login = visitor not in ("", stored.visitor)
        return stored.is_settled and not (
            lacks_rendering or lacks_text or lacks_record or lacks_login
        )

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
                past = Past(self.store, seed, is_whole=self._is_whole, archived=self.archived)
                crawl = self._kind(
                    seed, self.options, self._corrections, past=past, secrets=self._secrets
                )
                self._started[crawl] = time.monotonic()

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


def _is_final(stored: Fetch, crawl: Crawl) -> bool:
    """A bad answer never is, nor a seed's that gave no page."""
    is_bad = stored.doubted_since or (stored.page and stored.page.wall == "maintenance")
    return not is_bad and bool(crawl.landing or stored.page or stored.target)


def _has_lasted(earlier: Fetch, obstacle: Fetch) -> bool:
    """What looked like a notice, but has stood for a week, is the page."""
    seconds = time.time() - (earlier.doubted_since or time.time())
    return obstacle.detail.endswith((NOTICE, FOR_THE_MOMENT)) and seconds > _LONGEST_NOTICE_SECONDS


def _drain(queue: deque[str]) -> list[str]:
    urls = list(queue)
    queue.clear()
    return urls
