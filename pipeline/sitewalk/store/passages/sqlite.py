"""Passages under SQLite's FTS5, in a file of their own: a search need not wait for a crawl."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import json, msgpack

from sitewalk.errors import SitewalkError
from sitewalk.store.passages.protocol import Entry, IndexedPage
from sitewalk.web.compression import pack, unpack

_SCHEMA = Path(__file__).with_name("schema.sql")
_FIELDS = ("title_terms", "heading_terms", "link_terms", "terms")
_MOST_SCORED = 30_000
"""Words that nearly every passage has are scored in the first so many, of the best-cited pages."""
_VECTORS_AT_ONCE = 20_000
_LISTED = "(SELECT value FROM json_each(?))"
_IN_SITE = "(?2 ISNULL OR EXISTS (SELECT 1 FROM members m WHERE m.url = p.url AND home = ?2))"
_ENTRIES = (
    "SELECT entry, title, headings, links, text FROM passages JOIN terms ON terms.rowid = number"
)


def private_folder(store_name: str) -> Path:
    """For the index of a store that cannot be written. It lasts as long as this process."""
    return Path(_temporary(store_name).name)


@cache
def _temporary(_store_name: str) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="sitewalk-")


class SqliteIndex:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "search.sqlite"
        self._db = self._open()

    def states(self) -> dict[str, bytes]:
        return dict(self._rows("SELECT home, state FROM sites"))

    def stamps(self, urls: Sequence[str]) -> dict[str, str]:
        return dict(self._rows(f"SELECT url, stamp FROM pages WHERE url IN {_LISTED}", _json(urls)))

    def replace(self, pages: Sequence[IndexedPage]) -> None:
        with self._writing() as sql:
            for url, stamp, entries in pages:
                earlier = sql.execute(
                    "SELECT entry, vector FROM passages JOIN vectors USING (number) WHERE url = ?",
                    [url],
                )
                vectors = {_encoded_part(msgpack.decode(unpack(old))): v for old, v in earlier}
                sql.execute("DELETE FROM pages WHERE url = ?", [url])
                sql.execute("INSERT INTO pages VALUES (?, ?)", [url, stamp])
                for entry in entries:
                    _insert(sql, entry, vectors.get(_encoded_part(entry._asdict())))

    def finish(self, home: str, urls: Collection[str], state: bytes | None) -> None:
        with self._writing() as sql:
            before = sql.execute("DELETE FROM members WHERE home = ? RETURNING url", [home])
            left = {url for (url,) in before.fetchall()}.difference(urls)
            sql.executemany("INSERT INTO members VALUES (?, ?)", ((url, home) for url in urls))
            sql.executemany(
                "DELETE FROM pages WHERE url = ?1 AND NOT EXISTS "
                "(SELECT 1 FROM members WHERE url = ?1)",
                ((url,) for url in left),
            )
            sql.execute("UPDATE totals SET passages = (SELECT count(*) FROM passages)")
            sql.execute("DELETE FROM sites WHERE home = ?", [home])
            if state:
                sql.execute("INSERT INTO sites VALUES (?, ?)", [home, state])

    def size(self) -> int:
        return int(self._rows("SELECT passages FROM totals")[0][0])

    def counts(self, words: Sequence[Sequence[str]], *, in_sample: bool) -> list[int]:
        narrowed = "sampled: yes AND " if in_sample else ""
        return [
            self._rows("SELECT count(*) FROM terms(?)", f"{narrowed}text: {_any_of(terms)}")[0][0]
            for terms in words
        ]

    def matches(self, terms: Sequence[str], home: str | None, most: int) -> list[Entry]:
        found = self._rows(
            f"""SELECT number FROM (
                    SELECT number, bm25(terms, 2, 2, 1, 1, 0) AS cost
                    FROM terms(?1) CROSS JOIN passages p ON number = terms.rowid
                    WHERE {_IN_SITE} LIMIT ?3
                ) ORDER BY cost, number LIMIT ?4""",
            f"- sampled: {_any_of(terms)}",
            home,
            _MOST_SCORED,
            most,
        )
        rows = self._rows(f"{_ENTRIES} WHERE number IN {_LISTED}", _json([n for (n,) in found]))
        return [_entry(*row) for row in rows]

    def use_encoder(self, name: str, dimensions: int) -> None:
        if self._rows("SELECT encoder FROM totals") != [(name,)]:
            with self._writing() as sql:
                sql.execute("DELETE FROM vectors")
                sql.execute("UPDATE totals SET encoder = ?", [name])

    def without_vectors(self, home: str | None) -> list[str]:
        sql = "SELECT id FROM passages p WHERE number NOT IN (SELECT number FROM vectors)"
        return [name for (name,) in self._rows(f"{sql} AND {_IN_SITE}", None, home)]

    def entries(self, ids: Sequence[str]) -> list[Entry]:
        return [_entry(*row) for row in self._rows(f"{_ENTRIES} WHERE id IN {_LISTED}", _json(ids))]

    def save_vectors(self, by_id: Mapping[str, Sequence[float]]) -> None:
        import numpy as np

        with self._writing() as sql:
            sql.executemany(
                "INSERT OR REPLACE INTO vectors SELECT number, ? FROM passages WHERE id = ?",
                ((np.array(vector, "<f4").tobytes(), name) for name, vector in by_id.items()),
            )

    def nearest(self, vector: Sequence[float], home: str | None, most: int) -> list[str]:
        import numpy as np

        best: list[tuple[float, str]] = []
        sql = (
            f"SELECT id, vector FROM vectors CROSS JOIN passages p USING (number) WHERE {_IN_SITE}"
        )
        with self._explained():
            cursor = self._db.execute(sql, [None, home])
            while rows := cursor.fetchmany(_VECTORS_AT_ONCE):
                ids, packed = zip(*rows, strict=True)
                vectors = np.frombuffer(b"".join(packed), "<f4").reshape(len(ids), -1)
                distances = -vectors @ np.array(vector, "<f4")
                best = sorted([*best, *zip(distances.tolist(), ids, strict=True)])[:most]
        return [name for _, name in best]

    def close(self) -> None:
        self._db.close()

    @property
    def _is_writable(self) -> bool:
        return all(os.access(p, os.W_OK) for p in (self._path.parent, self._path) if p.exists())

    def _open(self) -> sqlite3.Connection:
        if not self._is_writable:
            private = private_folder(str(self._path)) / self._path.name
            if private.exists() or not self._path.exists():
                self._path = private
        mode = "rwc" if self._is_writable else "ro"
        with self._explained():
            uri = f"{self._path.resolve().as_uri()}?mode={mode}"
            db = sqlite3.connect(uri, timeout=600, check_same_thread=False, uri=True)
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL;")
            if not db.execute("SELECT 1 FROM sqlite_schema").fetchone():
                db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA.read_text(encoding='utf-8')} COMMIT;")
        return db

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if not self._is_writable:  # What the file lacks is added to a copy of it.
            self._db.close()
            shutil.copyfile(self._path, private_folder(str(self._path)) / self._path.name)
            self._db = self._open()
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise SitewalkError(
                f"Cannot use the search index {self._path}: {error}.\n"
                "Check the free space. If the file is damaged, delete it: it is built again."
            ) from error


def _insert(sql: sqlite3.Connection, entry: Entry, vector: bytes | None) -> None:
    packed = pack(msgpack.encode({k: v for k, v in entry._asdict().items() if k not in _FIELDS}))
    number = sql.execute(
        "INSERT INTO passages (id, url, entry) VALUES (?, ?, ?)", [entry.id, entry.url, packed]
    ).lastrowid
    sql.execute(
        "INSERT INTO terms (rowid, title, headings, links, text, sampled) VALUES (?,?,?,?,?,?)",
        [number, *entry[-len(_FIELDS) :], "yes" * entry.is_sampled],
    )
    if vector:
        sql.execute("INSERT INTO vectors VALUES (?, ?)", [number, vector])


def _entry(packed: bytes, *terms: str) -> Entry:
    return Entry(**msgpack.decode(unpack(packed)) | dict(zip(_FIELDS, terms, strict=True)))


def _encoded_part(fields: Mapping[str, Any]) -> tuple[str, ...]:
    return fields["id"], fields["title"], fields["text"]


def _any_of(terms: Sequence[str]) -> str:
    return "(" + " OR ".join(f'"{term}"' for term in terms) + ")"


def _json(values: Sequence[object]) -> str:
    return json.encode(values).decode()
