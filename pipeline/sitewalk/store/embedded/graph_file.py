"""The graph file's life: opened on demand, brought up to date, and rebuilt when in any doubt."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import ladybug

from sitewalk.errors import SitewalkError
from sitewalk.store.embedded import projection
from sitewalk.store.embedded.database import Database
from sitewalk.store.embedded.engine import Engine

logger = logging.getLogger(__name__)

T = TypeVar("T")
_LAYOUT = 5  # Raise it when cypher/embedded/schema.cypher changes, and old files are rebuilt.


class GraphFile:
    def __init__(self, record: Database) -> None:
        self._record = record
        self._path = record.folder / "graph.lbug"
        self._engine: Engine | None = None

    def ask(self, question: Callable[[Engine], T], *, in_any_detail: bool = False) -> T:
        try:
            return question(self._current(in_any_detail))
        except (RuntimeError, IndexError, MemoryError, UnicodeError) as error:
            logger.debug("The graph file failed, and will be rebuilt: %s", error)
            self._abandon()
        try:
            return question(self._current(in_any_detail))
        except RuntimeError as error:
            self._abandon()
            raise SitewalkError(
                f"Cannot build the graph in {self._record.folder}: {error}\n"
                "The pages are safe. Check the free disk space and memory, then run this again."
            ) from error

    def open_read_only(self) -> Engine:
        self.ask(lambda engine: None, in_any_detail=True)
        self.close()
        return Engine(self._path, expected_bytes=self._expected_bytes(), read_only=True)

    def close(self) -> None:
        if self._engine:
            engine, self._engine = self._engine, None
            # Without a signature the file is rebuilt, so a failure here loses nothing.
            with suppress(RuntimeError, SitewalkError):
                engine.close()
                with self._record.transaction() as sql:
                    sql.execute("INSERT INTO graph_file VALUES (?)", [self._signature()])

    def _current(self, in_any_detail: bool) -> Engine:
        if self._engine and self._engine.mapped_bytes < self._expected_bytes():
            self.close()
        if projection.is_mostly_changed(self._record):
            self._abandon()
            with self._record.transaction() as sql:
                sql.execute("DELETE FROM graph_file")
        engine = self._engine = self._engine or self._open()
        if projection.is_behind(self._record, in_any_detail=in_any_detail):
            try:
                projection.catch_up(self._record, engine)
            except BaseException:
                self._abandon()
                raise
        return engine

    def _open(self) -> Engine:
        with self._record.transaction() as sql:
            signed = sql.execute("DELETE FROM graph_file RETURNING signature").fetchall()
        if self._path.exists() and signed == [(self._signature(),)]:
            return Engine(self._path, expected_bytes=self._expected_bytes())
        if self._path.exists():
            logger.debug("Rebuilding the graph from the stored pages.")
        with self._record.explained():
            for path in self._record.folder.glob(f"{self._path.name}*"):
                path.unlink()
        projection.mark_all_pending(self._record)
        engine = Engine(self._path, expected_bytes=self._expected_bytes())
        engine.run("schema")
        return engine

    def _abandon(self) -> None:
        if self._engine:
            engine, self._engine = self._engine, None
            with suppress(RuntimeError):
                engine.close()

    def _expected_bytes(self) -> int:
        """The record is compressed and the graph is not, so it may be several times larger."""
        size = sum(path.stat().st_size for path in self._record.folder.glob("record.sqlite*"))
        return max(4 * size, min(16 * size, 2**32))

    def _signature(self) -> str:
        file = self._path.stat()
        return f"{_LAYOUT} {ladybug.__version__} {file.st_size} {file.st_mtime_ns}"
