"""Makes the graph show one version of a site's record, in steps that anyone may repeat."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sitewalk.content.template import Template
from sitewalk.progress import Progress
from sitewalk.store.batches import batched
from sitewalk.store.facts import FACTS, answered, redirect_target
from sitewalk.store.layout import Layout
from sitewalk.store.links import aliases_in, one_line
from sitewalk.store.model import Decision
from sitewalk.store.neo4j.connection import Connection, Run
from sitewalk.store.neo4j.page_links import PAGES_AT_ONCE, Reading, write_links
from sitewalk.web.fetch import Outcome

ROWS_AT_ONCE = 5_000

T = TypeVar("T")


class _SupersededError(Exception):
    """Another writer has saved the site again, and will project its own version."""


class Projection:
    """Writes a site's decisions and links into the graph, unless a newer save overtakes it."""

    def __init__(self, server: Connection, home: str, version: str) -> None:
        self._server, self._home, self._version = server, home, version

    def write(
        self, decisions: Sequence[Decision], template: Template | None, ranks: Mapping[str, float]
    ) -> None:
        pages = [decision for decision in decisions if decision.outcome is Outcome.PAGE]
        others = [decision for decision in decisions if decision.outcome is not Outcome.PAGE]
        outsiders = {page.url for page in pages if not page.in_site}
        with suppress(_SupersededError):
            kinds = {decision.url: _kind(decision) for decision in decisions}
            shown = self._server.read("shown_decisions", site=self._home)
            self._each("delete_decisions", [url for url, kind in shown if kinds.get(url) != kind])
            self._each("write_decisions", [(*_said(d), ranks.get(d.url)) for d in pages])
            reading = Reading(template or Template(), aliases_in(decisions), outsiders)
            self._write_links([decision.url for decision in pages], reading)
            for batch in batched(others, ROWS_AT_ONCE):
                answers = dict(self._server.read("answers", urls=[d.url for d in batch]))
                self._each("write_outcomes", [_outcome(d, answers.get(d.url)) for d in batch])
            self._step(lambda run: run("finish_site", site=self._home))

    def write_layout(self, layout: Layout, members: Sequence[str]) -> None:
        nodes = {node.id: node for node in layout.section_nodes(self._home)}
        holder = {url: node.id for node in nodes.values() for url in node.holds}
        with suppress(_SupersededError):
            shown = dict(self._server.read("shown_sections", site=self._home))
            held = {(name, url) for name, urls in shown.items() for url in urls}
            self._each(
                "delete_held", sorted(pair for pair in held if holder.get(pair[1]) != pair[0])
            )
            self._each("delete_sections", sorted(shown.keys() - nodes.keys()))
            self._each("write_sections", [n._replace(holds=())._asdict() for n in nodes.values()])
            new = {url: name for url, name in holder.items() if (name, url) not in held}
            self._each("write_places", [(url, *layout.of(url), new.get(url)) for url in members])
            self._each("save_derived", [(self._home, {"layout": b"shown"})])

    def _write_links(self, urls: list[str], reading: Reading) -> None:
        progress, done = Progress("Pages linked in Neo4j", len(urls)), 0
        while batch := urls[done : done + PAGES_AT_ONCE]:
            done += self._step(partial(write_links, urls=batch, reading=reading))
            if len(urls) > PAGES_AT_ONCE:
                progress.update(done)

    def _each(self, name: str, rows: Sequence[object]) -> None:
        def write(run: Run, batch: list[object]) -> None:
            run(name, site=self._home, rows=batch)

        for batch in batched(rows, ROWS_AT_ONCE):
            self._step(partial(write, batch=batch))

    def _step(self, work: Callable[[Run], T]) -> T:
        def while_current(run: Run) -> T:
            if run("lock_record", site=self._home) != [[self._version]]:
                raise _SupersededError
            return work(run)

        return self._server.transact(while_current)


def _said(page: Decision) -> tuple[object, ...]:
    reason = one_line(page.reason) or None
    return page.url, page.in_site, reason, page.confidence, page.kind, page.copy_of


def _outcome(decision: Decision, answer: bytes | None) -> tuple[object, ...]:
    facts = dict.fromkeys(FACTS) | answered(answer)
    return decision.url, decision.outcome.value, facts, redirect_target(decision, answer)


def _kind(decision: Decision) -> str:
    if decision.outcome is not Outcome.PAGE:
        return "MET"
    return "CONTAINS" if decision.in_site else "EXCLUDES"
