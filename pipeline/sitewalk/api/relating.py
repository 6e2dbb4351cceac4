"""How the stored sites stand to each other, and to those that the store lacks."""

from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath
from sitewalk.outputs.csv_lines import csv_line
from sitewalk.outputs.files import output_path, write_files
from sitewalk.results import CitedSite, LinkedSite, Related, SimilarSite
from sitewalk.stages.citations import cited_outside, site_links
from sitewalk.stages.similar import most_similar
from sitewalk.store.lookup import find_site


def related(
    site: str | None = None, *, top: int = 10, out: AnyPath | None = None, db: Db = None
) -> Related:
    """A site's most similar sites, those that it cites and is cited by, and the unstored ones.

    With no site, `outside` is for the whole store. `top` limits `similar` and `outside`, unless it
    is 0. `out` gets `outside` as a CSV file for `crawl --list`.
    """
    if top < 0:
        raise InputError(f"--top must be 0 or more, not {top}.")
    path = None if out is None else output_path(out)
    with open_store(db) as store:
        home = find_site(store, site).home if site else None
        links = sorted(site_links(store), key=lambda link: (-link.body_links, -link.links))
        sites = store.sites()
        similar = most_similar(store, home, top or len(sites)) if home else []
        outside = [c for c in cited_outside(store, sites) if home in (None, *c.citing)]
    found = Related(
        site=home,
        similar=[SimilarSite(site=other, score=score) for other, score in similar],
        cites=[
            LinkedSite(site=each.target, links=each.links, body_links=each.body_links)
            for each in links
            if each.source == home
        ],
        cited_by=[
            LinkedSite(site=each.source, links=each.links, body_links=each.body_links)
            for each in links
            if each.target == home
        ],
        outside=[
            CitedSite(site=c.url, sites=len(c.citing), links=c.links)
            for c in outside[: top or None]
        ],
    )
    if path:
        rows = [("url", "cited_by", "links"), *((c.site, c.sites, c.links) for c in found.outside)]
        write_files({path: map(csv_line, rows)})
    return found
