"""What the middlewares and the download handler share during one run."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Generic, TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from scrapy import Request
from scrapy.crawler import Crawler

from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Want
from sitewalk.errors import InputError
from sitewalk.options import CrawlOptions
from sitewalk.web.addresses import Zone, zone_without_lookup
from sitewalk.web.urls import hostname, try_normalize
from sitewalk_scrapy.pace import Pace
from sitewalk_scrapy.request import AbandonedError, Errand

T = TypeVar("T")


class Recent(Generic[T]):
    """Made on first use. The least recently used are forgotten, so that memory stays flat."""

    def __init__(self, most: int = 4_000) -> None:
        self._most = most
        self._values: OrderedDict[str, T] = OrderedDict()

    def get(self, key: str, make: Callable[[], T]) -> T:
        if key not in self._values:
            self._values[key] = make()
            if len(self._values) > self._most:
                self._values.popitem(last=False)
        self._values.move_to_end(key)
        return self._values[key]

    def find(self, key: str) -> T | None:
        return self._values.get(key)


class Network:
    """One run's lookups, proxies and pace for each host, and the switch that halts it."""

    def __init__(self, options: CrawlOptions, seed: str | None = None) -> None:
        self._seed = seed
        self.options = options
        self.lookups: Recent[asyncio.Future[tuple[Zone | None, list[str]]]] = Recent()
        """Each host's zone and addresses. Connections go only to these, so that a second DNS
        answer cannot slip past the guard."""
        self._paces: Recent[Pace] = Recent()
        self._proxies = _proxies(options.proxy)
        self._proxy_hosts: set[str | None] = set()
        self._waits: set[asyncio.Timeout] = set()
        self.is_halted = False

    @staticmethod
    def of(crawler: Crawler) -> "Network":
        network: Network = vars(crawler.spider)["network"]
        return network

    @cached_property
    def crawl(self) -> Crawl:
        """Stands for the seed in requests that no walk has made."""
        assert self._seed
        return Crawl(self._seed, self.options)

    def errand_of(self, request: Request) -> Errand:
        """A request from a user's middleware or pipeline is guarded as one of the seed's."""
        errand: Errand | None = request.cb_kwargs.get("errand")
        return errand or Errand(Want(request.url, self.crawl, None), "asset")

    def pace(self, host: str) -> Pace:
        return self._paces.get(host, lambda: Pace(self.options.delay, self.options.concurrency))

    def proxy_for(self, request: Request, *, uses_environment: bool = True) -> str | None:
        proxy = self._proxies.get(request.url.partition(":")[0])
        if "proxy" in request.meta:
            proxy = request.meta["proxy"]
        elif proxy and not self.options.proxy:
            host = hostname(request.url)
            is_direct = zone_without_lookup(host) is Zone.LOOPBACK or proxy_bypass(host)
            proxy = proxy if uses_environment and not is_direct else None
        if proxy:
            self._proxy_hosts.add(urlsplit(proxy).hostname)
        return proxy

    def is_proxy(self, host: str) -> bool:
        return host in self._proxy_hosts

    @asynccontextmanager
    async def until_halted(self, seconds: float | None = None) -> AsyncIterator[None]:
        """Wraps every wait, so that Ctrl-C does not have to sit out a slow server."""
        if self.is_halted:
            raise AbandonedError
        try:
            async with asyncio.timeout(seconds) as wait:
                self._waits.add(wait)
                yield
        except TimeoutError:
            if wait.expired() and self.is_halted:
                raise AbandonedError from None
            raise
        finally:
            self._waits.discard(wait)

    def halt(self) -> None:
        if not self.is_halted:
            self.is_halted = True
            for wait in self._waits:
                if not wait.expired():
                    wait.reschedule(0)


def _proxies(given: str | None) -> dict[str, str]:
    named = dict.fromkeys(("http", "https"), given) if given else getproxies()
    proxies = {
        scheme: url if "://" in url else f"http://{url}"
        for scheme, url in named.items()
        if scheme in ("http", "https")
    }
    if not all(map(try_normalize, proxies.values())):
        raise InputError(
            "The proxy is not an http or https URL.\nWrite it like http://proxy.example:3128"
        )
    return proxies
