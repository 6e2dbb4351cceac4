"""The one place that decides whether a run may call itself complete.

It may if every way into the site was followed, or is named with its count and a remedy.
"""

from collections.abc import Collection, Iterable

from sitewalk.store.model import Stopped, StoredSite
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
    if is_many(lasting, len(pages) + len(failed)):
        return failed
    return [fetch for fetch in failed if fetch.status not in _LASTING_STATUSES]


def is_many(failed: int, asked: int) -> bool:
    return failed > max(_FEW, _USUAL_SHARE * asked)


def ending(limit: Stopped, *, needs_render: bool, missed: int) -> Stopped:
    """`limit` is what ended the walk: `complete` if it only ran out of links."""
    if limit != "complete":
        return limit
    return "needs-render" if needs_render else "unreached" if missed else "complete"


def lacks_much(site: StoredSite) -> bool:
    """Whether so much is missing that nothing can be said of the site as a whole."""
    if site.stopped != "unreached":
        return site.stopped != "complete"
    return site.is_signed_out or is_many(site.unreached, site.pages + site.unreached)
