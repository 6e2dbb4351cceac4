"""Asks whether many URLs answer, as politely as a crawl, and without downloading them."""

from collections.abc import AsyncIterator, Callable, Container, Iterable, Mapping
from contextlib import closing
from itertools import count
from typing import Any

from sitewalk.crawling.fleet import Want
from sitewalk.errors import SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.web.compression import decompress
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_DECODED_BYTES
from sitewalk.web.requisites import Kind
from sitewalk.web.responses import read_response
from sitewalk_scrapy.engine import Engine
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.parallel import for_each_url
from sitewalk_scrapy.request import failed_fetch, plain_response, request_for
from sitewalk_scrapy.spiders.base import GuardedSpider

Follow = Callable[[Fetch, bytes], Iterable[str]]


def ask_for(
    urls: Iterable[str],
    seed: str,
    options: CrawlOptions,
    follow: Follow,
    whole: Container[str],
    kinds: Mapping[str, Kind] | None = None,
) -> None:
    """Ask once for each URL. Any success is a FILE, and no redirect is followed.

    `seed` decides which addresses may be reached, and which host gets the credentials.
    `follow` hears each answer, with its body if the URL is in `whole`, and names more to ask for.
    `kinds` has those that a page loads, which are asked for as a browser would.
    """
    answers: dict[str, Fetch | None] = dict.fromkeys(urls)
    if answers:
        network = Network(options, seed)
        with closing(Engine(_AskingSpider)) as engine:
            engine.run(
                engine.crawler.crawl_async(
                    network=network, answers=answers, follow=follow, whole=whole, kinds=kinds or {}
                )
            )
    if None in answers.values():
        raise SitewalkError("Scrapy stopped before every URL was asked; --debug shows why.")


class _AskingSpider(GuardedSpider):
    name = "asker"
    answers: dict[str, Fetch | None]
    follow: Follow
    whole: Container[str]
    kinds: Mapping[str, Kind]

    async def start(self) -> AsyncIterator[Any]:
        progress, done = Progress("URLs checked"), count(1)

        async def ask(url: str) -> None:
            fetch, body = await self._answer(url)
            for further in self.follow(fetch, body):
                self.answers.setdefault(further)
            self.answers[url] = fetch
            progress.update(next(done), f"of {len(self.answers):,} so far")

        while waiting := [url for url, answer in self.answers.items() if answer is None]:
            await for_each_url(waiting, ask)
        return
        yield  # Scrapy wants a generator.

    async def _answer(self, url: str) -> tuple[Fetch, bytes]:
        try:
            want = Want(url, self.network.crawl, None)
            request = request_for(
                want, "asset" if url in self.whole else "status", self.kinds.get(url)
            )
            response = plain_response(url, await self.crawler.engine.download_async(request))
            if not 200 <= response.status < 300:
                return read_response(response)
            encoding = response.headers.get("content-encoding", "")
            body = response.body and decompress(response.body, encoding, MAX_DECODED_BYTES)
        except Exception as error:
            return failed_fetch(url, error), b""
        return Fetch(
            url=url,
            outcome=Outcome.FILE,
            status=response.status,
            detail=f"it answered {response.status}",
            content_type=response.headers.get("content-type", ""),
        ), body
