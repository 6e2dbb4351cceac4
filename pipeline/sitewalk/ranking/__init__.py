"""Which pages matter: PageRank, weighted by how alike the links of two pages are."""

from sitewalk.ranking.pagerank import DAMPING, link_shares, rank_pages

__all__ = ["DAMPING", "link_shares", "rank_pages"]
