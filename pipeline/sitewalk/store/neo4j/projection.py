"""Makes the graph show one version of a site's record, in steps that anyone may repeat."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sitewalk.progress import Progress
from sitewalk.store.batches import batched
from sitewalk.store.links import aliases_in, one_line
from sitewalk.store.model import Decision
from sitewalk.store.neo4j.connection import Connection, Run
from sitewalk.store.neo4j.page_links import PAGES_AT_ONCE, write_links
from sitewalk.web.fetch import Outcome

ROWS_AT_ONCE = 5_000

T = TypeVar("T")


class _SupersededError(Exception):
    """Another writer has saved the site again, and will project its own version."""


class Projection:
    """Writes a site's decisions and links into the graph, unless a newer save overtakes it."""

    def __init__(self, server: Connection, home: str, version: str) -> None:
        self._server, self._home, self._version = server, home, version

    def write(self, decisions: Sequence[Decision]) -> None:
        pages = [decision for decision in decisions if decision.outcome is Outcome.PAGE]
        others = [decision for decision in decisions if decision.outcome is not Outcome.PAGE]
        with suppress(_SupersededError):
            kinds = {decision.url: _kind(decision) for decision in decisions}
            shown = self._server.read("shown_decisions", site=self._home)
            self._each("delete_decisions", [url for url, kind in shown if kinds.get(url) != kind])
            self._each(
                "write_decisions",
                [
                    (d.url, d.in_site, one_line(d.reason) or None, d.confidence, d.kind, d.copy_of)
                    for d in pages
                ],
            )
            self._write_links([decision.url for decision in pages], aliases_in(decisions))
            self._each("write_outcomes", [(d.url, d.outcome.value) for d in others])
            self._step(lambda run: run("finish_site", site=self._home))

    def _write_links(self, urls: list[str], aliases: dict[str, str]) -> None:
        progress, done = Progress("Pages linked in Neo4j", len(urls)), 0
        while batch := urls[done : done + PAGES_AT_ONCE]:
            done += self._step(partial(write_links, urls=batch, aliases=aliases))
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


def _kind(decision: Decision) -> str:
    if decision.outcome is not Outcome.PAGE:
        return "MET"
    return "CONTAINS" if decision.in_site else "EXCLUDES"
