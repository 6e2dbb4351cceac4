"""The spider. It follows no link by itself: it hands every answer to the walks."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, Self, cast

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, IgnoreRequest
from scrapy.http import HtmlResponse, Response
from twisted.python.failure import Failure

from sitewalk.crawling.fleet import Fleet, Want
from sitewalk.crawling.offline import OfflineDriver
from sitewalk.db import open_store
from sitewalk.errors import InputError
from sitewalk.progress import Progress
from sitewalk.results import Site
from sitewalk.stages.conclude import conclude
from sitewalk.web.archives.writer import sole_writer
from sitewalk.web.readers import Answer
from sitewalk_scrapy.answers import Answers
from sitewalk_scrapy.arguments import Arguments, read_arguments
from sitewalk_scrapy.internals import is_closing, is_idle
from sitewalk_scrapy.items import items_of, output_of, stored_response
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.request import AbandonedError, Errand, failed_fetch, request_for
from sitewalk_scrapy.requisites import RequisiteSaver
from sitewalk_scrapy.spiders.base import GuardedSpider
from sitewalk_scrapy.user_settings import options_in

_TICK_SECONDS = 0.1
_IDLE_TICKS = 20


class WalkerSpider(GuardedSpider):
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
        if type(self).parse is not WalkerSpider.parse:
            raise InputError(
                f"{type(self).__name__} overrides parse, which the walker needs for itself.\n"
                "Name your method parse_page(self, response, page). It gets each judged page."
            )
        given = None if fleet else read_arguments(arguments)
        self._kinds = given.kinds if given else ()
        self.error: Exception | None = None
        """Scrapy would log an error and carry on. This one ends the run; the caller raises it."""
        self.site: Site | None = None
        self._is_whole_job = fleet is None
        self._on_change = on_change
        self._has_ended = asyncio.Event()
        self._is_closed = False
        self._closing_reason: str | None = None
        self._unanswered: dict[str, Want] = {}
        self._arrived: list[Answer] = []
        with ExitStack() as cleanup:
            self.fleet = _own_fleet(given, cleanup) if given else cast("Fleet", fleet)
            self.network = Network(self.fleet.options, arguments.get("seed"))
            self._answers = cleanup.enter_context(closing(Answers(self.fleet.options)))
            self.fleet.on_vetted = self._answers.archive
            self._requisites = RequisiteSaver(self.network, self._answers.warc)
            self._cleanup = cleanup.pop_all()

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        # Scrapy's own queue for each host applies these too, so an argument must overrule them.
        if "delay" in kwargs:
            crawler.settings.set("DOWNLOAD_DELAY", 0, "cmdline")
        if "concurrency" in kwargs:
            crawler.settings.set("CONCURRENT_REQUESTS_PER_DOMAIN", 10_000, "cmdline")
        return super().from_crawler(crawler, *args, **options_in(crawler.settings) | kwargs)

    @property
    def is_saving(self) -> bool:
        """Whether a finished crawl still waits for its requisites."""
        return self._requisites.is_busy

    async def start(self) -> AsyncIterator[Any]:
        with self._guard():
            if self.fleet.options.archives:
                with closing(OfflineDriver(self.fleet)) as driver:
                    driver.run_until(lambda: self.fleet.is_done)
            else:
                try:
                    await self._keep_time()
                finally:
                    await self._answers.close_browser()
            if self._is_whole_job and not self.error and not self._is_closed:
                self._conclude()
        stopped_for = self._closing_reason
        if self.site and not self._is_closed:
            async for item in self._items(self.site):
                yield item
                if self._is_closed or self._closing_reason != stopped_for:
                    break
        if (reason := "failed" if self.error else self._closing_reason) and not self._is_closed:
            raise CloseSpider(reason)

    def parse_page(self, response: HtmlResponse, page: dict[str, Any]) -> Any:
        """Override it to make your own items, which it yields or returns as any callback does.

        It is called once for each page of the site, after the crawl. `page` is the usual item.
        """
        return page

    def next_request(self) -> Request | None:
        if not self.fleet.requests:
            return None
        want = self.fleet.requests.popleft()
        self._unanswered[want.url] = want
        request = request_for(want)
        request.callback, request.errback = self.parse, self._note_failure
        return request

    async def parse(self, response: Response, errand: Errand | None = None) -> None:
        if want := self._unanswered.get(errand.want.url if errand else response.url):
            with self._guard():
                try:
                    answer = await self._answers.read(self.crawler, want, response)
                    self._arrived.append(answer)
                except AbandonedError:
                    self._unanswered.pop(want.url, None)
                await asyncio.sleep(0)  # The rest of its batch shares one write to the store.
                arrived, self._arrived = self._arrived, []
                self._receive(arrived)

    def stop(self, reason: str) -> None:
        """End the crawl, with the answers that have come, and then close for this reason."""
        self._closing_reason = reason
        self.network.halt()

    def closed(self, reason: str) -> None:
        self._is_closed = True
        with self._cleanup:
            if self._is_whole_job and not self.site and not self.error:
                self.fleet.is_interrupted = True
                with self._guard():
                    self.fleet.advance()
                    self._conclude()
                    self.logger.warning("Stopped too soon to yield items. Run it again for them.")
            if self._is_whole_job and self.error:
                self.logger.error("%s", self.error)

    async def _items(self, site: Site) -> AsyncIterator[Any]:
        store = self.fleet.store
        for page in items_of(store, site.site, self._kinds):
            if type(self).parse_page is WalkerSpider.parse_page:
                yield page
                continue
            url = page["url"]
            try:
                async for item in output_of(self.parse_page(stored_response(store, url), page)):
                    yield item
            except CloseSpider as closing:
                self._closing_reason = closing.reason
                return
            except InputError as error:
                self.error = error
                return
            except Exception as error:  # As in any callback, it costs this page alone.
                self.logger.exception("parse_page failed for %s", url)
                self.crawler.stats.inc_value(f"spider_exceptions/{type(error).__name__}")

    def _note_failure(self, failure: Failure) -> None:
        url = self.network.errand_of(vars(failure)["request"]).want.url
        if not isinstance(failure.value, IgnoreRequest):
            self.logger.error("No answer for %s:\n%s", url, failure.getTraceback())
        if self.network.is_halted:
            self._unanswered.pop(url, None)
        with self._guard():
            self._receive([(failed_fetch(url, failure.value), b"")])

    def _receive(self, answers: list[Answer]) -> None:
        awaited = [(f, body) for f, body in answers if self._unanswered.pop(f.url, None)]
        if awaited and not self._has_ended.is_set():
            for fetch, _ in awaited:
                self.crawler.stats.inc_value(f"sitewalk/{fetch.outcome}")
            self.fleet.receive(awaited)
            self.fleet.advance()

    async def _keep_time(self) -> None:
        """Notices time limits, Ctrl-C, new seeds and lost requests. No response announces those."""
        idle_ticks = 0
        try:
            while not self._has_ended.is_set():
                idle_ticks = idle_ticks + 1 if is_idle(self.crawler) else 0
                with self._guard():
                    self._notice_a_stop(has_no_work=idle_ticks > 0)
                    for url in list(self._unanswered) if idle_ticks > _IDLE_TICKS else ():
                        self._receive([(failed_fetch(url, IgnoreRequest()), b"")])
                    self.fleet.advance()
                if request := self.next_request():  # One request wakes the engine for the rest.
                    self.crawler.engine.crawl(request)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_ended.wait(), _TICK_SECONDS)
        finally:
            self.network.halt()

    def _notice_a_stop(self, *, has_no_work: bool) -> None:
        if is_closing(self.crawler):
            self.network.halt()
        if self.network.is_halted and (has_no_work or not self._unanswered):
            self.fleet.is_interrupted = True
        if self.fleet.is_interrupted:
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
            self._requisites.advance(self.crawler, self.fleet.finished)
        except Exception as error:
            self.error = self.error or error
        if self.error or (self.fleet.is_done and not self.is_saving):
            self.network.halt()
            self._has_ended.set()
        if self.network.is_halted:
            self.fleet.requests.clear()
        self._on_change()


def _own_fleet(given: Arguments, cleanup: ExitStack) -> Fleet:
    seed, db, options, _ = given
    cleanup.enter_context(sole_writer(options.warc))
    fleet = Fleet(cleanup.enter_context(open_store(db, "create")), [seed], options)
    fleet.progress = Progress("Pages fetched", seconds_apart=5)
    return fleet
