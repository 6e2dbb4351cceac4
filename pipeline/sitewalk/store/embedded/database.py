"""The SQLite file of an embedded store: its format version, its lock, and its errors in words."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from sitewalk.errors import InputError, SitewalkError
from sitewalk.store.embedded.checkpoints import Checkpoints
from sitewalk.store.protocol import Access

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"swlk")
_SCHEMA = Path(__file__).with_name("schema.sql")
_LOCK_SECONDS = 2


class Database:
    def __init__(self, folder: Path, access: Access) -> None:
        self.folder = folder
        self._path = folder / "record.sqlite"
        self.checkpoints = Checkpoints(self._path)
        self._lock = FileLock(folder / "lock", timeout=_LOCK_SECONDS, thread_local=False)
        if folder.exists() and not folder.is_dir():
            raise InputError(f"Cannot use {folder} as a store: it is a file.\nGive --db a folder.")
        if access != "create" and not self._path.exists():
            raise self._missing()
        with self.explained():
            folder.mkdir(parents=True, exist_ok=True)
            if access != "read":
                self.lock()
            self._connection = sqlite3.connect(self._path, timeout=30, check_same_thread=False)
            try:
                self._prepare(access)
            except BaseException:
                self.close()
                raise

    def lock(self) -> None:
        """Keep every other process from writing, and from opening the graph file."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout as error:
            raise SitewalkError(
                f"The store {self.folder} is in use by another sitewalk.\n"
                "Wait for it to finish, or give another folder with --db."
            ) from error

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self.explained():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, values: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self.explained(), self._connection:
            yield self._connection

    def close(self) -> None:
        self.checkpoints.wait()
        self._connection.close()
        self._lock.release(force=True)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise SitewalkError(
                f"Cannot use the store {self.folder}: {getattr(error, 'strerror', error)}.\n"
                "What it holds is safe. Check the free space and permissions, and run this again."
            ) from error
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise
            raise InputError(
                f"Cannot use the store {self.folder}: {self._path.name} is damaged ({error}).\n"
                "Restore it from a copy, or give another folder with --db."
            ) from error

    def _prepare(self, access: Access) -> None:
        version = self.value("PRAGMA user_version")
        if version == 0 and not self.rows("SELECT 1 FROM sqlite_schema"):
            if access != "create":
                raise self._missing()
            self._connection.executescript(
                "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN;"
                f"{_SCHEMA.read_text(encoding='utf-8')}"
                f"PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
            )
        elif self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise InputError(f"{self._path} is not sitewalk's.\nGive another folder with --db.")
        elif version > FORMAT_VERSION:
            raise InputError(
                f"The store {self.folder} has format {version}, from a newer sitewalk; this one "
                f"reads format {FORMAT_VERSION}.\nUpgrade sitewalk to open it."
            )
        self._connection.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -8000;"
        )

    def _missing(self) -> InputError:
        return InputError(
            f"There is no store in {self.folder}.\n"
            "Run `sitewalk crawl URL` first, or name the store's folder with --db."
        )
