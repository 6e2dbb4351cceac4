"""Crawlee's ParselCrawler, keeping the same, over 8 connections. Arguments: URL OUT"""

import asyncio
import json
import sys
from pathlib import Path

from crawlee import ConcurrencySettings
from crawlee.crawlers import ParselCrawler
from crawlee.storage_clients import MemoryStorageClient

url, out = sys.argv[1:]


async def main(file):
    crawler = ParselCrawler(
        storage_client=MemoryStorageClient(),
        concurrency_settings=ConcurrencySettings(8, 8, desired_concurrency=8),
    )

    @crawler.router.default_handler
    async def keep(context):
        page = {
            "url": context.request.url,
            "title": context.selector.css("title::text").get(),
            "text": context.selector.xpath("normalize-space(//body)").get(),
            "links": context.selector.xpath("//a/@href").getall(),
        }
        print(json.dumps(page), file=file)
        await context.enqueue_links(strategy="same-origin")

    await crawler.run([url])


with Path(out).open("w") as file:
    asyncio.run(main(file))
