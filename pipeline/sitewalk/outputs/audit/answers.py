"""What each URL answered, in the crawl or just now, and what that means for a link to it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sitewalk.outputs.view import SiteView
from sitewalk.store.batches import batched
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.limits import MAX_REDIRECTS

_NEVER_REQUESTED = (Outcome.FILE, Outcome.SKIPPED, Outcome.REDIRECT)
_AT_ONCE = 50


class Route(NamedTuple):
    """A URL's redirects, as far as they are known."""

    urls: list[str]
    """The URL itself, then where each redirect leads."""
    end: Fetch | None
    """The answer of the last. It is still a redirect if they go in a loop."""


class Answers:
    """The latest answer of each URL, from the store or from this check."""

    def __init__(self, view: SiteView) -> None:
        self._view = view
        self._known: dict[str, Fetch | None] = {
            page.url: Fetch(url=page.url, outcome=Outcome.PAGE, status=200) for page in view.fetched
        }

    def recall(self, urls: Iterable[str]) -> None:
        """Read the stored answers of these URLs, and of those that they redirect to."""
        while urls := [url for url in dict.fromkeys(urls) if url not in self._known]:
            for batch in batched(urls, _AT_ONCE):
                stored = self._view.store.fetches(batch)
                for url in batch:
                    fetch = stored.get(url)
                    self._known[url] = replace(fetch, page=None) if fetch else self._decided(url)
            urls = [fetch.target for url in urls if (fetch := self._known[url]) and fetch.target]

    def hear(self, fetch: Fetch) -> None:
        """A failure to get any answer does not displace one that the server gave."""
        earlier = self._known.get(fetch.url)
        if fetch.status or not (earlier and earlier.status):
            self._known[fetch.url] = fetch

    def route(self, url: str) -> Route:
        urls = [url]
        while (fetch := self._known.get(urls[-1])) and fetch.target:
            urls.append(fetch.target)
            if fetch.target in urls[:-1] or len(urls) > MAX_REDIRECTS + 1:
                break
        return Route(urls, fetch)

    def sets_fragment(self, route: Route) -> bool:
        """A redirect's own fragment replaces that of the link."""
        return any(hop and hop.has_fragment for hop in map(self._known.get, route.urls[:-1]))

    def status_of(self, url: str) -> int | None:
        """After its redirects."""
        end = self.route(url).end
        return end.status if end else None

    def _decided(self, url: str) -> Fetch | None:
        """The store keeps no answer where there was none, as for a URL that an archive lacks."""
        decision = self._view.decisions.get(url)
        if decision is None or decision.outcome in _NEVER_REQUESTED:
            return None
        detail = decision.reason.removeprefix("No page: ")
        return Fetch(url=url, outcome=decision.outcome, detail=detail)


def verdict_on(
    end: Fetch, *, is_own: bool, is_online: bool
) -> tuple[Literal["works", "broken", "unknown"], str]:
    """Only what a visitor would meet too is broken. The second value says what happened."""
    if end.target:
        # Another site's loop is as often a test of cookies, which a browser passes.
        return "broken" if is_own else "unknown", "it redirects without end"
    if end.outcome in (Outcome.PAGE, Outcome.FILE, Outcome.SITEMAP):
        return "works", end.detail
    if end.outcome is Outcome.UNREADABLE and 200 <= end.status < 300:
        return "works", end.detail
    is_bad_redirect = end.outcome is Outcome.BROKEN and 300 < end.status < 400
    # Other errors are how servers turn robots away, or they pass.
    if end.is_gone or is_bad_redirect or end.status == 500:
        return "broken", end.detail
    if end.outcome is Outcome.UNREACHABLE and not is_own:
        is_nameless = end.detail.startswith("the name ") and is_online
        if is_nameless or end.detail.startswith("its host refused"):
            return "broken", end.detail.removesuffix(" (asking for robots.txt)")
    return "unknown", end.detail
