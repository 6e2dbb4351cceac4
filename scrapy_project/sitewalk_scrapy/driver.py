"""Answers a fleet's requests from the live web."""

import asyncio
from collections.abc import Callable
from contextlib import closing

from sitewalk.crawling.fleet import Fleet
from sitewalk.errors import SitewalkError
from sitewalk_scrapy.engine import Engine
from sitewalk_scrapy.spiders.walker import WalkerSpider


class LiveDriver:
    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self._engine = Engine(WalkerSpider)
        self._changed = asyncio.Event()
        self._crawling: asyncio.Task[None] | None = None

    def run_until(self, has_news: Callable[[], bool]) -> None:
        self._engine.run(self._until(has_news))

    def close(self) -> None:
        with closing(self._engine):
            self._engine.run(self._stop())

    @property
    def _spider(self) -> WalkerSpider | None:
        spider = self._engine.crawler.spider
        return spider if isinstance(spider, WalkerSpider) else None

    async def _until(self, has_news: Callable[[], bool]) -> None:
        if self._crawling is None:
            self._crawling = asyncio.create_task(
                self._engine.crawler.crawl_async(fleet=self._fleet, on_change=self._changed.set)
            )
            self._crawling.add_done_callback(lambda _: self._changed.set())
        while not self._crawling.done() and (
            not has_news() or (self._spider and self._spider.is_saving)
        ):
            self._changed.clear()
            await self._changed.wait()
        if self._crawling.done():
            self._crawling.result()
        if self._spider and self._spider.error:
            raise self._spider.error
        if self._crawling.done() and not self._fleet.is_done:
            raise SitewalkError("Scrapy stopped before the crawl had ended; --debug shows why.")

    async def _stop(self) -> None:
        if self._crawling and not self._crawling.done():
            self._fleet.is_interrupted |= not self._fleet.is_done
            await self._crawling
