"""What a site's owner would want to mend, and what the crawl had to leave."""

from collections import defaultdict
from typing import NamedTuple

from sitewalk.outputs.view import SiteView, reached
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome

_UNREAD = {
    Outcome.SKIPPED: "Skipped as a trap",
    Outcome.UNREADABLE: "Past a limit, or damaged",
    Outcome.UNREACHABLE: "Could not be reached",
    Outcome.BLOCKED: "Refused by the server",
    Outcome.FORBIDDEN: "Not allowed to be requested",
    Outcome.NOT_ARCHIVED: "Not in the archive",
}


class BrokenLink(NamedTuple):
    target: Decision
    sources: list[str]


class Health(NamedTuple):
    broken: list[BrokenLink]
    """The most linked first."""
    dead_ends: list[Decision]
    """Pages from which no chain of the site's links leads home."""
    orphans: list[Decision]
    """Pages to which none leads from home."""
    unread: dict[str, list[Decision]]
    """The site's URLs that gave no page, under a heading for each cause."""


def health_of(view: SiteView) -> Health:
    sources: dict[str, list[str]] = defaultdict(list)
    for source, target in view.outside_links:
        if target in view.decisions:
            sources[target].append(source)
    broken = [
        BrokenLink(view.decisions[url], pages)
        for url, pages in sources.items()
        if view.decisions[url].outcome is Outcome.BROKEN
    ]
    broken.sort(key=lambda link: (-len(link.sources), link.target.url))

    def is_own(url: str) -> bool:
        return view.scope.contains(url) if view.site.rules else url in sources

    own = [d for d in view.decisions.values() if d.outcome in _UNREAD and is_own(d.url)]
    unread = {name: [d for d in own if d.outcome is kind] for kind, name in _UNREAD.items()}
    from_home, to_home = reached(view.links, view.home), _leading_home(view)
    return Health(
        broken,
        dead_ends=[page for page in view.members if page.url not in to_home],
        orphans=[page for page in view.members if page.url not in from_home],
        unread={name: decisions for name, decisions in unread.items() if decisions},
    )


def _leading_home(view: SiteView) -> set[str]:
    backwards: dict[str, list[str]] = defaultdict(list)
    for source, targets in view.links.items():
        for target in targets:
            backwards[target].append(source)
    return reached(backwards, view.home)
