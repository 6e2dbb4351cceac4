"""Runs Scrapy for the Python API: again and again in one process, and beside a running loop."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.utils.reactor import is_reactor_installed

from sitewalk.crawling.fleet import SITES_AT_ONCE
from sitewalk.errors import SitewalkError
from sitewalk_scrapy.network import Network

_SETTINGS = {
    "TWISTED_REACTOR_ENABLED": False,  # A reactor cannot start twice in one process.
    "LOG_INSTALL_ROOT_HANDLER": False,
    "LOG_LEVEL": "INFO",
    "DOWNLOADER_STATS": False,
}


class Engine:
    """It has its own thread and event loop, which turn only while the caller waits."""

    def __init__(self, spider: type[Spider]) -> None:
        if is_reactor_installed():
            raise SitewalkError(
                "sitewalk cannot crawl in a process that has a Twisted reactor.\n"
                "Call it from another process, or run the walker spider with `scrapy crawl`."
            )
        self.crawler = Crawler(spider, _SETTINGS)
        self._thread = ThreadPoolExecutor(1, "sitewalk-engine")
        self._loop = asyncio.new_event_loop()
        # Names are looked up in threads, and one slow name must not hold up the others.
        self._loop.set_default_executor(ThreadPoolExecutor(SITES_AT_ONCE, "sitewalk-dns"))
        self._thread.submit(asyncio.set_event_loop, self._loop)

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        turning = self._thread.submit(self._loop.run_until_complete, work)
        try:
            while not turning.done():  # Short waits let this thread handle Ctrl-C on every system.
                wait([turning], timeout=0.1)
        except KeyboardInterrupt:
            self._loop.call_soon_threadsafe(lambda: Network.of(self.crawler).halt())
            raise
        turning.result()

    def close(self) -> None:
        try:
            self.run(self._cancel_leftovers())
        finally:
            self._thread.shutdown()
            self._loop.close()

    async def _cancel_leftovers(self) -> None:
        leftovers = asyncio.all_tasks() - {asyncio.current_task()}
        for task in leftovers:
            task.cancel()
        await asyncio.gather(*leftovers, return_exceptions=True)
        await self._loop.shutdown_asyncgens()
