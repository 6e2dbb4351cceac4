"""The CLOSESPIDER_ settings."""

from scrapy.extensions.closespider import CloseSpider

from sitewalk_scrapy.spiders.walker import WalkerSpider


class CloseWalker(CloseSpider):
    """Lets the walker store and yield the site so far, which a closing engine would not."""

    def _close_spider(self, reason: str) -> None:
        assert isinstance(self.crawler.spider, WalkerSpider)
        self.crawler.spider.stop(reason)
