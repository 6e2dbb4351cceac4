"""A site's latest changes, as the report lists them."""

from typing import NamedTuple

from sitewalk.outputs.audit.urgency import importance
from sitewalk.outputs.view import SiteView
from sitewalk.store.history import Change, history_of

Entries = list[tuple[str, Change]]


class Listed(NamedTuple):
    """A page that has moved is in `moved` alone."""

    changed: Entries
    moved: Entries
    gone: Entries
    added: Entries
    unchecked: list[str]


def changes_of(view: SiteView) -> Listed | None:
    history = history_of(view.site)
    recent = history.since(history.refreshes - 1)
    if not (history.refreshes or recent):
        return None
    arrived = {change.moved_to for change in recent.values()}

    def weight(entry: tuple[str, Change]) -> float:
        return -importance(view, entry[0]) if entry[0] in view.decisions else 0

    def having(what: str) -> Entries:
        entries = ((u, c) for u, c in recent.items() if c.what == what and u not in arrived)
        return sorted(((url, c) for url, c in entries if not c.moved_to), key=weight)

    moved = [(url, change) for url, change in recent.items() if change.moved_to]
    return Listed(having("changed"), moved, having("gone"), having("added"), [*history.unchecked])
