"""Which sitemaps a crawl reads, and the pages that they list."""

from collections import deque
from collections.abc import Callable, Collection, Generator, Sequence
from typing import NamedTuple

from sitewalk.web.addresses import Zone, zone_without_lookup
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_SITEMAPS
from sitewalk.web.urls import hostname, origin, place

_MOST_NAMED = 5

Ask = Callable[[str], Generator[None, None, Fetch]]
"""Waits for the answer at the end of a URL's redirects."""


class Listed(NamedTuple):
    urls: list[str]
    warnings: list[str]


def read_sitemaps(
    home: str, hosts: Collection[str], ask: Ask, max_pages: int, declared: Sequence[str] = ()
) -> Generator[None, None, Listed]:
    """`declared` are the site's own, which come before those of its host.

    A sitemap often names the machine that built it. If it names none of the site's `hosts`, its
    paths are tried on home's.
    """

    def is_foreign(url: str) -> bool:
        return place(url).partition("/")[0] not in {*hosts, place(origin(home))}

    def at_home(url: str) -> str:
        return origin(home) + url.removeprefix(origin(url))

    named = (yield from ask(origin(home) + "/robots.txt")).sitemaps
    guess = origin(home) + "/sitemap.xml"
    queue = deque(dict.fromkeys([*declared, *(named or [guess])]))
    met, most_urls = set(queue), 20 * max_pages + 50_000
    urls: list[str] = []
    unused: list[str] = []
    while queue and len(met) - len(queue) < MAX_SITEMAPS and len(urls) < most_urls:
        url = queue.popleft()
        is_local = zone_without_lookup(hostname(url)) not in (None, Zone.PUBLIC)
        places = [url, at_home(url)][:: -1 if is_local else 1] if is_foreign(url) else [url]
        for where in places:
            if (fetch := (yield from ask(where))).outcome is Outcome.SITEMAP:
                break
        is_guess = url == guess and url not in (*named, *declared)
        is_there = fetch.outcome in (Outcome.FILE, Outcome.UNREADABLE, Outcome.UNREACHABLE) or (
            fetch.outcome is Outcome.BLOCKED and fetch.status not in (401, 403)
        )
        if fetch.outcome is not Outcome.SITEMAP and (is_there or not is_guess):
            is_other = fetch.outcome in (Outcome.FILE, Outcome.PAGE)
            cause = "it lists no URL" if is_other else fetch.detail
            unused.append(f"The sitemap {url} was not used: {cause}.")
        if fetch.listed and not is_foreign(where) and all(map(is_foreign, fetch.listed)):
            unused.append(
                f"The sitemap {where} lists {origin(fetch.listed[0])}, "
                f"so its paths were tried on {origin(home)}."
            )
            urls += map(at_home, fetch.listed)
        else:
            urls += fetch.listed
        queue.extend(further for further in fetch.sitemaps if further not in met)
        met.update(fetch.sitemaps)

    warnings = unused[:_MOST_NAMED]
    if len(unused) > _MOST_NAMED:
        warnings.append(f"Further sitemaps that were not used: {len(unused) - _MOST_NAMED:,}.")
    if queue:
        cause = f"the limit is {MAX_SITEMAPS:,} sitemaps"
        if len(urls) >= most_urls:
            cause = f"the others list {len(urls):,} URLs already. A higher --max-pages reads more"
        warnings.append(f"Sitemaps not read: {len(queue):,}, from {queue[0]} on, because {cause}.")
    return Listed(urls, warnings)
