"""PageRank in which a page passes more rank to the pages most like it (Zhang et al., formula 3)."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sitewalk.ranking.similarity import link_similarity

DAMPING = 0.85

_TOLERANCE = 1e-11
# Each round shrinks the error by DAMPING, so past this many only rounding is left.
_MAX_ROUNDS = 300


def rank_pages(links: csr_array, *, plain: bool = False) -> NDArray[np.float64]:
    """A score for each page of a square matrix whose rows link to its columns.

    The scores sum to the number of pages. With `plain`, all links of a page count alike.

    >>> rank_pages(csr_array([[0, 1, 1], [1, 0, 0], [1, 0, 0]])).round(2)
    array([1.46, 0.77, 0.77])
    """
    return settle_ranks(link_shares(links, plain))


def link_shares(links: csr_array, plain: bool = False) -> csr_array:
    """Each link's share of its source's rank.

    Every distinct link between two pages has a stored entry, even if its share is 0.
    """
    links = _distinct_links(links)
    weights = np.ones(links.nnz) if plain else link_similarity(links)
    return share_out(csr_array((weights, links.indices, links.indptr), shape=links.shape))


def share_out(weights: csr_array) -> csr_array:
    """Scale each row to a sum of 1. A row whose stored weights are all 0 is shared equally."""
    degrees = np.diff(weights.indptr)
    totals = weights.sum(axis=1)
    shares = weights.data + np.repeat(totals == 0, degrees)
    shares /= np.repeat(np.where(totals == 0, degrees, totals), degrees)
    return csr_array((shares, weights.indices, weights.indptr), shape=weights.shape)


def settle_ranks(shares: csr_array) -> NDArray[np.float64]:
    """Pass rank along the links until it settles. A page with no links gives to all pages."""
    pages = shares.shape[0]
    inflow = shares.T
    dead_ends = np.flatnonzero(np.diff(shares.indptr) == 0)
    ranks = np.ones(pages)
    for _ in range(_MAX_ROUNDS if pages else 0):
        before = ranks
        ranks = 1 - DAMPING + DAMPING * (inflow @ before + before[dead_ends].sum() / pages)
        if (abs(ranks - before) < _TOLERANCE * ranks).all():
            break
    return ranks


def _distinct_links(links: csr_array) -> csr_array:
    if links.shape[0] != links.shape[1]:
        raise ValueError(f"A link matrix must be square, not {links.shape}.")
    sources, targets = (pages.astype(np.int32, copy=False) for pages in links.nonzero())
    others = sources != targets
    marks = np.ones(np.count_nonzero(others), dtype=bool)
    return csr_array((marks, (sources[others], targets[others])), shape=links.shape)
