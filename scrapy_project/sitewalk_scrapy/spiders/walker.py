"""The spider. It follows no link by itself: it hands every answer to the walks."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from scrapy import Spider
from scrapy.http import Response
from twisted.python.failure import Failure

from sitewalk.crawling.fleet import Fleet, Want
from sitewalk.crawling.offline import OfflineDriver
from sitewalk.db import open_store
from sitewalk.progress import Progress
from sitewalk.results import Site
from sitewalk.stages.conclude import conclude
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk_scrapy.answers import Answers
from sitewalk_scrapy.arguments import read_arguments
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.request import NoResponseError, WalkRequest

_TICK_SECONDS = 0.1


class WalkerSpider(Spider):
    """Run with `-a seed=URL`, it does the whole job and yields the site's pages as items.

    Given a `fleet`, it only fetches for it, and calls `on_change` whenever that moves on.
    """

    name = "walker"

    def __init__(
        self,
        fleet: Fleet | None = None,
        on_change: Callable[[], None] = lambda: None,
        **arguments: str,
    ) -> None:
        super().__init__()
        self.error: Exception | None = None
        """Scrapy would log an error and carry on. This one ends the run; the caller raises it."""
        self.site: Site | None = None
        self._is_whole_job = fleet is None
        self._on_change = on_change
        self._has_ended = asyncio.Event()
        with ExitStack() as cleanup:
            self.fleet = fleet or _own_fleet(arguments, cleanup)
            self.network = Network(self.fleet.options)
            self._answers = cleanup.enter_context(closing(Answers(self.fleet.options)))
            self._cleanup = cleanup.pop_all()

    async def start(self) -> AsyncIterator[Any]:
        with self._guard():
            if self.fleet.options.archives:
                with closing(OfflineDriver(self.fleet)) as driver:
                    driver.run_until(lambda: self.fleet.is_done)
            else:
                async with self._answers.browsing(self.crawler):
                    await self._keep_time()
            if self._is_whole_job and not self.error:
                self._conclude()
        for decision in self.fleet.store.decisions(self.site.site) if self.site else ():
            if decision.in_site:
                yield {"url": decision.url, "reason": decision.reason}

    def request_for(self, want: Want) -> WalkRequest:
        request = WalkRequest(want)
        request.callback, request.errback = self.parse, self._note_failure
        return request

    async def parse(self, response: Response) -> None:
        assert isinstance(response.request, WalkRequest)
        with self._guard():
            self._receive(*await self._answers.read(response.request.want, response))

    def closed(self, reason: str) -> None:
        with self._cleanup:
            if self._is_whole_job and not self.site and not self.error:
                self.fleet.is_interrupted = True
                with self._guard():
                    self.fleet.advance()
                    self._conclude()

    def _note_failure(self, failure: Failure) -> None:
        url, error = vars(failure)["request"].want.url, failure.value
        self.logger.debug("No answer for %s: %r", url, error)
        if not isinstance(error, NoResponseError):
            error = NoResponseError(Outcome.UNREACHABLE, f"it failed with {type(error).__name__}")
        with self._guard():
            self._receive(Fetch(url=url, outcome=error.outcome, detail=error.detail), b"")

    def _receive(self, fetch: Fetch, body: bytes) -> None:
        if not self.network.is_halted:
            self.crawler.stats.inc_value(f"sitewalk/{fetch.outcome}")
            self.fleet.receive([(fetch, body)])
            self.fleet.advance()

    async def _keep_time(self) -> None:
        """Notices time limits, Ctrl-C and new seeds, none of which a response announces."""
        try:
            while not self._has_ended.is_set():
                with self._guard():
                    self.fleet.advance()
                if self.fleet.requests:  # Handing the engine one request wakes it for the rest.
                    self.crawler.engine.crawl(self.request_for(self.fleet.requests.popleft()))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_ended.wait(), _TICK_SECONDS)
        finally:
            self.network.halt()

    def _conclude(self) -> None:
        site = self.site = conclude(self.fleet.store, self.fleet.finished.popleft())
        for warning in site.warnings:
            self.logger.warning("%s", warning)
        self.logger.info("%s has %d pages (%s).", site.site, site.pages, site.stopped)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Wraps whatever may move the fleet on, or fail."""
        try:
            yield
        except Exception as error:
            self.error = self.error or error
        if self.error or self.fleet.is_done:
            self.network.halt()
            self.fleet.requests.clear()
            self._has_ended.set()
        self._on_change()


def _own_fleet(given: dict[str, str], cleanup: ExitStack) -> Fleet:
    seed, db, options = read_arguments(given)
    fleet = Fleet(cleanup.enter_context(open_store(db, "create")), [seed], options)
    fleet.progress = Progress("Pages fetched", seconds_apart=5)
    return fleet
