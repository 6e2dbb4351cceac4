"""What a site's owner would want to mend, and what the crawl had to leave."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from sitewalk.outputs.audit.auditor import audit
from sitewalk.outputs.audit.kept import last_check
from sitewalk.outputs.audit.problem import CHAIN, LOST, ORPHAN, Audit, Problem, grouped
from sitewalk.outputs.audit.reach import Reach
from sitewalk.outputs.audit.urgency import importance, is_on_tools_only
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome

_UNREAD = {
    Outcome.UNREADABLE: "Past a limit, or damaged",
    Outcome.UNREACHABLE: "Could not be reached",
    Outcome.BLOCKED: "Refused by the server",
    Outcome.FORBIDDEN: "Not allowed to be requested",
    Outcome.NOT_ARCHIVED: "Not in the archive",
}


class Health(NamedTuple):
    """An audit's problems and the crawl's gaps, grouped as the report lists them."""

    audit: Audit
    checked_at: datetime | None
    """None if it is only what the crawl knows."""
    broken: list[list[Problem]]
    by_page: list[tuple[Decision, list[Problem]]]
    """The same, under each page that holds them. Those of the template are in `everywhere`."""
    everywhere: list[Problem]
    lost: list[Problem]
    minor: list[list[Problem]]
    """What is broken only on the software's own pages, or only for old browsers."""
    chains: list[list[Problem]]
    unchecked: list[list[Problem]]
    orphans: list[Problem]
    islands: list[Decision]
    """Pages that are linked, but not by any chain of links from home."""
    dead_ends: list[Decision]
    unread: dict[str, list[Decision]]
    """The site's URLs that gave no page, under a heading for each cause."""


def health_of(view: SiteView, reach: Reach) -> Health:
    found, checked_at = last_check(view) or (audit(view, reach, None, outside=True), None)
    groups = grouped(found.problems)
    unlinked = {problem.url for problem in found.problems if not problem.found_on}

    def is_own(url: str) -> bool:
        return view.scope.contains(url) if view.site.rules else url in reach.leaving

    own = [d for d in view.decisions.values() if d.outcome in _UNREAD and is_own(d.url)]
    unread = {name: [d for d in own if d.outcome is kind] for kind, name in _UNREAD.items()}
    faults = [group for group in groups if group[0].problem.startswith("broken")]
    is_minor = [
        g[0].severity != "error" or all(is_on_tools_only(view, p) for p in g) for g in faults
    ]
    broken = [group for group, minor in zip(faults, is_minor, strict=True) if not minor]
    by_page = defaultdict(list)
    for problem in (each for group in broken for each in group if not each.in_template):
        for url in problem.found_on:
            by_page[url].append(problem)
    return Health(
        found,
        checked_at,
        broken=broken,
        by_page=[
            (view.decisions[url], by_page[url])
            for url in sorted(by_page, key=lambda u: -importance(view, u))
        ],
        everywhere=[each for group in broken for each in group if each.in_template],
        lost=[problem for problem in found.problems if problem.problem == LOST],
        minor=[group for group, minor in zip(faults, is_minor, strict=True) if minor],
        chains=[group for group in groups if group[0].problem == CHAIN],
        unchecked=[group for group in groups if group[0].severity == "notice"],
        orphans=[problem for problem in found.problems if problem.problem == ORPHAN],
        islands=[page for page in reach.unreachable() if page.url not in unlinked],
        dead_ends=reach.dead_ends(),
        unread={name: decisions for name, decisions in unread.items() if decisions},
    )
