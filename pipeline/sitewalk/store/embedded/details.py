"""The facts of pages and the places of links. Only a user's own query waits for them."""

from collections.abc import Callable, Sequence
from sqlite3 import Connection

from msgspec import Struct, msgpack

from sitewalk.content.template import Template
from sitewalk.store import facts
from sitewalk.store.answers import Row
from sitewalk.store.batches import batched
from sitewalk.store.embedded.nodes import is_member
from sitewalk.store.facts import Facts
from sitewalk.store.links import aliases_in
from sitewalk.store.model import Decision
from sitewalk.web.compression import pack, unpack
from sitewalk.web.fetch import Outcome
from sitewalk.web.page import Page

Reader = Callable[[list[str]], tuple[dict[str, Row], dict[str, Page]]]

_AT_ONCE = 100


class Details(Struct, omit_defaults=True):
    facts: Facts = {}
    digest: str = ""
    body_targets: set[str] = set()
    redirects_to: str | None = None


def unpack_details(packed: bytes | None) -> Details:
    return msgpack.decode(unpack(packed), type=Details) if packed else Details()


def strays(sql: Connection) -> list[Decision]:
    """The URLs that stayed in the graph when every site had lost them."""
    rows = sql.execute(
        "SELECT url, outcome FROM nodes WHERE details ISNULL AND outcome != 'not-fetched'"
    )
    return [Decision(url=url, outcome=Outcome(outcome)) for url, outcome in rows]


def write_details(
    sql: Connection, decisions: Sequence[Decision], template: Template, read: Reader
) -> None:
    aliases = aliases_in(decisions)
    for batch in batched(decisions, _AT_ONCE):
        rows, pages = read([decision.url for decision in batch])
        for decision in batch:
            url = decision.url
            node = sql.execute("SELECT outcome, details FROM nodes WHERE url = ?", [url]).fetchone()
            if not node or node[0] != decision.outcome:  # It is still another site's page.
                continue
            row, old = rows.get(url), unpack_details(node[1])
            new = Details(facts.answered(row and row.answer))
            if row and node[0] == "page" and (page := pages.get(url)):
                is_same = old.digest == page.digest
                said = old.facts if is_same else facts.declared(row.answer, row.body)
                new = Details(said | new.facts, page.digest, old.body_targets)
                if decision.in_site or not (is_same and is_member(sql, url)):
                    new.facts |= facts.own_words(page, template)
                    new.body_targets = facts.body_targets(page, template, aliases)
            elif target := facts.redirect_target(decision, row and row.answer):
                new.redirects_to = target
                sql.execute("INSERT OR IGNORE INTO nodes (url) VALUES (?)", [target])
            if new != old:
                sql.execute(
                    """UPDATE nodes SET details = ?, pending = coalesce(pending, 'changed')
                       WHERE url = ?""",
                    [pack(msgpack.encode(new)), url],
                )
