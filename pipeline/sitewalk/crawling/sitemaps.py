"""Which sitemaps a crawl reads, and the pages that they list."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.urls import origin

MAX_SITEMAPS = 200

Ask = Callable[[str], Generator[None, None, Fetch]]
"""Waits for the answer at the end of a URL's redirects."""


class Listed(NamedTuple):
    urls: list[str]
    warnings: list[str]


def read_sitemaps(home: str, ask: Ask, max_pages: int) -> Generator[None, None, Listed]:
    listed = Listed([], [])
    named = (yield from ask(origin(home) + "/robots.txt")).sitemaps
    usual = origin(home) + "/sitemap.xml"
    queue = list(named or [usual])
    for url in queue:
        fetch = yield from ask(url)
        if fetch.outcome is not Outcome.SITEMAP and (named or url != usual):
            is_other = fetch.outcome in (Outcome.FILE, Outcome.PAGE)
            cause = "it lists no URL" if is_other else fetch.detail
            listed.warnings.append(f"The sitemap {url} was not used: {cause}.")
        listed.urls.extend(fetch.listed)
        queue += [u for u in fetch.sitemaps if u not in queue][: MAX_SITEMAPS - len(queue)]
        if len(listed.urls) >= 20 * max_pages + 50_000:
            break
    return listed
