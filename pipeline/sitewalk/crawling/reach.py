"""Which of a site's URLs a crawl did not reach, so that it may not call itself complete."""

from collections.abc import Collection, Iterable

from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.urls import place

_LASTING_STATUSES = frozenset({401, 402, 403, 451, 500, 501})
_FEW = 2
_USUAL_SHARE = 0.2


def unreached(failures: Iterable[Fetch], pages: Collection[str]) -> list[Fetch]:
    """Any site has a few pages that are private or crash. Many are a ban or an outage."""
    failed = [f for f in failures if f.outcome in (Outcome.UNREACHABLE, Outcome.BLOCKED)]
    reached = {place(url) for url in pages} if failed else set()  # Perhaps by the other scheme.
    failed = [fetch for fetch in failed if place(fetch.url) not in reached]
    lasting = sum(fetch.status in _LASTING_STATUSES for fetch in failed)
    if lasting > max(_FEW, _USUAL_SHARE * (len(pages) + len(failed))):
        return failed
    return [fetch for fetch in failed if fetch.status not in _LASTING_STATUSES]
