"""Reading what a store holds."""

from collections.abc import Sequence
from typing import Any

from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, chosen_kinds
from sitewalk.outputs.corpus import Corpus
from sitewalk.outputs.files import output_path, write_files
from sitewalk.results import Neighbours, Section, Site, SitePage
from sitewalk.stages.conclude import describe
from sitewalk.stages.graph import complete_graph
from sitewalk.stages.kinds import judged
from sitewalk.stages.outline import outline_of
from sitewalk.store.lookup import find_site, variants
from sitewalk.store.readonly import check_read_only
from sitewalk.web.fetch import Outcome


def sites(*, out: AnyPath | None = None, db: Db = None) -> list[Site]:
    """The stored sites, by home URL. `out` also gets a row for each, as CSV."""
    path = None if out is None else output_path(out)
    with open_store(db) as store:
        if path is None:
            return [describe(store, site) for site in store.sites()]
        corpus = Corpus(store)
        write_files({path: corpus.spreadsheet()})
        return corpus.sites


def pages(
    site: str | None = None, *, db: Db = None, all: bool = False, kind: str | Sequence[str] = ()
) -> list[SitePage]:
    """The site's pages, by URL. `all` adds those fetched and left out; `kind` keeps only some."""
    wanted = chosen_kinds(kind)
    with open_store(db) as store:
        stored, decisions = judged(store, find_site(store, site))
        sections = outline_of(store, stored).titles
    return [
        SitePage(
            url=d.url,
            title=d.title,
            in_site=d.in_site,
            reason=d.reason,
            confidence=d.confidence,
            kind=d.kind,
            kind_reason=d.kind_reason or None,
            copy_of=d.copy_of,
            kind_confidence=d.kind_confidence,
            section=sections.get(d.url),
        )
        for d in decisions
        if (d.kind in wanted if d.in_site else all and d.outcome is Outcome.PAGE)
    ]


def outline(site: str | None = None, *, db: Db = None) -> Section:
    """The site as its own menus, breadcrumbs and categories arrange it."""
    with open_store(db) as store:
        stored = judged(store, find_site(store, site)).site
        sections = outline_of(store, stored).sections
    content = (stored.kinds or {}).get("content", 0)
    whole = Section(title=stored.title, url=stored.home, pages=content, sections=[])
    nodes = [Section(title=s.title, url=s.url, pages=s.pages, sections=[]) for s in sections]
    for section, node in zip(sections, nodes, strict=True):
        (whole if section.parent is None else nodes[section.parent]).sections.append(node)
    return whole


def neighbours(url: str, *, db: Db = None, hops: int = 1) -> Neighbours:
    """The URLs that `url` reaches, and the pages that reach it, within `hops` links."""
    if hops < 1:
        raise InputError(f"--hops must be at least 1, not {hops}.")
    candidates = variants(url)
    with open_store(db) as store:
        for candidate in candidates:
            met = [decision.same_as or candidate for _, decision in store.sites_that_met(candidate)]
            page = candidate if candidate in met or not met else met[0]
            if found := store.neighbours(page, hops):
                return Neighbours(out=found.out, in_=found.into)
    raise InputError(
        f"No stored page is or links to {candidates[0]}.\n`sitewalk pages` lists a site's pages."
    )


def query(cypher: str, *, db: Db = None) -> list[dict[str, Any]]:
    """Run a read-only Cypher query on the graph. A node comes back as its properties."""
    check_read_only(cypher)
    with open_store(db) as opened, opened.for_queries() as store:
        complete_graph(store, with_chunks=True)
        return store.query(cypher)
