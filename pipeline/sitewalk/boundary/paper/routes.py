"""The paper's three random walks (its tables II to IV), each as an endless series of moves.

At a dead end, or a link that gives no page, each starts again from the seed.
"""

from collections.abc import Generator, Iterator, Set
from random import Random
from typing import NamedTuple

from sitewalk.boundary.paper.clusters import TwoMeans
from sitewalk.boundary.paper.neighbourhoods import Neighbourhoods


class Request(NamedTuple):
    """The graph must learn this URL's answer before the route goes on."""

    url: str


class Visit(NamedTuple):
    """One step: this page must be clustered before the route goes on."""

    url: str


Route = Iterator[Request | Visit]


def simple_route(graph: Neighbourhoods, rng: Random) -> Route:
    """RW: any neighbour, so pages with many links to them are visited most."""
    here = graph.seed
    while True:
        here = (yield from _random_neighbour(graph, here, rng)) or graph.seed
        yield Visit(here)


def metropolis_route(graph: Neighbourhoods, rng: Random) -> Route:
    """MHRW: may stay put in place of moving to a page with more links."""
    here = graph.seed
    while True:
        proposed = yield from _random_neighbour(graph, here, rng)
        if proposed is None:
            here = graph.seed
        elif rng.random() < graph.degree(here) / graph.degree(proposed):
            here = proposed
        yield Visit(here)


def self_avoiding_route(
    graph: Neighbourhoods, rng: Random, clusters: TwoMeans, reset: float
) -> Route:
    """SARW: runs that repeat no page, and that end sooner the more noise they meet."""
    here = graph.seed
    while True:
        run, noise = {here}, 0
        while onward := (yield from _random_neighbour(graph, here, rng, run)):
            here = onward
            run.add(here)
            yield Visit(here)
            noise = max(0, noise - 1) if clusters.is_in_site(here) else noise + 1
            if rng.random() >= reset**noise:
                break
        here = rng.choice(clusters.site_pages) if onward else graph.seed
        yield Visit(here)


def _random_neighbour(
    graph: Neighbourhoods, here: str, rng: Random, avoid: Set[str] = frozenset()
) -> Generator[Request, None, str | None]:
    """A fetched neighbour. None at a dead end, or if the chosen link gives no page."""
    while True:
        choices = [url for url in graph.of[here] if url not in avoid] if avoid else graph.of[here]
        url = rng.choice(choices) if choices else None
        while url and url not in graph.of:
            yield Request(url)
            url = graph.resolve(url)
        # A redirect may show that the link was never a choice.
        if url != here and url not in avoid:
            return url
