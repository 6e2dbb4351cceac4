"""All that we use of Scrapy beyond its documented interface.

Any release may change these, which is why pyproject.toml has an upper bound on Scrapy. The tests of
`scrapy crawl` reach each one, so run them before raising it.
"""

from scrapy.commands import ScrapyCommand
from scrapy.crawler import Crawler
from scrapy.extensions.closespider import CloseSpider


def is_closing(crawler: Crawler) -> bool:
    """No signal says so until the open requests have ended, and ours may wait for minutes."""
    return bool(vars(crawler.engine)["_slot"].closing)


def is_idle(crawler: Crawler) -> bool:
    """`spider_idle` never comes while `start` runs, as ours does until the crawl ends."""
    engine = crawler.engine
    assert engine.scraper.slot
    return not engine.downloader.active and engine.scraper.slot.is_idle() and not engine.paused


def crawler_of(command: ScrapyCommand, spider: str) -> Crawler:
    """As `scrapy crawl` makes it, which then keeps it, and any error of its spider, to itself."""
    return command._create_crawler(spider)  # type: ignore[attr-defined,no-any-return,unused-ignore]


class RedirectedCloseSpider(CloseSpider):
    """The extension has no hook between deciding to close and closing the engine."""

    def close(self, reason: str) -> None:
        raise NotImplementedError

    def _close_spider(self, reason: str) -> None:
        self.close(reason)
