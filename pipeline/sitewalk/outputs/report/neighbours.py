"""Groups what lies outside a site into the sites around it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sitewalk.outputs.audit.reach import Reach
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import looks_like_file, place

_DEEPEST = 8


@dataclass
class Neighbour:
    prefix: str
    reason: str = ""
    is_judged: bool = False
    """A rule or a fetched page put it out, and not merely its address."""
    pages: list[Decision] = field(default_factory=list)
    links: int = 0
    sources: Counter[int] = field(default_factory=Counter)
    """How many links the writers of each section have made to it."""


def neighbours_of(view: SiteView, reach: Reach, section_of: Sequence[int]) -> list[Neighbour]:
    """Those that were read first, then those that were judged, then the most linked.

    `reach` and `section_of` know the site's pages by number.
    """
    found = {
        rule.prefix: Neighbour(rule.prefix, rule.reason, is_judged=True)
        for rule in view.scope.rules()
        if not rule.include
    }
    shared = {directory for page in view.members for directory in directories(page.url)}

    def neighbour_at(url: str) -> Neighbour:
        rule, trail = view.scope.rule_for(url), directories(url)
        apart = next((directory for directory in trail if directory not in shared), trail[-1])
        prefix = rule.prefix if rule and not rule.include else apart
        return found.setdefault(prefix, Neighbour(prefix))

    for page in view.fetched:
        if not page.in_site:
            neighbour_at(page.url).pages.append(page)
    for url, sources in reach.leaving.items():
        if _is_elsewhere(view, url, shared):
            neighbour = neighbour_at(url)
            neighbour.links += len(sources)
            neighbour.sources.update(map(section_of.__getitem__, reach.cited.get(url, ())))
    for neighbour in found.values():
        if not neighbour.reason:
            _explain(neighbour, shared)
    return sorted(found.values(), key=lambda n: (not n.pages, not n.is_judged, -n.links, n.prefix))


def directories(url: str) -> list[str]:
    """`a.test/`, `a.test/x/` for `https://a.test/x/y`."""
    names = place(url).partition("?")[0].split("/")[:-1][:_DEEPEST]
    return ["/".join(names[:depth]) + "/" for depth in range(1, len(names) + 1)]


def _is_elsewhere(view: SiteView, url: str, shared: set[str]) -> bool:
    """False for the site's own files, broken links and unfetched pages."""
    decision = view.decisions.get(url)
    if decision and decision.outcome is Outcome.PAGE:
        return True
    if view.site.rules:
        is_file_on_own_host = looks_like_file(url) and directories(url)[0] in shared
        return not (view.scope.contains(url) or is_file_on_own_host)
    return place(url).partition("/")[0] + "/" not in shared


def _explain(neighbour: Neighbour, shared: set[str]) -> None:
    if neighbour.pages:
        neighbour.reason = Counter(page.reason for page in neighbour.pages).most_common(1)[0][0]
        neighbour.is_judged = True
    elif neighbour.prefix.partition("/")[0] + "/" in shared:
        neighbour.reason = "Out: it lies outside every prefix of the site; no page of it was read"
    else:
        neighbour.reason = "Out: it is on another host; no page of it was read"
