"""Scrapy's scheduler, with the walks in place of a queue."""

from collections import deque
from typing import Self

from scrapy import Request
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler

from sitewalk_scrapy.spiders.walker import WalkerSpider


class WalkScheduler(BaseScheduler):
    def __init__(self, spider: WalkerSpider | None) -> None:
        self._spider = spider
        self._returned: deque[Request] = deque()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.spider if isinstance(crawler.spider, WalkerSpider) else None)

    def next_request(self) -> Request | None:
        """None while every walk waits for an answer. The engine asks again after each one."""
        if self._returned:
            return self._returned.popleft()
        return self._spider.next_request() if self._spider else None

    def enqueue_request(self, request: Request) -> bool:
        """Takes retries and what middlewares send. No walk asks twice, so nothing is filtered."""
        self._returned.append(request)
        return True

    def has_pending_requests(self) -> bool:
        return bool(self._returned or (self._spider and self._spider.fleet.requests))
