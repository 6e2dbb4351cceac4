"""Obeys robots.txt and Crawl-delay. Rules that cannot be read forbid everything (RFC 9309)."""

import asyncio
import logging
import math
import time
from dataclasses import dataclass
from typing import NamedTuple, Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Headers, Response

from sitewalk.crawling.fleet import Want
from sitewalk.progress import in_words
from sitewalk.web.compression import decompress
from sitewalk.web.fetch import Outcome
from sitewalk.web.limits import (
    MAX_DECODED_BYTES,
    MAX_PAUSE_SECONDS,
    MAX_ROBOTS_BYTES,
    UnreadableError,
)
from sitewalk.web.responses import read_response
from sitewalk.web.robots import read_robots
from sitewalk.web.urls import origin
from sitewalk_scrapy.network import Network, Recent
from sitewalk_scrapy.request import NoResponseError, download_following, plain_response

logger = logging.getLogger("sitewalk.robots")

RULES_SECONDS = 24 * 3600
FAILURE_SECONDS = 600
_SLOW_SECONDS = 2


class _Rules(NamedTuple):
    parsed: Protego | None = None
    sent: Response | None = None
    refusal: tuple[Outcome, str] | None = None

    @property
    def is_unknown(self) -> bool:
        return self.refusal is not None and self.parsed is None


@dataclass
class _Cached:
    loading: asyncio.Future[_Rules] | None = None
    expires: float = -math.inf


class Robots:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._network = Network.of(crawler)
        self._cache: Recent[_Cached] = Recent(1_000)
        settings = crawler.settings
        in_headers = Headers(settings.getdict("DEFAULT_REQUEST_HEADERS")).to_unicode_dict()
        self._agent = str(
            settings["ROBOTSTXT_USER_AGENT"] or in_headers.get("User-Agent", settings["USER_AGENT"])
        )

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> Response | None:
        want, purpose = self._network.errand_of(request)
        if purpose == "rules":
            return None
        url = origin(request.url + "/") + "/robots.txt"
        if request.url == url and "errand" not in request.cb_kwargs:
            return None  # Ours, rebuilt by another middleware. It must not wait for itself.
        cached = self._cache.get(url, _Cached)
        if cached.loading is None or time.time() > cached.expires:
            earlier = cached.loading.result() if cached.loading else None
            cached.expires = math.inf
            cached.loading = asyncio.ensure_future(self._renew(cached, earlier, url, want))
        loading = cached.loading
        rules = loading.result() if loading.done() else await asyncio.shield(loading)
        if rules.refusal:
            raise NoResponseError(*rules.refusal)
        if request.url == url:  # The walk wants its Sitemap lines; one request serves both.
            if rules.sent is None:
                raise NoResponseError(Outcome.BROKEN, "its redirects lead nowhere")
            return rules.sent.replace(url=url)
        if rules.parsed and not rules.parsed.can_fetch(request.url, "*"):
            raise NoResponseError(Outcome.FORBIDDEN, "robots.txt forbids it")
        return None

    async def _renew(self, cached: _Cached, earlier: _Rules | None, url: str, want: Want) -> _Rules:
        """While a robots.txt cannot be had, the last one that could still holds."""
        rules = await self._load(url, want)
        cached.expires = time.time() + (FAILURE_SECONDS if rules.is_unknown else RULES_SECONDS)
        if rules.is_unknown and earlier and not earlier.is_unknown:
            return earlier
        delay = rules.parsed.crawl_delay("*") if rules.parsed else None
        if delay and delay > MAX_PAUSE_SECONDS:
            cause = (
                f"asks for {delay:g} s between requests, and the limit is {MAX_PAUSE_SECONDS:g} s"
            )
            want.crawl.warn(f"{url} {cause}, so its host was not crawled.")
            return rules._replace(refusal=(Outcome.FORBIDDEN, f"robots.txt {cause}"))
        if delay and delay >= _SLOW_SECONDS and want.crawl.past and want.crawl.past.is_whole:
            logger.warning(
                "%s asks for %g s between requests, so every 100 pages will take about %s.",
                *(url, delay, in_words(100 * delay)),
            )
        self._network.pace(url.split("/")[2]).crawl_delay = delay or 0
        return rules

    async def _load(self, url: str, want: Want) -> _Rules:
        try:
            response = await download_following(self._crawler, url, want, "rules")
            if response is None or response.status in set(range(300, 500)) - {408, 429}:
                return _Rules(sent=response and response.replace(request=None))
            plain = plain_response(url, response)
            if response.status >= 300:
                is_wall = read_response(plain)[0].outcome is Outcome.BLOCKED
                return _unknown(f"answered {response.status}", is_wall=is_wall)
            encoding = plain.headers.get("content-encoding", "")
            text = decompress(response.body, encoding, MAX_DECODED_BYTES)
        except UnreadableError as error:
            return _unknown(f"cannot be read ({error})")
        except NoResponseError as error:
            return _Rules(refusal=(error.outcome, f"{error.detail} (asking for robots.txt)"))
        except Exception as error:  # From a user's middleware.
            return _unknown(f"failed with {type(error).__name__}")
        if len(text) > MAX_ROBOTS_BYTES:
            want.crawl.warn(f"Only the first {MAX_ROBOTS_BYTES // 1024} KiB of {url} were read.")
        return _Rules(read_robots(text, self._agent), response.replace(request=None))


def _unknown(cause: str, *, is_wall: bool = False) -> _Rules:
    outcome = Outcome.BLOCKED if is_wall else Outcome.UNREACHABLE
    return _Rules(refusal=(outcome, f"its robots.txt {cause}, so its rules are unknown"))
