"""Writes the facts and links of a batch of pages. A link that stays keeps its relationship."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sitewalk.content.template import Template
from sitewalk.store import facts
from sitewalk.store.codec import DamageError, pack_edges, unpack_edges, unpack_page
from sitewalk.store.links import edges_of, one_line
from sitewalk.store.neo4j.connection import Run
from sitewalk.web.page import Page

PAGES_AT_ONCE = 400
_LINKS_AT_ONCE = 40_000
_BODIES_AT_ONCE = 50


class Reading(NamedTuple):
    """How one site reads its pages."""

    template: Template
    aliases: Mapping[str, str] = {}
    outsiders: Collection[str] = ()
    is_final: bool = True
    """A preview leaves out what saving the site would only work out again."""


class _Links(NamedTuple):
    anchors: dict[str, str]
    own: Collection[str] | None
    """The targets outside the template. None where an older release wrote the links."""

    def of(self, url: str) -> tuple[str, bool | None]:
        return self.anchors[url], None if self.own is None else url not in self.own


@dataclass
class _Change:
    page: Page
    facts: facts.Facts
    wanted: _Links
    shown: _Links
    is_same: bool
    """Whether the graph shows this same content."""


def write_links(run: Run, urls: list[str], reading: Reading) -> int:
    """Return how many of `urls` are done: fewer than all if they have very many links."""
    changes, answers, done, size = [], {}, 0, 0
    outsiders = [url for url in urls if url in reading.outsiders]
    others = _members_among(run, outsiders)
    for answer, packed, digest, links, own in run("lock_pages", urls=urls):
        done += 1
        with suppress(DamageError):  # Reading the page names the damage.
            if not packed:
                continue
            page = unpack_page(packed)
            shown = _Links(unpack_edges(links), unpack_edges(own).keys() if own else None)
            wanted = _Links(edges_of(page, reading.aliases), shown.own)
            change = _Change(page, facts.answered(answer), wanted, shown, digest == page.digest)
            if not (change.is_same and own):
                answers[page.url] = answer
            if page.url in answers or page.url not in others:  # Its own site knows its template.
                targets = facts.body_targets(page, reading.template, reading.aliases)
                change.wanted = _Links(wanted.anchors, targets)
                if reading.is_final:
                    change.facts |= facts.own_words(page, reading.template)
            changes.append(change)
            size += len(page.links) + len(shown.anchors)
        if size > _LINKS_AT_ONCE:
            break
    _add_declared(run, [change for change in changes if change.page.url in answers], answers)
    _keep_links_to_members(run, [change for change in changes if change.is_same])
    if changes:
        _send(run, changes)
    return done


def _members_among(run: Run, urls: list[str]) -> set[str]:
    return {url for (url,) in run("members_among", urls=urls)} if urls else set()


def _add_declared(run: Run, changes: list[_Change], answers: Mapping[str, bytes]) -> None:
    for start in range(0, len(changes), _BODIES_AT_ONCE):
        batch = {change.page.url: change for change in changes[start : start + _BODIES_AT_ONCE]}
        for url, body in run("bodies", urls=list(batch)):
            batch[url].facts |= facts.declared(answers[url], body)


def _keep_links_to_members(run: Run, changes: list[_Change]) -> None:
    """Another site may know the same target by another of its URLs."""
    lost = {url for c in changes for url in c.shown.anchors.keys() - c.wanted.anchors.keys()}
    members = _members_among(run, sorted(lost))
    for change in changes if members else ():
        for url in members.intersection(change.shown.anchors):
            change.wanted.anchors.setdefault(url, change.shown.anchors[url])


def _send(run: Run, changes: list[_Change]) -> None:
    additions = [[u for u in c.wanted.anchors if u not in c.shown.anchors] for c in changes]
    urls = sorted({change.page.url for change in changes}.union(*additions))
    url_at = {url: position for position, url in enumerate(urls)}
    kinds: dict[tuple[str, bool | None], int] = {}
    rows = []
    for change, added in zip(changes, additions, strict=True):
        page, wanted, shown = change.page, change.wanted, change.shown
        row = {
            "source": url_at[page.url],
            "page": change.facts | {"title": one_line(page.title) or None, "outcome": "page"},
            "targets": [url_at[url] for url in added],
            "kinds": [kinds.setdefault(wanted.of(url), len(kinds)) for url in added],
        }
        if wanted != shown or not change.is_same:
            own = pack_edges(dict.fromkeys(sorted(wanted.own or ()), ""))
            row["fetch"] = {"digest": page.digest, "links": pack_edges(wanted.anchors), "own": own}
            row["stale"] = [url for url in shown.anchors if url not in wanted.anchors]
            row["is_new"] = not shown.anchors
            row["altered"] = {
                url: kinds.setdefault(wanted.of(url), len(kinds))
                for url in shown.anchors
                if url in wanted.anchors and wanted.of(url) != shown.of(url)
            }
        rows.append(row)
    links = [{"anchor": anchor or None, "in_template": is_held} for anchor, is_held in kinds]
    run("write_links", urls=urls, links=links, rows=rows)
