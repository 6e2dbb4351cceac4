"""The store protocol on a folder: the record's answers, and the graph's through Cypher."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sitewalk.content.template import Template
from sitewalk.errors import InputError
from sitewalk.store.answers import Row
from sitewalk.store.embedded import record_links
from sitewalk.store.embedded.database import Database
from sitewalk.store.embedded.details import strays, write_details
from sitewalk.store.embedded.record import Record, mark_pending
from sitewalk.store.hops import within_hops
from sitewalk.store.protocol import Access, Neighbourhood
from sitewalk.store.readonly import check_read_only, read_only_error
from sitewalk.web.page import Page

if TYPE_CHECKING:
    from sitewalk.store.embedded.graph_file import GraphFile
    from sitewalk.store.passages.protocol import PassageIndex

_TABLES = ("sites", "seeds", "decisions", "corrections", "site_links", "nodes", "derived")
_LARGE_SITE = 20_000


class EmbeddedStore(Record):
    is_watched = False

    def __init__(self, folder: Path, access: Access) -> None:
        super().__init__(Database(folder, access))
        self.name = str(folder)

    def component(self, home: str) -> list[str]:
        if self._is_for_record(home):
            return record_links.component_in(dict(self.links(home)), home)
        reached = self._run("reached_from_home", site=home)
        reaching = self._run("reaching_home", site=home)
        if len(reached) > _LARGE_SITE:
            self._graph.close()  # Its cache is full by now, and ranking needs as much again.
        return sorted({home} | ({url for (url,) in reached} & {url for (url,) in reaching}))

    def links(self, home: str) -> Iterator[tuple[str, list[str]]]:
        return record_links.links_within(self._db, home)

    def outside_links(self, home: str) -> list[tuple[str, str]]:
        if self._is_for_record(home):
            return record_links.links_leaving(self._db, home)
        return [(source, target) for source, target in self._run("outside_links", site=home)]

    def neighbours(self, url: str, hops: int = 1) -> Neighbourhood | None:
        if not self._db.rows("SELECT 1 FROM nodes WHERE url = ?", [url]):
            return None
        if not self._db.may_write():
            return Neighbourhood(
                within_hops(url, hops, partial(record_links.targets_of, self._db)),
                within_hops(url, hops, partial(record_links.sources_of, self._db)),
            )
        return Neighbourhood(
            within_hops(url, hops, lambda urls: (u for (u,) in self._run("links_out", urls=urls))),
            within_hops(url, hops, lambda urls: (u for (u,) in self._run("links_in", urls=urls))),
        )

    def query(self, cypher: str) -> list[dict[str, Any]]:
        check_read_only(cypher)
        if not self._db.may_write():
            with self.for_queries() as copy:
                return copy.query(cypher)
        self._write_details()
        with closing(self._graph.open_read_only()) as graph:
            try:
                with graph.execute(cypher, {}) as result:
                    return [_plain(row) for row in result.rows_as_dict()]
            except (RuntimeError, IndexError) as error:
                if "read-only" in str(error):
                    raise read_only_error() from error
                raise InputError(f"The query failed: {str(error).splitlines()[0]}") from error

    def passages(self) -> "PassageIndex":
        from sitewalk.store.passages.sqlite import SqliteIndex

        return SqliteIndex(self._db.folder)

    @contextmanager
    def for_queries(self) -> Iterator["EmbeddedStore"]:
        if self._db.may_write():
            yield self
            return
        with (
            tempfile.TemporaryDirectory(prefix="sitewalk-") as folder,
            closing(_Copy(self, Path(folder))) as copy,
        ):
            yield copy

    def close(self) -> None:
        try:
            if "_graph" in vars(self):
                self._graph.close()
        finally:
            self._db.close()

    @cached_property
    def _graph(self) -> "GraphFile":
        from sitewalk.store.embedded.graph_file import GraphFile

        return GraphFile(self._db)

    def _is_for_record(self, home: str) -> bool:
        return record_links.is_small(self._db, home) or not self._db.may_write()

    def _write_details(self) -> None:
        def read(urls: list[str]) -> tuple[dict[str, Row], dict[str, Page]]:
            rows = self._rows(urls, with_bodies=True)
            return {row.url: row for row in rows}, self._pages_in(rows)

        lacking = self._db.rows("SELECT id, site FROM sites WHERE NOT has_details ORDER BY id")
        for row in lacking:
            site = self._site(*row)
            with self._db.transaction() as sql:
                sql.execute("UPDATE sites SET has_details = true WHERE home = ?", [site.home])
                write_details(sql, self.decisions(site.home), site.boilerplate or Template(), read)
                mark_pending(sql, site.home)
                if row is lacking[-1]:
                    write_details(sql, strays(sql), Template(), read)

    def _run(self, name: str, **parameters: object) -> list[Any]:
        return self._graph.ask(lambda graph: graph.run(name, **parameters))


class _Copy(EmbeddedStore):
    """An onlooker's own graph. The pages stay in the store that it looks on."""

    def __init__(self, original: EmbeddedStore, folder: Path) -> None:
        super().__init__(folder, "create")
        self._original = original
        with self._db.transaction() as sql:
            for table in _TABLES:  # An older format has fewer of them, and fewer columns.
                if names := [row[1] for row in original._db.rows(f"PRAGMA table_info({table})")]:
                    places = ", ".join("?" * len(names))
                    sql.executemany(
                        f"INSERT INTO {table} ({', '.join(names)}) VALUES ({places})",
                        original._db.stream(f"SELECT * FROM {table}"),
                    )

    def _rows(self, urls: list[str], *, with_bodies: bool) -> list[Row]:
        return self._original._rows(urls, with_bodies=with_bodies)


def _plain(value: Any) -> Any:
    """A node or relationship becomes its properties, and a path the list of its nodes."""
    if isinstance(value, dict):
        if "_NODES" in value:
            return _plain(value["_NODES"])
        if "_ID" in value:
            value = {k: v for k, v in value.items() if v is not None and not k.startswith("_")}
        return {str(key): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if hasattr(value, "as_integer_ratio") and not isinstance(value, int | float):
        return int(value) if value == int(value) else float(value)
    return value if isinstance(value, str | int | float | None) else str(value)
