"""robots.txt as RFC 9309 has it, and Crawl-delay. Rules that cannot be read forbid everything."""

import asyncio
from typing import NamedTuple, Self

from protego import Protego
from scrapy.crawler import Crawler
from scrapy.http import Response

from sitewalk.crawling.fleet import Want
from sitewalk.web.compression import decompress
from sitewalk.web.fetch import Outcome
from sitewalk.web.limits import (
    MAX_DECODED_BYTES,
    MAX_PAUSE_SECONDS,
    MAX_ROBOTS_BYTES,
    UnreadableError,
)
from sitewalk.web.responses import REDIRECT_STATUSES
from sitewalk.web.urls import origin, try_normalize
from sitewalk_scrapy.network import Network, PerHost
from sitewalk_scrapy.request import NoResponseError, WalkRequest, header

AGENT = "sitewalk"
_MAX_REDIRECTS = 5


class _Rules(NamedTuple):
    parsed: Protego | None = None
    text: bytes | None = None
    refusal: tuple[Outcome, str] | None = None


class Robots:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._network = Network.of(crawler)
        self._rules: PerHost[asyncio.Future[_Rules]] = PerHost(1_000)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: WalkRequest) -> Response | None:
        if request.is_for_rules:
            return None
        url = origin(request.url) + "/robots.txt"
        loading = self._rules.get(url, lambda: asyncio.ensure_future(self._load(url, request)))
        rules = loading.result() if loading.done() else await asyncio.shield(loading)
        if rules.refusal:
            raise NoResponseError(*rules.refusal)
        if request.url == url:  # The walk wants its Sitemap lines; one request serves both.
            status = 404 if rules.text is None else 200
            return Response(url, status, {"Content-Type": "text/plain"}, rules.text or b"")
        if rules.parsed and not rules.parsed.can_fetch(request.url, AGENT):
            raise NoResponseError(Outcome.FORBIDDEN, "robots.txt forbids it")
        return None

    async def _load(self, url: str, asker: WalkRequest) -> _Rules:
        try:
            response = await self._download(url, asker.want)
            if response is None or response.status in set(range(300, 500)) - {408, 429}:
                return _Rules()
            if response.status >= 300:
                return _unknown(f"answered {response.status}")
            encoding = header(response, "Content-Encoding")
            text = decompress(response.body, encoding, MAX_DECODED_BYTES)[:MAX_ROBOTS_BYTES]
        except UnreadableError as error:
            return _unknown(f"cannot be read ({error})")
        except NoResponseError as error:
            return _Rules(refusal=(error.outcome, f"{error.detail} (asking for robots.txt)"))
        is_wide = text.startswith((b"\xff\xfe", b"\xfe\xff"))
        parsed = Protego.parse(text.decode("utf-16" if is_wide else "utf-8-sig", "replace"))
        delay = parsed.crawl_delay(AGENT) or 0
        if delay > MAX_PAUSE_SECONDS:
            cause = f"robots.txt asks for {delay:g} s between requests, and the limit is"
            return _Rules(refusal=(Outcome.FORBIDDEN, f"{cause} {MAX_PAUSE_SECONDS:g} s"))
        self._network.pace(asker.host).crawl_delay = delay
        return _Rules(parsed, text)

    async def _download(self, url: str, want: Want) -> Response | None:
        """None if redirects lead nowhere that we may go, which counts as no robots.txt."""
        for hop in range(_MAX_REDIRECTS + 1):
            request = WalkRequest(want._replace(url=url, stored=None), is_for_rules=True)
            try:
                response = await self._crawler.engine.download_async(request)
            except NoResponseError as error:
                if hop and error.outcome is Outcome.FORBIDDEN:
                    return None
                raise
            target = try_normalize(header(response, "Location"), url)
            if response.status not in REDIRECT_STATUSES or not target:
                return response
            url = target
        return None


def _unknown(cause: str) -> _Rules:
    return _Rules(
        refusal=(Outcome.UNREACHABLE, f"its robots.txt {cause}, so its rules are unknown")
    )
