"""From Scrapy's response to the walk's answer: saved, parsed and, if asked, rendered."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from scrapy.crawler import Crawler
from scrapy.http import Response as ScrapyResponse

from sitewalk.crawling.fleet import Want
from sitewalk.errors import SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.web.archives.records import NO_ANSWER
from sitewalk.web.archives.writer import WarcWriter, mark_of
from sitewalk.web.compression import unpack
from sitewalk.web.fetch import Fetch, Response
from sitewalk.web.readers import Answer
from sitewalk_scrapy.reading import BatchReader
from sitewalk_scrapy.request import plain_response

if TYPE_CHECKING:
    from sitewalk_scrapy.rendering.renderer import Renderer

_NOT_RENDERED = (
    "Some pages crashed or outlasted twice --timeout in Chromium, and are read as served."
)


class _Unarchived(NamedTuple):
    """A response that waits for the crawl's word on it, which its record carries."""

    fetch: Fetch
    sent: Response
    is_cut: bool
    rendered: Response | None


class Answers:
    """Holds what reading needs open: the WARC, the reader processes and Chromium."""

    def __init__(self, options: CrawlOptions) -> None:
        self._wants_rendering = options.render
        self.warc = WarcWriter(Path(options.warc)) if options.warc else None
        self._requisites_warc = self.warc if options.requisites else None
        self._unarchived: dict[int, _Unarchived] = {}
        self._reader = BatchReader()
        self._renderer: asyncio.Future[Renderer | None] = asyncio.Future()

    @asynccontextmanager
    async def browsing(self, crawler: Crawler) -> AsyncIterator[None]:
        """Keeps Chromium open meanwhile, if pages are to be rendered."""
        try:
            if self._wants_rendering:
                from sitewalk_scrapy.rendering.browser import chromium
                from sitewalk_scrapy.rendering.renderer import Renderer

                async with chromium(crawler.settings["USER_AGENT"]) as browser:
                    self._renderer.set_result(Renderer(crawler, browser, self._requisites_warc))
                    yield
            else:
                self._renderer.set_result(None)
                yield
        finally:
            if not self._renderer.done():
                self._renderer.set_result(None)

    async def read(self, want: Want, response: ScrapyResponse) -> Answer:
        plain = plain_response(want.url.partition("#")[0], response)
        plain = replace(plain, wants_documents=want.crawl.options.documents)
        rendered = None
        fetch, body = await self._reader.read(plain)
        renderer = await self._renderer
        if renderer and fetch.page and not fetch.page.is_document:
            rendering = await renderer.render(want, unpack(body), fetch.content_type)
            if rendering is None:
                want.crawl.warn(_NOT_RENDERED)
            else:
                fetch, body = await self._reader.read(rendering.response)
                fetch.is_rendered = True
            if rendering and fetch.page:
                fetch.page.links |= rendering.routes
                if rendering.routes and fetch.page.wall == "app-shell":
                    fetch.page.wall = None
                rendered = rendering.response if "#" not in want.url else None
        fetch.url = want.url
        if fetch.page:
            fetch.page.url = want.url
        if self.warc and plain.status != 304:
            self._unarchived[id(fetch)] = _Unarchived(
                fetch, plain, "cut" in response.flags, rendered
            )
        return fetch, body

    def archive(self, fetch: Fetch, is_answer: bool) -> None:
        if self.warc and (held := self._unarchived.pop(id(fetch), None)):
            mark = mark_of(fetch) if is_answer else NO_ANSWER
            self.warc.write(held.sent, is_cut=held.is_cut, mark=mark)
            if held.rendered:
                self.warc.write_rendering(held.rendered, mark)

    def close(self) -> None:
        self._reader.close()
        if self.warc:
            with closing(self.warc), suppress(SitewalkError):  # None of these was stored.
                for held in list(self._unarchived.values()):
                    self.archive(held.fetch, False)
