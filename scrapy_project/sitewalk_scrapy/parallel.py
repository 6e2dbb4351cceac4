"""Many requests beside the walk, a bounded number at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from itertools import chain, zip_longest

_AT_ONCE = 32


async def for_each_url(urls: Iterable[str], work: Callable[[str], Awaitable[None]]) -> None:
    """Hosts take turns, so that the pace of one does not hold up the others."""
    by_host: dict[str, list[str]] = {}
    for url in urls:
        by_host.setdefault(url.partition("://")[2].partition("/")[0], []).append(url)
    waiting = filter(None, chain.from_iterable(zip_longest(*by_host.values())))

    async def worker() -> None:
        for url in waiting:
            await work(url)

    await asyncio.gather(*(worker() for _ in range(_AT_ONCE)))
