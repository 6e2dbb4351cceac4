"""What a site's owner would want to mend, and what the crawl had to leave."""

from datetime import datetime
from typing import NamedTuple

from sitewalk.outputs.audit.auditor import audit
from sitewalk.outputs.audit.kept import last_check
from sitewalk.outputs.audit.problem import CHAIN, ORPHAN, Audit, Problem, grouped
from sitewalk.outputs.audit.reach import Reach
from sitewalk.outputs.view import SiteView
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome

_UNREAD = {
    Outcome.SKIPPED: "Skipped",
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
    return Health(
        found,
        checked_at,
        broken=[group for group in groups if group[0].severity == "error"],
        chains=[group for group in groups if group[0].problem == CHAIN],
        unchecked=[group for group in groups if group[0].severity == "notice"],
        orphans=[problem for problem in found.problems if problem.problem == ORPHAN],
        islands=[page for page in reach.unreachable() if page.url not in unlinked],
        dead_ends=reach.dead_ends(),
        unread={name: decisions for name, decisions in unread.items() if decisions},
    )
