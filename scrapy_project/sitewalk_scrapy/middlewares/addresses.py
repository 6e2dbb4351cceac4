"""Keeps a crawl that began in public away from private addresses, and a loopback one at home."""

import asyncio
import socket

from scrapy import Request

from sitewalk.web.addresses import Zone, may_reach, outermost, zone_without_lookup
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import hostname
from sitewalk_scrapy.middlewares.base import Middleware
from sitewalk_scrapy.request import NoResponseError


class AddressGuard(Middleware):
    async def process_request(self, request: Request) -> None:
        host = hostname(request.url + "/")
        seed = hostname(self.network.errand_of(request).want.crawl.seed)
        is_guarded = host != seed and not self.network.options.any_address
        # Behind a proxy a name may have no address here; the proxy is taken to be on the web.
        home = await self._zone(seed) or Zone.PUBLIC
        if is_guarded and home is Zone.LOOPBACK and zone_without_lookup(host) is not Zone.LOOPBACK:
            raise _refusal("the crawl began on loopback, and stays there")
        zone = await self._zone(host)
        if zone is None and not self.network.proxy_for(request):
            raise NoResponseError(Outcome.UNREACHABLE, f"the name {host} was not found")
        if is_guarded and not may_reach(home, zone or Zone.PUBLIC):
            raise _refusal(f"its address is {zone}, and the crawl began at a {home} one")

    async def _zone(self, host: str) -> Zone | None:
        lookup = self.network.lookups.get(host, lambda: asyncio.ensure_future(_look_up(host)))
        if not lookup.done():
            async with self.network.until_halted():
                await asyncio.shield(lookup)
        return lookup.result()[0]


async def _look_up(host: str) -> tuple[Zone | None, list[str]]:
    if zone := zone_without_lookup(host):
        return zone, ["127.0.0.1", "::1"] if host.endswith("localhost") else [host.strip("[]")]
    for _ in range(2):
        try:
            found = await asyncio.get_running_loop().getaddrinfo(host, 0, type=socket.SOCK_STREAM)
            return outermost(list(dict.fromkeys(str(entry[4][0]) for entry in found)))
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != socket.EAI_AGAIN:
                break
    return None, []


def _refusal(cause: str) -> NoResponseError:
    return NoResponseError(Outcome.FORBIDDEN, f"{cause} (--any-address allows it)")
