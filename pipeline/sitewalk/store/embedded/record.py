"""The half of the store protocol that the SQLite record answers alone."""

import uuid
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from msgspec import json, msgpack
from msgspec.structs import replace

from sitewalk.boundary.scope import Rule
from sitewalk.store.answers import Row, StoredAnswers
from sitewalk.store.codec import pack_fetch
from sitewalk.store.embedded.database import Database
from sitewalk.store.embedded.decisions import read_decision
from sitewalk.store.embedded.nodes import write_nodes
from sitewalk.store.layout import Layout
from sitewalk.store.model import Decision, Derived, SiteLink, StoredSite
from sitewalk.store.protocol import StoredText
from sitewalk.store.topics import Packed, read_topics, with_answer
from sitewalk.topics.answer import Topic
from sitewalk.web.compression import pack
from sitewalk.web.fetch import Fetch

_SITE_ID = "(SELECT id FROM sites WHERE home = ?)"


class Record(StoredAnswers):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self._db = database

    @property
    def _is_upgraded(self) -> bool:
        """A store that cannot be written keeps its older format."""
        return bool(self._db.value("PRAGMA user_version") >= 3)

    def save_fetches(self, fetches: Sequence[tuple[Fetch, bytes]]) -> None:
        rows = [Row(fetch.url, *pack_fetch(fetch, body)) for fetch, body in fetches]
        with self._db.transaction() as sql:
            sql.executemany(
                """INSERT OR IGNORE INTO earlier
                   SELECT url, page, body FROM fetches WHERE url = ? AND body != ?""",
                [(row.url, row.body) for row in rows],
            )
            sql.executemany(
                """INSERT INTO fetches VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                   answer = excluded.answer,
                   page = coalesce(excluded.page, page), body = coalesce(excluded.body, body)""",
                rows,
            )
        self._db.checkpoints.note_written(sum(len(cell or "") for row in rows for cell in row))

    def texts(self, urls: Sequence[str], *, with_documents: bool = True) -> list[StoredText]:
        if not self._is_upgraded:
            return []
        rows = self._db.rows(
            """SELECT url, facts, CASE WHEN ? THEN document END FROM texts
               WHERE url IN (SELECT value FROM json_each(?))""",
            [with_documents, json.encode(urls).decode()],
        )
        return [StoredText(*row) for row in rows]

    def save_texts(self, texts: Sequence[StoredText]) -> None:
        if self._db.may_write():
            with self._db.transaction() as sql:
                sql.executemany("INSERT OR REPLACE INTO texts VALUES (?, ?, ?)", texts)

    def preview(self, urls: Sequence[str]) -> None:
        """Nobody can watch the graph file, so it is loaded in bulk when a question needs it."""

    def fetched_urls(self) -> list[str]:
        return [url for (url,) in self._db.rows("SELECT url FROM fetches ORDER BY url")]

    def save_site(self, site: StoredSite, decisions: Sequence[Decision]) -> None:
        with self._db.transaction() as sql:
            [(key,)] = sql.execute(
                """INSERT INTO sites (home, site) VALUES (?, ?)
                   ON CONFLICT DO UPDATE SET site = excluded.site, topic = NULL RETURNING id""",
                [site.home, json.encode(replace(site, seeds=()))],
            ).fetchall()
            for seed in site.seeds:
                _move_seed(sql, seed, key)
            _revise(sql, site.home)
            sql.execute("DELETE FROM decisions WHERE site = ?", [key])
            sql.executemany(
                "INSERT INTO decisions VALUES (?, ?, ?, NULL, ?)",
                ((key, d.url, d.in_site, msgpack.encode(d)) for d in decisions),
            )
            sql.execute(
                "DELETE FROM earlier WHERE url IN (SELECT url FROM decisions WHERE site = ?)", [key]
            )
            write_nodes(sql, decisions, self)
            mark_pending(sql, site.home, has_new_pages=True)

    def save_kinds(self, site: StoredSite, decisions: Sequence[Decision]) -> None:
        if not self._db.may_write():
            return
        with self._db.transaction() as sql:
            key = self._db.value(f"SELECT {_SITE_ID}", [site.home])
            earlier = self._site(key, self._db.value("SELECT site FROM sites WHERE id = ?", [key]))
            packed = json.encode(replace(site, seeds=()))
            sql.execute("UPDATE sites SET site = ? WHERE id = ?", [packed, key])
            changed = sql.executemany(
                "UPDATE decisions SET decision = ?1 WHERE site = ? AND url = ? AND decision != ?1",
                ((msgpack.encode(d), key, d.url) for d in decisions if d.in_site),
            )
            if changed.rowcount > 0 or earlier.boilerplate != site.boilerplate:
                _revise(sql, site.home)
            mark_pending(sql, site.home)

    def save_seed(self, home: str, seed: str) -> None:
        with self._db.transaction() as sql:
            _move_seed(sql, seed, self._db.value(f"SELECT {_SITE_ID}", [home]))

    def drop_site(self, home: str) -> None:
        with self._db.transaction() as sql:
            sql.execute("DELETE FROM sites WHERE home = ?", [home])
            sql.execute("DELETE FROM corrections WHERE home = ?", [home])
            sql.execute("DELETE FROM labels WHERE home = ?", [home])
            mark_pending(sql, home, has_new_pages=True)

    def sites(self) -> list[StoredSite]:
        return [
            self._site(*row) for row in self._db.rows("SELECT id, site FROM sites ORDER BY home")
        ]

    def count_sites(self) -> int:
        return int(self._db.value("SELECT count(*) FROM sites"))

    def site(self, url: str) -> StoredSite | None:
        rows = self._db.rows(
            f"""SELECT id, site FROM sites
                WHERE id = coalesce((SELECT site FROM seeds WHERE url = ?), {_SITE_ID})""",
            [url, url],
        )
        return self._site(*rows[0]) if rows else None

    def sites_that_met(self, url: str) -> list[tuple[StoredSite, Decision]]:
        rows = self._db.rows(
            """SELECT id, sites.site, url, in_site, decision
               FROM decisions JOIN sites ON id = decisions.site
               WHERE url = ? ORDER BY home""",
            [url],
        )
        return [(self._site(key, site), read_decision(*row)) for key, site, *row in rows]

    def decisions(self, home: str) -> list[Decision]:
        sql = f"SELECT url, in_site, decision FROM decisions WHERE site = {_SITE_ID} ORDER BY url"
        return [read_decision(*row) for row in self._db.rows(sql, [home])]

    def save_corrections(self, home: str, rules: Sequence[Rule]) -> None:
        with self._db.transaction() as sql:
            sql.execute("DELETE FROM corrections WHERE home = ?", [home])
            if rules:
                sql.execute("INSERT INTO corrections VALUES (?, ?)", [home, json.encode(rules)])

    def corrections(self) -> dict[str, list[Rule]]:
        rows = self._db.rows("SELECT home, rules FROM corrections ORDER BY home")
        return {home: json.decode(rules, type=list[Rule]) for home, rules in rows}

    def save_ranks(self, home: str, scores: Mapping[str, float]) -> None:
        if not self._db.may_write():
            return
        with self._db.transaction() as sql:
            key = self._db.value(f"SELECT {_SITE_ID}", [home])
            sql.execute("UPDATE decisions SET rank = NULL WHERE site = ? AND rank NOTNULL", [key])
            sql.executemany(
                "UPDATE decisions SET rank = ? WHERE site = ? AND url = ?",
                ((score, key, url) for url, score in scores.items()),
            )
            mark_pending(sql, home)

    def ranks(self, home: str) -> dict[str, float]:
        sql = (
            f"SELECT url, rank FROM decisions WHERE site = {_SITE_ID} AND rank NOTNULL ORDER BY url"
        )
        return dict(self._db.rows(sql, [home]))

    def save_topic(self, home: str, topic: Topic) -> None:
        if not self._db.may_write():
            return
        with self._db.transaction() as sql:
            answers = with_answer(self._answers(home), topic)
            sql.execute("UPDATE sites SET topic = ? WHERE home = ?", [answers, home])
            mark_pending(sql, home)

    def topics(self, home: str) -> list[Topic]:
        sql = "SELECT label FROM labels WHERE home = ?"
        label = self._db.value(sql, [home]) if self._is_upgraded else None
        return read_topics(home, label, self._answers(home))

    def topic(self, home: str) -> Topic | None:
        return next(iter(self.topics(home)), None)

    def _answers(self, home: str) -> Packed:
        answers: Packed = self._db.value("SELECT topic FROM sites WHERE home = ?", [home])
        return answers

    def save_label(self, home: str, label: str | None) -> None:
        with self._db.transaction() as sql:
            sql.execute("DELETE FROM labels WHERE home = ?", [home])
            if label:
                sql.execute("INSERT INTO labels VALUES (?, ?)", [home, label])
            mark_pending(sql, home)

    def labels(self) -> dict[str, str]:
        sql = "SELECT home, label FROM labels ORDER BY home"
        return dict(self._db.rows(sql)) if self._is_upgraded else {}

    def save_site_links(self, home: str, links: Sequence[SiteLink]) -> None:
        if not self._db.may_write():
            return
        with self._db.transaction() as sql:
            sql.execute("DELETE FROM site_links WHERE source = ?", [home])
            sql.executemany("INSERT INTO site_links VALUES (?, ?, ?, ?)", links)
            mark_pending(sql, home)

    def all_site_links(self) -> list[SiteLink]:
        rows = self._db.rows("SELECT * FROM site_links ORDER BY source, target")
        return [SiteLink(*row) for row in rows]

    def save_derived(self, name: Derived, by_home: Mapping[str, bytes]) -> None:
        if by_home and self._db.may_write():
            with self._db.transaction() as sql:
                sql.executemany(
                    "INSERT OR REPLACE INTO derived SELECT ?, home, ? FROM sites WHERE home = ?",
                    ((name, value, home) for home, value in by_home.items()),
                )

    def derived(self, name: Derived, home: str | None = None) -> dict[str, bytes]:
        which = "home = ?" if home else "? ISNULL"
        sql = f"SELECT home, value FROM derived WHERE name = ? AND {which} ORDER BY home"
        return dict(self._db.rows(sql, [name, home])) if self._is_upgraded else {}

    def save_layout(self, home: str, layout: Layout) -> None:
        if self._db.may_write():
            with self._db.transaction() as sql:
                mark_pending(sql, home)
                self.save_derived("layout", {home: pack(msgpack.encode(layout))})

    def revisions(self) -> dict[str, str]:
        revision = "revision" if self._is_upgraded else "''"
        return dict(self._db.rows(f"SELECT home, {revision} FROM sites ORDER BY home"))

    def sites_lacking(self, name: Derived) -> list[str]:
        sql = "SELECT home FROM derived WHERE name = ?"
        having = self._db.rows(sql, [name]) if self._is_upgraded else ()
        return sorted(home for (home,) in {*self._db.rows("SELECT home FROM sites")} - {*having})

    def site_links(self, home: str) -> dict[str, int]:
        sql = "SELECT target, links FROM site_links WHERE source = ? ORDER BY target"
        return dict(self._db.rows(sql, [home]))

    def _rows(self, urls: list[str], *, with_bodies: bool) -> list[Row]:
        rows = self._db.rows(
            """SELECT url, answer, page, CASE WHEN ? THEN body END FROM fetches
               WHERE url IN (SELECT value FROM json_each(?))""",
            [with_bodies, json.encode(urls).decode()],
        )
        return [Row(*row) for row in rows]

    def _earlier(self, url: str) -> tuple[bytes, bytes] | None:
        return next(
            iter(self._db.rows("SELECT page, body FROM earlier WHERE url = ?", [url])), None
        )

    def _replace_pages(self, changes: list[tuple[str, bytes, bytes]]) -> None:
        if self._db.may_write():
            with self._db.transaction() as sql:
                sql.executemany(
                    "UPDATE fetches SET page = ?3 WHERE url = ?1 AND page = ?2", changes
                )

    def _site(self, key: int, site: bytes) -> StoredSite:
        seeds = self._db.rows("SELECT url FROM seeds WHERE site = ? ORDER BY rowid", [key])
        return replace(json.decode(site, type=StoredSite), seeds=tuple(url for (url,) in seeds))


def _revise(sql: Connection, home: str) -> None:
    sql.execute("DELETE FROM derived WHERE home = ?", [home])
    sql.execute(
        "UPDATE sites SET revision = ?, has_details = false WHERE home = ?",
        [uuid.uuid4().hex, home],
    )


def _move_seed(sql: Connection, seed: str, site: int) -> None:
    before = sql.execute("DELETE FROM seeds WHERE url = ? RETURNING site", [seed]).fetchall()
    sql.execute("INSERT INTO seeds VALUES (?, ?)", [seed, site])
    for (loser,) in before:
        dropped = sql.execute(
            """DELETE FROM sites WHERE id = ? AND NOT EXISTS (SELECT 1 FROM seeds WHERE site = id)
               AND home NOT IN (SELECT home FROM corrections)
               AND home NOT IN (SELECT home FROM labels) RETURNING home""",
            [loser],
        )
        for (home,) in dropped.fetchall():
            mark_pending(sql, home, has_new_pages=True)


def mark_pending(sql: Connection, home: str, *, has_new_pages: bool = False) -> None:
    sql.execute(
        """INSERT INTO pending_sites VALUES (?, ?)
           ON CONFLICT DO UPDATE SET has_new_pages = has_new_pages OR excluded.has_new_pages""",
        [home, has_new_pages],
    )
