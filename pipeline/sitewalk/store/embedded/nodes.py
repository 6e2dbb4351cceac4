"""The record's copy of the graph's pages and links, marked where the graph file lags behind."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from sitewalk.store.codec import pack_edges, unpack_edges
from sitewalk.store.links import aliases_in, edges_of
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome
from sitewalk.web.page import Page


def write_nodes(sql: Connection, decisions: Sequence[Decision], pages: Iterable[Page]) -> None:
    aliases = aliases_in(decisions)
    targets: dict[str, str] = {}
    for page in pages:
        edges = edges_of(page, aliases)
        known = sql.execute("SELECT digest, links FROM nodes WHERE url = ?", [page.url]).fetchone()
        if known and known[0] == page.digest:
            earlier = unpack_edges(known[1])
            # Another site may know the same target by another of its URLs.
            edges |= {u: a for u, a in earlier.items() if u not in edges and is_member(sql, u)}
            if edges == earlier:
                continue
        targets.update(edges)
        sql.execute(
            """INSERT INTO nodes (url, outcome, title, digest, links)
               VALUES (?, 'page', ?, ?, ?) ON CONFLICT DO UPDATE SET
               pending = coalesce(pending, 'changed'), outcome = 'page', title = excluded.title,
               digest = excluded.digest, links = excluded.links""",
            [page.url, page.title, page.digest, pack_edges(edges)],
        )
    sql.executemany("INSERT OR IGNORE INTO nodes (url) VALUES (?)", ((url,) for url in targets))
    sql.executemany(
        """INSERT INTO nodes (url, outcome) VALUES (?, ?) ON CONFLICT DO UPDATE SET
           pending = coalesce(pending, 'changed'), outcome = excluded.outcome,
           digest = '', links = NULL, details = NULL,
           title = iif(excluded.outcome = 'redirect', '', title)
           WHERE outcome != excluded.outcome
           AND NOT EXISTS (SELECT 1 FROM decisions WHERE url = excluded.url AND in_site)""",
        ((d.url, d.outcome.value) for d in decisions if d.outcome is not Outcome.PAGE),
    )


def is_member(sql: Connection, url: str) -> bool:
    return bool(sql.execute("SELECT 1 FROM decisions WHERE url = ? AND in_site", [url]).fetchone())
