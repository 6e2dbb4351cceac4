"""--requisites: once a crawl has found its site, saves what the site's pages need to be shown.

The pages are read back from the WARC, so a run that was stopped is finished by the next.
"""

import asyncio
import time
from collections.abc import Iterable
from weakref import WeakSet

from scrapy.crawler import Crawler

from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Want
from sitewalk.web.archives import Archive
from sitewalk.web.archives.writer import WarcWriter
from sitewalk.web.compression import decompress
from sitewalk.web.encoding import decode_html
from sitewalk.web.fetch import Response
from sitewalk.web.limits import (
    MAX_BODY_BYTES,
    MAX_DECODED_BYTES,
    MAX_REDIRECTS,
    MAX_REQUISITES,
    MB,
    UnreadableError,
)
from sitewalk.web.requisites import (
    Kind,
    Requisites,
    requisites_of_page,
    requisites_of_script,
    requisites_of_stylesheet,
)
from sitewalk.web.responses import REDIRECT_STATUSES
from sitewalk.web.urls import join, try_normalize
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.parallel import for_each_url
from sitewalk_scrapy.request import failed_fetch, plain_response, request_for

_MOST_NAMED = 5


class RequisiteSaver:
    """Starts the saving for each crawl that has finished."""

    def __init__(self, network: Network, warc: WarcWriter | None) -> None:
        self._network = network
        self._warc = warc if network.options.requisites else None
        self._started: WeakSet[Crawl] = WeakSet()
        self._tasks: list[asyncio.Task[None]] = []
        self._deadline = time.monotonic() + (network.options.max_time or float("inf"))

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def advance(self, crawler: Crawler, finished: Iterable[Crawl]) -> None:
        """Raises whatever has ended a saving, such as a full disk."""
        if not self._warc:
            return
        for crawl in finished:
            if crawl not in self._started:
                self._started.add(crawl)
                saving = _Saving(crawler, crawl, self._warc, self._deadline)
                self._tasks.append(asyncio.create_task(saving.run()))
        for task in [task for task in self._tasks if task.done()]:
            self._tasks.remove(task)
            task.result()


class _Saving:
    """Saves the requisites of one finished crawl."""

    def __init__(self, crawler: Crawler, crawl: Crawl, warc: WarcWriter, deadline: float) -> None:
        self._crawler, self._crawl, self._warc, self._deadline = crawler, crawl, warc, deadline
        self._network = Network.of(crawler)
        self._met: Requisites = {}
        self._next: Requisites = {}
        self._failures: dict[str, str] = {}

    @property
    def _is_stopped(self) -> bool:
        return self._network.is_halted or time.monotonic() > self._deadline

    async def run(self) -> None:
        finding = self._crawl.finding()
        if finding is None:
            return
        with Archive([self._warc.path]) as archive:
            for decision in finding.decisions:
                if decision.in_site and not self._is_stopped:
                    self._note_page(archive.whole_response(decision.url.partition("#")[0]))
                    await asyncio.sleep(0)
            for _ in range(MAX_REDIRECTS):
                urls, self._next = self._next, {}
                await for_each_url(urls, lambda url: self._save(url, archive))
        for url in self._next:
            self._failures[url] = f"it lies behind more than {MAX_REDIRECTS} imports or redirects"
        self._warn()

    async def _save(self, url: str, archive: Archive) -> None:
        if self._is_stopped:
            return
        response = None if self._crawl.options.refresh else archive.whole_response(url)
        is_held = response and (response.status < 400 or response.status in (404, 410))
        if not (response and is_held) or self._is_a_page_instead(response):
            response = await self._download(url)
        if response is None:
            return
        location = response.headers.get("location", "")
        if response.status in REDIRECT_STATUSES and try_normalize(location, url):
            self._note({join(url, location): self._met[url]})
        elif response.status >= 300:
            self._failures[url] = f"it answered {response.status}"
        elif self._is_a_page_instead(response):
            self._failures[url] = "it answered with a page in its place"
        else:
            self._note_file(response, self._met[url])

    def _is_a_page_instead(self, response: Response) -> bool:
        is_page = response.headers.get("content-type", "").startswith("text/html")
        if not is_page or response.status != 200 or self._met[response.url] == "media":
            return False
        return self._body(response).lstrip().startswith(b"<")

    async def _download(self, url: str) -> Response | None:
        try:
            request = request_for(Want(url, self._crawl, None), "asset", self._met[url])
            received = await self._crawler.engine.download_async(request)
        except Exception as error:
            if not self._is_stopped:
                self._failures[url] = failed_fetch(url, error).detail
            return None
        if "cut" in received.flags and received.status < 300:
            self._failures[url] = f"it is larger than {MAX_BODY_BYTES // MB} MB"
            return None
        response = plain_response(url, received)
        self._warc.write(response)
        return response

    def _note_page(self, response: Response | None) -> None:
        if response and "html" in (kind := response.headers.get("content-type", "html")).lower():
            markup = decode_html(self._body(response), kind)
            self._note(requisites_of_page(response.url, markup, named_in_scripts=True))

    def _note_file(self, response: Response, kind: Kind) -> None:
        if kind == "stylesheet":
            self._note(requisites_of_stylesheet(response.url, self._body(response)))
        elif kind == "script":
            self._note(requisites_of_script(response.url, self._body(response)))

    def _body(self, response: Response) -> bytes:
        encoding = response.headers.get("content-encoding", "")
        try:
            return decompress(response.body, encoding, MAX_DECODED_BYTES)
        except UnreadableError as error:
            self._failures[response.url] = f"what it needs is unknown, because {error}"
            return b""

    def _note(self, found: Requisites) -> None:
        for url, kind in found.items():
            if url not in self._met and len(self._met) >= MAX_REQUISITES:
                self._failures[url] = f"the limit is {MAX_REQUISITES:,} requisites a site"
            elif url not in self._met:
                self._met[url] = self._next[url] = kind

    def _warn(self) -> None:
        for url in sorted(self._failures)[:_MOST_NAMED]:
            self._crawl.warn(f"The archive lacks the requisite {url}: {self._failures[url]}.")
        if (more := len(self._failures) - _MOST_NAMED) > 0:
            self._crawl.warn(f"Further requisites that the archive lacks: {more:,}.")
        if self._is_stopped:
            self._crawl.warn("Stopped before all requisites were saved. The same command goes on.")
            self._crawl.stopped = "interrupted" if self._network.is_halted else "max-time"
