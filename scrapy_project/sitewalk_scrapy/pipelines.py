"""The walker needs no pipeline: it stores pages as they arrive, and yields whole items."""

import warnings
from typing import Any, Self

from scrapy.crawler import Crawler


class GraphPipeline:
    """Deprecated, and passes items on unchanged, so that settings that name it still load."""

    def __init__(self, spider: object = None) -> None:
        warnings.warn("GraphPipeline is no longer needed: remove it.", FutureWarning, stacklevel=2)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.spider)

    def process_item(self, item: dict[str, Any]) -> dict[str, Any]:
        return item
