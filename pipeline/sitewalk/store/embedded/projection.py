"""Brings the graph file up to date with the record."""

from collections.abc import Iterator

from msgspec import json, msgpack

from sitewalk.store.codec import unpack_edges
from sitewalk.store.embedded.database import Database
from sitewalk.store.embedded.decisions import read_decision
from sitewalk.store.embedded.details import unpack_details
from sitewalk.store.embedded.engine import Engine, cell
from sitewalk.store.facts import FACTS
from sitewalk.store.layout import Layout
from sitewalk.store.links import one_line
from sitewalk.store.model import StoredSite
from sitewalk.store.topics import read_topics
from sitewalk.web.compression import unpack
from sitewalk.web.fetch import Outcome

_BATCH = 2_000
_PENDING = "(SELECT home FROM pending_sites)"


def is_behind(record: Database, *, in_any_detail: bool) -> bool:
    """Ranks and topics can wait until a user's own query might read them."""
    sql = "SELECT 1 FROM pending_sites WHERE has_new_pages OR ? LIMIT 1"
    return bool(record.rows(sql, [in_any_detail]))


def is_mostly_changed(record: Database) -> bool:
    """Then loading a new file is quicker than taking the old links out."""
    changed = record.value("SELECT count(*) FROM nodes WHERE pending = 'changed'")
    return bool(changed > _BATCH and 4 * changed > record.value("SELECT max(rowid) FROM nodes"))


def mark_all_pending(record: Database) -> None:
    with record.transaction() as sql:
        sql.execute("UPDATE nodes SET pending = 'new' WHERE pending IS NOT 'new'")
        sql.execute("INSERT OR REPLACE INTO pending_sites SELECT home, true FROM sites")


def catch_up(record: Database, graph: Engine) -> None:
    _write_pages(record, graph)
    _write_sites(record, graph)
    with record.transaction() as sql:
        sql.execute("UPDATE nodes SET pending = NULL WHERE pending IS NOT NULL")
        sql.execute("DELETE FROM pending_sites")


def _write_pages(record: Database, graph: Engine) -> None:
    with record.transaction() as sql:
        pages = "SELECT url, title, outcome, details FROM nodes WHERE pending = ?"
        graph.copy("copy_pages", (_line(*_page(*row)) for row in sql.execute(pages, ["new"])))
        changed = sql.execute(pages, ["changed"])
        while batch := changed.fetchmany(_BATCH):
            # Ladybug cannot tell the type of a column that is all null, so these go as text.
            rows = [["" if v is None else one_line(str(v)) for v in _page(*row)] for row in batch]
            graph.run("update_pages", rows=rows)
            graph.run("delete_links", urls=[url for url, *_ in batch])
        pending = "SELECT url, links, details FROM nodes WHERE pending NOTNULL"
        linking = sql.execute(f"{pending} AND links NOTNULL")
        graph.copy("copy_links", (_link_lines(*row) for row in linking))
        others = sql.execute(f"{pending} AND links ISNULL AND details NOTNULL")
        redirects = ((url, unpack_details(details).redirects_to) for url, _, details in others)
        graph.copy("copy_redirects", (_line(url, target) for url, target in redirects if target))


def _page(url: str, title: str, outcome: str, details: bytes | None) -> list[str | int | None]:
    return [url, title, outcome, *map(unpack_details(details).facts.get, FACTS)]


def _write_sites(record: Database, graph: Engine) -> None:
    homes = [home for (home,) in record.rows("SELECT home FROM pending_sites")]
    for start in range(0, len(homes), _BATCH):
        graph.run("delete_sections", homes=homes[start : start + _BATCH])
        graph.run("delete_sites", homes=homes[start : start + _BATCH])
    sites = record.rows(
        f"""SELECT id, home, site, label, topic FROM sites LEFT JOIN labels USING (home)
            WHERE home IN {_PENDING}"""
    )
    graph.copy("copy_sites", (_site_line(*about) for _, _, *about in sites))
    graph.copy("copy_homes", (_line(home, home) for _, home, *_ in sites))
    for name, in_site in (("copy_members", True), ("copy_outsiders", False)):
        graph.copy(
            name,
            (line for key, home, *_ in sites for line in _decided(record, key, home, in_site)),
        )
    between = record.rows(
        f"SELECT * FROM site_links WHERE source IN {_PENDING} OR target IN {_PENDING}"
    )
    graph.copy("copy_site_links", (_line(*row) for row in between))
    nodes = [(h, node) for _, h, *_ in sites for node in _layout(record, h).section_nodes(h)]
    graph.copy("copy_sections", (_line(*node[:5], home) for home, node in nodes))
    graph.copy("copy_top_sections", (_line(h, n.id) for h, n in nodes if not n.parent))
    graph.copy("copy_subsections", (_line(n.parent, n.id) for _, n in nodes if n.parent))
    graph.copy("copy_held", (_line(node.id, url) for _, node in nodes for url in node.holds))


def _layout(record: Database, home: str) -> Layout:
    packed = record.value("SELECT value FROM derived WHERE home = ? AND name = 'layout'", [home])
    return msgpack.decode(unpack(packed), type=Layout) if packed else Layout()


def _decided(record: Database, key: int, home: str, in_site: bool) -> Iterator[str]:
    layout = _layout(record, home) if in_site else None
    sql = "SELECT url, rank, decision FROM decisions WHERE site = ? AND in_site = ?"
    for url, rank, packed in record.rows(sql, [key, in_site]):
        decision = read_decision(url, in_site, packed)
        if decision.outcome is Outcome.PAGE:
            values = (home, decision.url, decision.reason, decision.confidence)
            of_members = (rank, decision.kind, decision.copy_of, *layout.of(url)) if layout else ()
            yield _line(*values, *of_members)


def _site_line(packed_site: bytes, label: str | None, answers: bytes | None) -> str:
    site = json.decode(packed_site, type=StoredSite)
    topics = read_topics(site.home, label, answers)
    about = (topics[0].label, topics[0].confidence) if topics else (None, None)
    return _line(site.home, site.title, site.pages, site.walk, site.stopped, *about)


def _link_lines(url: str, links: bytes, details: bytes | None) -> str:
    own, places = unpack_details(details).body_targets, ("true", "false") if details else ("", "")
    # Quoting is the slow part of a load. A URL holds no quotation mark, and few anchors do.
    return "".join(
        [
            f'"{url}","{target}",{cell(anchor)},{places[target in own]}\n'
            if '"' in anchor or not anchor
            else f'"{url}","{target}","{anchor}",{places[target in own]}\n'
            for target, anchor in unpack_edges(links).items()
        ]
    )


def _line(*values: str | float | None) -> str:
    cells = (
        cell(one_line(value)) if isinstance(value, str) else "" if value is None else repr(value)
        for value in values
    )
    return ",".join(cells) + "\n"
