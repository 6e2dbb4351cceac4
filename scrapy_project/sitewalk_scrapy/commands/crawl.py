import argparse
import asyncio
import sys

from scrapy.commands import crawl

from sitewalk.errors import InputError, SitewalkError
from sitewalk_scrapy.spiders.walker import WalkerSpider


class Command(crawl.Command):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if args != [WalkerSpider.name]:
            super().run(args, opts)
            return
        assert self.crawler_process
        crawler = self._create_crawler(WalkerSpider.name)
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
