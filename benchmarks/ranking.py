"""Similarity plus weighted PageRank, beside NetworkX's plain PageRank on the same graphs.

    python -m benchmarks.ranking

Each side runs in a process of its own. The time is CPU time, and leaves out building the
matrix or the DiGraph. The memory is the peak of the whole process, with the graph.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sitewalk.ranking import rank_pages


class Shape(NamedTuple):
    name: str
    pages: int
    menu: int
    """Links on each page to the same few pages."""
    section_menu: int
    """Links on each page to the first pages of its section."""
    scattered: int
    """Links on each page to pages drawn at random."""
    sites: int = 1


SECTION_PAGES = 500
SHAPES = (
    Shape("Menu of 20, 30 random links", 100_000, 20, 0, 30),
    Shape("Menu of 5, 45 random links", 100_000, 5, 0, 45),
    Shape("Menu of 10, section menus of 30, 10 random links", 100_000, 10, 30, 10),
    Shape("Dense", 1_000, 0, 0, 693),
    Shape("2,000 tiny sites", 20, 4, 0, 3, sites=2_000),
)


def make_links(shape: Shape) -> csr_array:
    rng = np.random.default_rng(0)
    pages = np.arange(shape.pages, dtype=np.int32)[:, None]
    targets = np.hstack(
        [
            np.tile(np.arange(shape.menu), (shape.pages, 1)),
            pages - pages % SECTION_PAGES + np.arange(shape.section_menu),
            rng.integers(shape.pages, size=(shape.pages, shape.scattered)),
        ]
    )
    others = targets != pages
    sources = np.broadcast_to(pages, targets.shape)[others]
    # Pages are numbered at random, so that no method gains from menus being neighbours.
    numbers = rng.permutation(shape.pages).astype(np.int32)
    marks = np.ones(len(sources), dtype=bool)
    size = shape.pages, shape.pages
    return csr_array((marks, (numbers[sources], numbers[targets[others]])), shape=size)


def measure(shape: Shape, side: str) -> tuple[int, float, float]:
    """Links, CPU seconds and peak megabytes."""
    graph = links = make_links(shape)
    rank = rank_pages
    if side == "networkx":
        import networkx

        graph, rank = networkx.DiGraph(), networkx.pagerank
        graph.add_edges_from(zip(*(ends.tolist() for ends in links.nonzero()), strict=True))
    start = time.process_time()
    for _ in range(shape.sites):
        rank(graph)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return links.nnz, seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    print("| Graph | Pages | Links | sitewalk | NetworkX | Times faster | Peak | NetworkX's peak |")
    print("|---" * 8 + "|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for shape in SHAPES:
            links, ours, our_peak = pool.submit(measure, shape, "sitewalk").result()
            _, theirs, their_peak = pool.submit(measure, shape, "networkx").result()
            print(
                f"| {shape.name} | {shape.pages:,} | {links:,} | {ours:.2f} s | {theirs:.2f} s "
                f"| {theirs / ours:.1f} | {our_peak:,.0f} MB | {their_peak:,.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
