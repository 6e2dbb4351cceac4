"""Which sitemaps a crawl reads, and the pages that they list."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_SITEMAPS
from sitewalk.web.urls import origin

_MOST_NAMED = 5

Ask = Callable[[str], Generator[None, None, Fetch]]
"""Waits for the answer at the end of a URL's redirects."""


class Listed(NamedTuple):
    urls: list[str]
    warnings: list[str]


def read_sitemaps(
    home: str, ask: Ask, max_pages: int, declared: Sequence[str] = ()
) -> Generator[None, None, Listed]:
    """`declared` are the site's own, which come before those of its host."""
    named = (yield from ask(origin(home) + "/robots.txt")).sitemaps
    guess = origin(home) + "/sitemap.xml"
    queue = deque(dict.fromkeys([*declared, *(named or [guess])]))
    met, most_urls = set(queue), 20 * max_pages + 50_000
    urls: list[str] = []
    unused: list[str] = []
    while queue and len(met) - len(queue) < MAX_SITEMAPS and len(urls) < most_urls:
        url = queue.popleft()
        fetch = yield from ask(url)
        is_guess = url == guess and url not in (*named, *declared)
        is_there = fetch.outcome in (Outcome.FILE, Outcome.UNREADABLE)
        if fetch.outcome is not Outcome.SITEMAP and (is_there or not is_guess):
            is_other = fetch.outcome in (Outcome.FILE, Outcome.PAGE)
            cause = "it lists no URL" if is_other else fetch.detail
            unused.append(f"The sitemap {url} was not used: {cause}.")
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
