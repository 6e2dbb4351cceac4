import argparse
import asyncio
import sys

from scrapy.commands import crawl

from sitewalk.errors import InputError, SitewalkError
from sitewalk_scrapy.internals import crawler_of
from sitewalk_scrapy.spiders.walker import WalkerSpider


class Command(crawl.Command):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.crawler_process
        spiders = self.crawler_process.spider_loader
        is_known = len(args) == 1 and args[0] in spiders.list()
        if not (is_known and issubclass(spiders.load(args[0]), WalkerSpider)):
            super().run(args, opts)
            return
        crawler = crawler_of(self, args[0])
        crawling = self.crawler_process.crawl(crawler, **opts.spargs)
        self.crawler_process.start()
        error: BaseException | None = None
        if isinstance(crawler.spider, WalkerSpider):
            error = crawler.spider.error
        if isinstance(crawling, asyncio.Task) and crawling.done():
            error = error or crawling.exception()
        if isinstance(error, SitewalkError):
            print(error, file=sys.stderr)
        elif error:
            raise error
        if error or self.crawler_process.bootstrap_failed:
            self.exitcode = 2 if isinstance(error, InputError) else 1
