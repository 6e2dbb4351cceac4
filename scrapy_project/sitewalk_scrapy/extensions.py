"""The CLOSESPIDER_ settings."""

from sitewalk_scrapy.internals import RedirectedCloseSpider
from sitewalk_scrapy.spiders.walker import WalkerSpider


class CloseWalker(RedirectedCloseSpider):
    """Lets the walker store and yield the site so far, which a closing engine would not."""

    def close(self, reason: str) -> None:
        assert isinstance(self.crawler.spider, WalkerSpider)
        self.crawler.spider.stop(reason)
