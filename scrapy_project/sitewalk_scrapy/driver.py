"""Runs Scrapy for the Python API: again and again in one process, and beside a running loop."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from scrapy.crawler import Crawler
from scrapy.settings import Settings
from scrapy.utils.reactor import is_reactor_installed

from sitewalk.crawling.fleet import SITES_AT_ONCE, Fleet
from sitewalk.errors import SitewalkError
from sitewalk_scrapy import settings as project_settings
from sitewalk_scrapy.spiders.walker import WalkerSpider


class LiveDriver:
    """The engine has its own thread and event loop, which turn only while the caller waits."""

    def __init__(self, fleet: Fleet) -> None:
        if is_reactor_installed():
            raise SitewalkError(
                "sitewalk cannot crawl in a process that has a Twisted reactor.\n"
                "Call it from another process, or run the walker spider with `scrapy crawl`."
            )
        self._fleet = fleet
        settings = Settings()
        settings.setmodule(project_settings, "project")
        settings.set("LOG_INSTALL_ROOT_HANDLER", False)
        self._crawler = Crawler(WalkerSpider, settings)
        self._changed = asyncio.Event()
        self._crawling: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "sitewalk-engine")
        self._loop = asyncio.new_event_loop()
        # Names are looked up in threads, and one slow name must not hold up the others.
        self._loop.set_default_executor(ThreadPoolExecutor(SITES_AT_ONCE, "sitewalk-dns"))
        self._thread.submit(asyncio.set_event_loop, self._loop)

    def run_until(self, has_news: Callable[[], bool]) -> None:
        self._run(self._until(has_news))

    def close(self) -> None:
        try:
            self._run(self._stop())
        finally:
            self._thread.shutdown()
            self._loop.close()

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        turning = self._thread.submit(self._loop.run_until_complete, work)
        while not turning.done():  # Short waits let this thread handle Ctrl-C on every system.
            wait([turning], timeout=0.1)
        turning.result()

    async def _until(self, has_news: Callable[[], bool]) -> None:
        if self._crawling is None:
            self._crawling = asyncio.create_task(
                self._crawler.crawl_async(fleet=self._fleet, on_change=self._changed.set)
            )
            self._crawling.add_done_callback(lambda _: self._changed.set())
        while not (has_news() or self._crawling.done()):
            self._changed.clear()
            await self._changed.wait()
        if self._crawling.done():
            self._crawling.result()
        spider = self._crawler.spider
        if isinstance(spider, WalkerSpider) and spider.error:
            raise spider.error
        if self._crawling.done() and not self._fleet.is_done:
            raise SitewalkError("Scrapy stopped before the crawl had ended; --debug shows why.")

    async def _stop(self) -> None:
        if self._crawling and not self._crawling.done():
            self._fleet.is_interrupted |= not self._fleet.is_done
            await self._crawling
        leftovers = asyncio.all_tasks() - {asyncio.current_task()}
        for task in leftovers:
            task.cancel()
        await asyncio.gather(*leftovers, return_exceptions=True)
        await self._loop.shutdown_asyncgens()
