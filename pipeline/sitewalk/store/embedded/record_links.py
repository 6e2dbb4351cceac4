"""The graph's questions, answered from the record's copy of the links.

An onlooker cannot open the graph file. And Ladybug's path search takes time for every page in the
store, however few it visits, so a long list of small sites would take quadratic time there.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from sitewalk.store.codec import unpack_edges
from sitewalk.store.embedded.database import Database
from sitewalk.store.hops import within_hops

_SMALL_SHARE = 0.01
_MEMBERS = "decisions WHERE in_site AND site = (SELECT id FROM sites WHERE home = ?)"


def is_small(record: Database, home: str) -> bool:
    urls_in_store = record.value("SELECT max(rowid) FROM nodes") or 0
    return bool(
        record.value(f"SELECT count(*) FROM {_MEMBERS}", [home]) < _SMALL_SHARE * urls_in_store
    )


def links_within(record: Database, home: str) -> Iterator[tuple[str, list[str]]]:
    packed = _packed_links(record, home)
    own = {url: url for url in packed}  # So that all links to a page share one string.
    for url, links in packed.items():
        yield url, list(filter(None, map(own.get, unpack_edges(links))))


def links_leaving(record: Database, home: str) -> list[tuple[str, str]]:
    packed = _packed_links(record, home)
    return sorted(
        (url, to) for url in packed for to in unpack_edges(packed[url]) if to not in packed
    )


def targets_of(record: Database, urls: list[str]) -> Iterator[str]:
    for url in urls:
        yield from unpack_edges(record.value("SELECT links FROM nodes WHERE url = ?", [url]))


def sources_of(record: Database, urls: list[str]) -> Iterator[str]:
    wanted = set(urls)
    for source, links in record.stream("SELECT url, links FROM nodes WHERE links NOTNULL"):
        if not wanted.isdisjoint(unpack_edges(links)):
            yield source


def component_in(links: Mapping[str, list[str]], home: str) -> list[str]:
    sources = defaultdict(list)
    for source, targets in links.items():
        for target in targets:
            sources[target].append(source)

    def closure(step: Mapping[str, list[str]]) -> set[str]:
        return set(
            within_hops(home, len(links), lambda rim: (u for r in rim for u in step.get(r, ())))
        )

    return sorted({home} | (closure(links) & closure(sources)))


def _packed_links(record: Database, home: str) -> dict[str, bytes | None]:
    sql = f"SELECT url, links FROM nodes WHERE url IN (SELECT url FROM {_MEMBERS})"
    return dict(record.rows(sql, [home]))
