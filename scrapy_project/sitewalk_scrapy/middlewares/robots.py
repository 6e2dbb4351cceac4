"""robots.txt as RFC 9309 has it, and Crawl-delay. Rules that cannot be read forbid everything."""

import asyncio
from typing import NamedTuple, Self

from protego import Protego
from scrapy.crawler import Crawler
from scrapy.http import Response

from sitewalk.web.compression import decompress
from sitewalk.web.fetch import Outcome
from sitewalk.web.limits import (
    MAX_DECODED_BYTES,
    MAX_PAUSE_SECONDS,
    MAX_ROBOTS_BYTES,
    UnreadableError,
)
from sitewalk.web.responses import read_response
from sitewalk.web.urls import origin
from sitewalk_scrapy.network import Network, Recent
from sitewalk_scrapy.request import (
    NoResponseError,
    WalkRequest,
    download_following,
    header,
    plain_response,
)

AGENT = "sitewalk"


class _Rules(NamedTuple):
    parsed: Protego | None = None
    text: bytes | None = None
    refusal: tuple[Outcome, str] | None = None


class Robots:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._network = Network.of(crawler)
        self._rules: Recent[asyncio.Future[_Rules]] = Recent(1_000)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: WalkRequest) -> Response | None:
        if request.purpose == "rules":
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
            response = await download_following(self._crawler, url, asker.want, "rules")
            if response is None or response.status in set(range(300, 500)) - {408, 429}:
                return _Rules()
            if response.status >= 300:
                is_wall = read_response(plain_response(url, response))[0].outcome is Outcome.BLOCKED
                return _unknown(f"answered {response.status}", is_wall=is_wall)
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


def _unknown(cause: str, *, is_wall: bool = False) -> _Rules:
    outcome = Outcome.BLOCKED if is_wall else Outcome.UNREACHABLE
    return _Rules(refusal=(outcome, f"its robots.txt {cause}, so its rules are unknown"))
