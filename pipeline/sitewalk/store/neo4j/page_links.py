"""Writes the links of a batch of pages, unless the graph has them already."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from sitewalk.store.codec import DamageError, pack_edges, unpack_edges, unpack_page
from sitewalk.store.links import edges_of, one_line
from sitewalk.store.neo4j.connection import Run
from sitewalk.web.page import Page

PAGES_AT_ONCE = 400
_LINKS_AT_ONCE = 40_000


class _Change(NamedTuple):
    """A page's links as they should be, beside those that the graph has."""

    page: Page
    edges: dict[str, str]
    earlier: dict[str, str] | None
    """The links that the graph has, if they came from this same content."""

    @property
    def added(self) -> dict[str, str]:
        return {url: a for url, a in self.edges.items() if (self.earlier or {}).get(url) != a}

    @property
    def stale(self) -> list[str] | None:
        """The links to delete, or None for all."""
        if not self.earlier:
            return None
        return [url for url, anchor in self.earlier.items() if self.edges.get(url) != anchor]


def write_links(run: Run, urls: list[str], aliases: Mapping[str, str]) -> int:
    """Return how many of `urls` are done: fewer than all if they have very many links."""
    changes, done, size = [], 0, 0
    for packed, digest, links in run("lock_pages", urls=urls):
        done += 1
        with suppress(DamageError):  # Reading the page names the damage.
            if not packed:
                continue
            page, earlier = unpack_page(packed), unpack_edges(links)
            is_same = digest == page.digest
            changes.append(_Change(page, edges_of(page, aliases), earlier if is_same else None))
            size += len(page.links) + len(earlier)
        if size > _LINKS_AT_ONCE:
            break
    if fresh := list(_differing(run, changes)):
        _send(run, fresh)
    return done


def _differing(run: Run, changes: list[_Change]) -> Iterator[_Change]:
    lost = sorted({url for c in changes for url in c.earlier or () if url not in c.edges})
    members = {url for (url,) in run("members_among", urls=lost)} if lost else set()
    for change in changes:
        # Another site may know the same target by another of its URLs.
        for url in members.intersection(change.earlier or ()):
            change.edges.setdefault(url, (change.earlier or {})[url])
        if change.edges != change.earlier:
            yield change


def _send(run: Run, changes: list[_Change]) -> None:
    additions = [change.added for change in changes]
    urls = sorted({change.page.url for change in changes}.union(*additions))
    anchors = list({anchor for added in additions for anchor in added.values()})
    url_at = {url: position for position, url in enumerate(urls)}
    anchor_at = {anchor: position for position, anchor in enumerate(anchors)}
    rows = [
        {
            "source": url_at[change.page.url],
            "title": one_line(change.page.title) or None,
            "digest": change.page.digest,
            "links": pack_edges(change.edges),
            "stale": change.stale,
            "targets": [url_at[url] for url in added],
            "anchors": [anchor_at[anchor] for anchor in added.values()],
        }
        for change, added in zip(changes, additions, strict=True)
    ]
    run("write_links", urls=urls, anchors=[anchor or None for anchor in anchors], rows=rows)
