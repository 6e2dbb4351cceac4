"""A stock CrawlSpider that keeps titles, text and links, over 8 connections.

Arguments: URL OUT [breadth-first]
"""

import re
import sys

from scrapy.crawler import CrawlerProcess
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

BREADTH_FIRST = {
    "DEPTH_PRIORITY": 1,
    "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",
}

url, out, *order = sys.argv[1:]
host = "/".join(url.split("/")[:3]) + "/"


class Stock(CrawlSpider):
    name = "stock"
    start_urls = (url,)
    rules = (Rule(LinkExtractor(allow=f"^{re.escape(host)}"), callback="keep", follow=True),)

    def keep(self, response):
        return {
            "url": response.url,
            "title": response.css("title::text").get(),
            "text": response.xpath("normalize-space(//body)").get(),
            "links": response.xpath("//a/@href").getall(),
        }


process = CrawlerProcess(
    {
        "FEEDS": {out: {"format": "jsonlines", "overwrite": True}},
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    }
    | (BREADTH_FIRST if order else {})
)
process.crawl(Stock)
process.start()
