"""The SQLite file of an embedded store: its format version, its lock, and its errors in words."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from sitewalk.errors import InputError, SitewalkError
from sitewalk.store.embedded.checkpoints import Checkpoints
from sitewalk.store.protocol import Access

FORMAT_VERSION = 3
_APPLICATION_ID = int.from_bytes(b"swlk")
_SCHEMA = Path(__file__).with_name("schema.sql")
_UPGRADES = {
    old: _SCHEMA.with_name(f"upgrade_to_{old + 1}.sql") for old in range(1, FORMAT_VERSION)
}
_LOCK_SECONDS = 2


class Database:
    """A reader that cannot write, or that meets a writer, is an onlooker: it sees one snapshot."""

    def __init__(self, folder: Path, access: Access) -> None:
        self.folder = folder
        self._path = folder / "record.sqlite"
        self.checkpoints = Checkpoints(self._path)
        self._lock = FileLock(folder / "lock", timeout=_LOCK_SECONDS, thread_local=False)
        if folder.exists() and not folder.is_dir():
            raise InputError(f"Cannot use {folder} as a store: it is a file.\nGive --db a folder.")
        if access != "create" and not self._path.exists():
            raise self._missing()
        self._is_onlooker = False
        with self.explained():
            folder.mkdir(parents=True, exist_ok=True)
            if access != "read":
                self._wait_for_lock()
            self._connection = self._connect(access)
            try:
                self._prepare(access)
                if access == "read" and self.may_write():
                    self._lock.release()  # A crawl may start beside a reader that never writes.
            except BaseException:
                self.close()
                raise

    def may_write(self) -> bool:
        """Try for the lock that keeps other processes from writing, and from the graph file."""
        if not (self._lock.is_locked or self._is_onlooker):
            try:
                self._lock.acquire(blocking=False)
                self._upgrade()
            except (Timeout, PermissionError):
                self._look_on()
        return not self._is_onlooker

    def stream(self, sql: str) -> Iterator[Any]:
        with self.explained():
            yield from self._connection.execute(sql)

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self.explained():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, values: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One that begins within another is part of it."""
        is_outermost = not self._connection.in_transaction
        with self.explained(), self._connection if is_outermost else nullcontext():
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

    def _wait_for_lock(self) -> None:
        try:
            self._lock.acquire()
        except Timeout as error:
            raise SitewalkError(
                f"The store {self.folder} is in use by another sitewalk.\n"
                "Wait for it to finish, or give another folder with --db."
            ) from error

    def _connect(self, access: Access) -> sqlite3.Connection:
        uri = self._path.resolve().as_uri()
        if access == "read" and not all(os.access(p, os.W_OK) for p in (self.folder, self._path)):
            self._is_onlooker = True
            # Even to read, SQLite would make a log beside the file, unless told that none is due.
            has_log = self._path.with_name(f"{self._path.name}-wal").exists()
            uri += "?mode=ro" if has_log else "?immutable=1"
        return sqlite3.connect(uri, timeout=30, check_same_thread=False, uri=True)

    def _look_on(self) -> None:
        self._is_onlooker = True
        self._connection.execute("BEGIN")

    def _upgrade(self) -> None:
        while script := _UPGRADES.get(version := self.value("PRAGMA user_version")):
            with self.explained():
                self._connection.executescript(
                    f"BEGIN; {script.read_text(encoding='utf-8')}"
                    f"PRAGMA user_version = {version + 1}; COMMIT;"
                )

    def _prepare(self, access: Access) -> None:
        version = self.value("PRAGMA user_version")
        if version == 0 and not self.rows("SELECT 1 FROM sqlite_schema"):
            if access != "create":
                raise self._missing()
            self._connection.executescript(
                "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN;"
                f"{_SCHEMA.read_text(encoding='utf-8')}"
                f"PRAGMA application_id = {_APPLICATION_ID};"
                "PRAGMA user_version = 1; COMMIT;"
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
        if self._is_onlooker:
            self._look_on()
        elif access != "read":
            self._upgrade()

    def _missing(self) -> InputError:
        return InputError(
            f"There is no store in {self.folder}.\n"
            "Run `sitewalk crawl URL` first, or name the store's folder with --db."
        )
