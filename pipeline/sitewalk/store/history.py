"""A site's one history of changes. Every command adds to it, and a refresh tells what is new."""

from typing import Literal

from msgspec import Struct, msgpack

from sitewalk.content.difference import Difference
from sitewalk.store.codec import noticing_damage
from sitewalk.store.model import StoredSite
from sitewalk.web.compression import pack, unpack

Happening = Literal["added", "changed", "gone"]


class Change(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The latest change at one URL. Stores keep this by field name: never rename one."""

    what: Happening
    refresh: int
    """The number of the refresh that told of it, or that is to."""
    before: str = ""
    """When the site was last seen without it, in ISO 8601. `after` is when it was seen."""
    after: str = ""
    was: str = ""
    """A hash of the title and text before, by which an edit that is undone is known."""
    title: str = ""
    """The title before."""
    was_content: bool = False
    moved_to: str | None = None
    shingles: tuple[int, ...] = ()
    """A sketch of a gone page's text, by which it is known at a new URL."""
    difference: Difference = Difference()


class History(Struct, kw_only=True):
    refreshes: int = 0
    changes: dict[str, Change] = {}
    unchecked: tuple[str, ...] = ()
    """At the last refresh."""

    def since(self, refresh: int) -> dict[str, Change]:
        """What was found after the refresh of this number."""
        return {url: c for url, c in sorted(self.changes.items()) if c.refresh > refresh}

    def lost(self) -> list[str]:
        return [url for url, change in self.changes.items() if change.what == "gone"]

    def packed(self) -> bytes | None:
        return pack(msgpack.encode(self)) if self.refreshes or self.changes else None


def history_of(site: StoredSite) -> History:
    if site.history:
        with noticing_damage():
            return msgpack.decode(unpack(site.history), type=History)
    if (last := site.changes) is None:
        return History()
    lists: dict[Happening, tuple[str, ...]] = {
        "added": last.added,
        "changed": last.changed,
        "gone": last.gone,
    }
    changes = {url: Change(what=what, refresh=1) for what, urls in lists.items() for url in urls}
    return History(refreshes=1, changes=changes, unchecked=last.unchecked)
