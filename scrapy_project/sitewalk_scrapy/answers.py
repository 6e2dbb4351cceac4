"""From Scrapy's response to the walk's answer: saved, parsed and, if need be, rendered."""

import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from scrapy.crawler import Crawler
from scrapy.http import Response as ScrapyResponse

from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Want
from sitewalk.crawling.rendering.renderer import Renderer
from sitewalk.errors import SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.web.archives.records import NO_ANSWER
from sitewalk.web.archives.writer import WarcWriter, mark_of
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.readers import Answer
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.reading import BatchReader
from sitewalk_scrapy.request import failed_fetch, plain_response, request_for


class _Unarchived(NamedTuple):
    """A response that waits for the crawl's word on it, which its record carries."""

    fetch: Fetch
    sent: Response
    is_cut: bool
    rendered: Response | None


class Answers:
    """Holds what reading needs open: the WARC, the reader processes and Chromium."""

    def __init__(self, options: CrawlOptions) -> None:
        self.warc = WarcWriter(Path(options.warc)) if options.warc else None
        self._unarchived: dict[int, _Unarchived] = {}
        self._reader = BatchReader()
        self._renderer: Renderer | None = None

    async def read(self, crawler: Crawler, want: Want, response: ScrapyResponse) -> Answer:
        plain = plain_response(want.url.partition("#")[0], response)
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        plain = replace(plain, wants_documents=want.crawl.options.documents, date=now)
        fetch, body = await self._reader.read(plain)
        fetch.url = want.url
        if fetch.page:
            fetch.page.url = want.url
        rendered = None
        if want.crawl.rendering.is_due(fetch):
            renderer = self._renderer_for(crawler)
            async with Network.of(crawler).until_halted():
                (fetch, body), rendered = await renderer.render(want.crawl, (fetch, body))
        if self.warc and plain.status != 304:
            self._unarchived[id(fetch)] = _Unarchived(
                fetch, plain, "cut" in response.flags, rendered
            )
        return fetch, body

    def archive(self, fetch: Fetch, is_answer: bool) -> None:
        if self.warc and (held := self._unarchived.pop(id(fetch), None)):
            mark = mark_of(fetch) if is_answer else NO_ANSWER
            if "#" not in fetch.url:  # What was sent for a route is another page's answer.
                self.warc.write(held.sent, is_cut=held.is_cut, mark=mark)
            if held.rendered:
                self.warc.write_rendering(held.rendered, mark)

    async def close_browser(self) -> None:
        if self._renderer:
            await self._renderer.chromium.close()

    def close(self) -> None:
        self._reader.close()
        if self.warc:
            with closing(self.warc), suppress(SitewalkError):  # None of these was stored.
                for held in list(self._unarchived.values()):
                    self.archive(held.fetch, False)

    def _renderer_for(self, crawler: Crawler) -> Renderer:
        async def download(crawl: Crawl, url: str, headers: dict[str, str]) -> Response | Fetch:
            request = request_for(Want(url, crawl, None), "asset")
            request.headers.update(headers)
            try:
                response = await crawler.engine.download_async(request)
            except Exception as error:
                return failed_fetch(url, error)
            if "cut" in response.flags and response.status < 300:
                return Fetch(url=url, outcome=Outcome.UNREADABLE, detail="it is too large")
            plain = plain_response(url, response)
            if self.warc:
                self.warc.write(plain, is_cut="cut" in response.flags)
            return plain

        agent = crawler.settings["USER_AGENT"]
        self._renderer = self._renderer or Renderer(agent, download, self._reader.read)
        return self._renderer
