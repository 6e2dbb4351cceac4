"""Groups what lies outside a site into the sites around it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sitewalk.outputs.report.sections import directories
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import looks_like_file, place


@dataclass
class Neighbour:
    prefix: str
    reason: str = ""
    is_judged: bool = False
    """A rule or a fetched page put it out, and not merely its address."""
    pages: list[Decision] = field(default_factory=list)
    sources: Counter[int] = field(default_factory=Counter)
    """How many links each section of the site has to it."""

    @property
    def links(self) -> int:
        return self.sources.total()


def neighbours_of(
    view: SiteView, leaving: Mapping[str, Sequence[int]], section_of: Sequence[int]
) -> list[Neighbour]:
    """Those that were read first, then those that were judged, then the most linked.

    `leaving` and `section_of` know the site's pages by number.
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
    for url, sources in leaving.items():
        if _is_elsewhere(view, url, shared):
            neighbour_at(url).sources.update(map(section_of.__getitem__, sources))
    for neighbour in found.values():
        if not neighbour.reason:
            _explain(neighbour, shared)
    return sorted(found.values(), key=lambda n: (not n.pages, not n.is_judged, -n.links, n.prefix))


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
