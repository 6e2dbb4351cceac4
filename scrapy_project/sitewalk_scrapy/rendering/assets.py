"""The scripts and data that a page asks for, fetched as politely as the page itself."""

import asyncio

from scrapy.crawler import Crawler

from sitewalk.crawling.fleet import Want
from sitewalk.web.archives.writer import WarcWriter
from sitewalk.web.compression import decompress
from sitewalk.web.fetch import Response
from sitewalk.web.limits import MAX_BODY_BYTES, UnreadableError
from sitewalk_scrapy.network import Recent
from sitewalk_scrapy.request import NoResponseError, download_following, plain_response


class Assets:
    def __init__(self, crawler: Crawler, warc: WarcWriter | None) -> None:
        self._warc = warc
        self._crawler = crawler
        self._loads: Recent[asyncio.Future[Response | None]] = Recent(100)

    async def get(self, url: str, page: Want) -> Response | None:
        """Decompressed, or None if it cannot be had. Pages that share a script fetch it once."""
        load = self._loads.get(url, lambda: asyncio.ensure_future(self._load(url, page)))
        return await asyncio.shield(load)

    async def _load(self, url: str, page: Want) -> Response | None:
        try:
            response = await download_following(self._crawler, url, page, "asset")
            if response is None:
                return None
            plain = plain_response(url, response)
            if self._warc:
                self._warc.write(plain, is_cut="cut" in response.flags)
            body = decompress(plain.body, plain.headers.get("content-encoding", ""), MAX_BODY_BYTES)
        except (NoResponseError, UnreadableError):
            return None
        kept = {k: v for k, v in plain.headers.items() if k.startswith(("content-type", "access-"))}
        return Response(url, plain.status, kept, body)
