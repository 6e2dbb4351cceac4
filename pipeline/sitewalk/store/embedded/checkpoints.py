"""Moves SQLite's log into its file on a thread, so that a fast crawl seldom waits for the disk."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from sitewalk.web.limits import MB

# A quarter of the size at which SQLite would do it within a commit, as it still does for the rest.
_DUE_BYTES = 4 * MB


class Checkpoints:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._bytes = 0
        self._thread: threading.Thread | None = None

    def note_written(self, size: int) -> None:
        self._bytes += size
        if self._bytes >= _DUE_BYTES and not (self._thread and self._thread.is_alive()):
            self._bytes = 0
            self._thread = threading.Thread(target=self._run, name="sitewalk-checkpoint")
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        # A failure loses nothing, and the next commit meets the same cause and reports it.
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
