"""Ranks the strongly connected component around a site's home page."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store

if TYPE_CHECKING:
    from scipy.sparse import csr_array

TOP_PAGES = 20


def ranked_pages(store: Store, site: StoredSite, *, plain: bool = False) -> list[str]:
    """The component's pages, best first, less walls, forwarding stubs and filtered views."""
    return fit_to_list(store, site, scores_of(store, site, plain=plain))


def fit_to_list(store: Store, site: StoredSite, scores: Mapping[str, float]) -> list[str]:
    unfit = {decision.url for decision in store.decisions(site.home) if not decision.can_be_key}
    return [url for url in best_first(scores, site.home) if url not in unfit]


def best_first(scores: Mapping[str, float], home: str) -> list[str]:
    # Rounded, so that equal pages keep one order whatever the noise in their last digits.
    return sorted(scores, key=lambda url: (-round(scores[url], 8), url != home, url))


def scores_of(store: Store, site: StoredSite, *, plain: bool = False) -> dict[str, float]:
    """The similarity-weighted scores are the site's own, and are kept; plain ones are not."""
    if not plain and (stored := store.ranks(site.home)):
        return stored
    urls = store.component(site.home) if site.pages > 1 else [site.home]
    scores = {site.home: 1.0}
    if len(urls) > 1:
        from sitewalk.ranking import rank_pages

        ranks = rank_pages(link_matrix(store, site.home, urls), plain=plain)
        scores = dict(zip(urls, ranks.tolist(), strict=True))
    if not plain:
        store.save_ranks(site.home, scores)
    return scores


def link_matrix(store: Store, home: str, urls: list[str]) -> "csr_array":
    """The links among `urls`, row to column."""
    import numpy as np
    from scipy.sparse import csr_array

    number = {url: index for index, url in enumerate(urls)}
    rows = [np.empty(0, np.int32)] * len(urls)
    for source, targets in store.links(home):
        if source in number:
            rows[number[source]] = np.array([number[t] for t in targets if t in number], np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    links = csr_array((np.ones(starts[-1]), np.concatenate(rows), starts), (len(urls), len(urls)))
    links.sort_indices()
    return links


def scores_by_gds(store: Store, home: str, plain: bool) -> dict[str, float]:
    from sitewalk.ranking import link_shares
    from sitewalk.store.neo4j import Neo4jStore

    assert isinstance(store, Neo4jStore)
    gds = store.gds(home)
    urls = gds.component()
    shares = link_shares(link_matrix(store, home, urls), plain)
    return dict(zip(urls, gds.page_rank(shares), strict=True))
