"""Completes each item from the graph, for feed exports such as `-O pages.jsonl`."""

from functools import cached_property
from typing import Any, Self

from scrapy.crawler import Crawler

from sitewalk_scrapy.spiders.walker import WalkerSpider


class GraphPipeline:
    """Pages are stored as they arrive, but become items only once the boundary is settled."""

    def __init__(self, spider: WalkerSpider) -> None:
        self._spider = spider

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        assert isinstance(crawler.spider, WalkerSpider)
        return cls(crawler.spider)

    def process_item(self, item: dict[str, Any]) -> dict[str, Any]:
        [page] = self._spider.fleet.store.pages([item["url"]])
        return item | {"title": page.title, "score": self._ranks.get(page.url), "text": page.text}

    @cached_property
    def _ranks(self) -> dict[str, float]:
        assert self._spider.site
        return self._spider.fleet.store.ranks(self._spider.site.site)
