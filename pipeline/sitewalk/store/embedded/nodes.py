"""The record's copy of the graph's pages and links, marked where the graph file lags behind."""

from collections.abc import Mapping, Sequence
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from sitewalk.store.answers import StoredAnswers
from sitewalk.store.codec import pack_edges, unpack_edges
from sitewalk.store.links import aliases_in, edges_of
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome
from sitewalk.web.page import Page


class _Node(NamedTuple):
    url: str
    title: str
    digest: str
    links: bytes
    targets: list[str]


def write_nodes(sql: Connection, decisions: Sequence[Decision], answers: StoredAnswers) -> None:
    fetched = [d.url for d in decisions if d.outcome is Outcome.PAGE]
    targets: dict[str, None] = {}
    for node in answers.read_pages(partial(_node_of, aliases_in(decisions)), fetched):
        links = node.links
        known = sql.execute("SELECT digest, links FROM nodes WHERE url = ?", [node.url]).fetchone()
        if known and known[0] == node.digest:
            edges, earlier = unpack_edges(links), unpack_edges(known[1])
            # Another site may know the same target by another of its URLs.
            edges |= {u: a for u, a in earlier.items() if u not in edges and is_member(sql, u)}
            if edges == earlier:
                continue
            links = pack_edges(edges)
        targets |= dict.fromkeys(node.targets)
        sql.execute(
            """INSERT INTO nodes (url, outcome, title, digest, links)
               VALUES (?, 'page', ?, ?, ?) ON CONFLICT DO UPDATE SET
               pending = coalesce(pending, 'changed'), outcome = 'page', title = excluded.title,
               digest = excluded.digest, links = excluded.links""",
            [node.url, node.title, node.digest, links],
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


def _node_of(aliases: Mapping[str, str], page: Page) -> _Node:
    edges = edges_of(page, aliases)
    return _Node(page.url, page.title, page.digest, pack_edges(edges), list(edges))


def is_member(sql: Connection, url: str) -> bool:
    return bool(sql.execute("SELECT 1 FROM decisions WHERE url = ? AND in_site", [url]).fetchone())
