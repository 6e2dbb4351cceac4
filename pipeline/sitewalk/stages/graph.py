"""Puts into the graph what is otherwise worked out at first use."""

from sitewalk.stages.citations import link_sites
from sitewalk.stages.kinds import judged
from sitewalk.stages.outline import outline_of
from sitewalk.stages.rank import scores_of
from sitewalk.store.layout import Layout
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store


def complete_graph(store: Store, *, with_chunks: bool) -> None:
    """For every site, so that an answer never depends on what was asked before."""
    lacking = set(store.sites_lacking("layout"))
    for site in store.sites() if lacking else ():
        if site.home in lacking:
            _lay_out(store, site)
    link_sites(store)
    if store.is_watched:
        _index(store, None, is_wanted=with_chunks)


def show_site(store: Store, site: StoredSite) -> None:
    """Where other programs read the graph, they find a site whole as soon as it is stored."""
    if store.is_watched:
        if not store.derived("layout", site.home):
            _lay_out(store, site)
        _index(store, site.home, is_wanted=False)


def _lay_out(store: Store, site: StoredSite) -> None:
    site = judged(store, site).site
    scores_of(store, site)
    key_pages = {url: place for place, (url, _) in enumerate(site.key_pages, 1)}
    store.save_layout(site.home, Layout(outline_of(store, site), _depths(store, site), key_pages))


def _depths(store: Store, site: StoredSite) -> dict[str, int]:
    links, depths = dict(store.links(site.home)), {site.home: 0}
    queue = [site.home]
    for url in queue:
        fresh = [target for target in links.get(url, ()) if target not in depths]
        depths |= dict.fromkeys(fresh, depths[url] + 1)
        queue += fresh
    return depths


def _index(store: Store, home: str | None, *, is_wanted: bool) -> None:
    """Once a store has chunks, they follow every change."""
    from sitewalk.stages.search import current_index

    if is_wanted or store.passages().size():
        with current_index(store, home):
            pass
