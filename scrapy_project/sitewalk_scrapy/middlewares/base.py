from typing import Self

from scrapy.crawler import Crawler

from sitewalk_scrapy.network import Network


class Middleware:
    def __init__(self, network: Network) -> None:
        self.network = network

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(Network.of(crawler))
