"""Links and components of sites that are a small part of their store.

Ladybug's path search takes time for every page in the store, however few it visits. A long list of
sites would take quadratic time, so such a site is answered from the record's copy of its links.
"""

from collections import defaultdict
from collections.abc import Mapping

from sitewalk.store.codec import unpack_edges
from sitewalk.store.embedded.database import Database
from sitewalk.store.hops import within_hops

_SMALL_SHARE = 0.01
_MEMBERS = "decisions WHERE in_site AND site = (SELECT id FROM sites WHERE home = ?)"


def links_if_small(record: Database, home: str) -> dict[str, list[str]] | None:
    """Each page of the site with the site's pages that it links to, or None for a larger site."""
    urls_in_store = record.value("SELECT max(rowid) FROM nodes") or 0
    if record.value(f"SELECT count(*) FROM {_MEMBERS}", [home]) >= _SMALL_SHARE * urls_in_store:
        return None
    sql = f"SELECT url, links FROM nodes WHERE url IN (SELECT url FROM {_MEMBERS})"
    packed = dict(record.rows(sql, [home]))
    return {url: [to for to in unpack_edges(packed[url]) if to in packed] for url in packed}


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
