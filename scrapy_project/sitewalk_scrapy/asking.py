"""Asks whether many URLs answer, as politely as a crawl, and without downloading them."""

from collections.abc import AsyncIterator, Iterable
from contextlib import closing
from typing import Any

from sitewalk.crawling.fleet import Want
from sitewalk.errors import SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.responses import read_response
from sitewalk_scrapy.engine import Engine
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.parallel import for_each_url
from sitewalk_scrapy.request import failed_fetch, plain_response, request_for
from sitewalk_scrapy.spiders.base import GuardedSpider


def ask_for(urls: Iterable[str], seed: str, options: CrawlOptions) -> list[Fetch]:
    """An answer for each URL, in order. Any success is a FILE, and no redirect is followed.

    `seed` decides which addresses may be reached, and which host gets the credentials.
    """
    asked = list(urls)
    answers: dict[str, Fetch] = {}
    if asked:
        network = Network(options, seed)
        with closing(Engine(_AskingSpider)) as engine:
            engine.run(engine.crawler.crawl_async(network=network, urls=asked, answers=answers))
    if len(answers) < len(set(asked)):
        raise SitewalkError("Scrapy stopped before every URL was asked; --debug shows why.")
    return [answers[url] for url in asked]


class _AskingSpider(GuardedSpider):
    name = "asker"
    urls: list[str]
    answers: dict[str, Fetch]

    async def start(self) -> AsyncIterator[Any]:
        progress = Progress("URLs checked")

        async def ask(url: str) -> None:
            self.answers[url] = await self._answer(url)
            progress.update(len(self.answers))

        await for_each_url(dict.fromkeys(self.urls), ask)
        return
        yield  # Scrapy wants a generator.

    async def _answer(self, url: str) -> Fetch:
        try:
            request = request_for(Want(url, self.network.crawl, None), "status")
            response = plain_response(url, await self.crawler.engine.download_async(request))
        except Exception as error:
            return failed_fetch(url, error)
        if not 200 <= response.status < 300:
            return read_response(response)[0]
        return Fetch(
            url=url,
            outcome=Outcome.FILE,
            status=response.status,
            detail=f"it answered {response.status}",
            content_type=response.headers.get("content-type", ""),
        )
