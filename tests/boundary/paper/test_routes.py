from collections import Counter
from itertools import islice, pairwise
from random import Random

import networkx as nx
import pytest

from sitewalk.boundary.paper import routes
from sitewalk.boundary.paper.clusters import TwoMeans
from sitewalk.boundary.paper.neighbourhoods import Neighbourhoods
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page

ROOT = "http://a.test/"


def answer(web, url):
    """In `web`, a page has a list of links and a redirect has the name of its target."""
    entry = web.get(url.removeprefix(ROOT))
    if entry is None:
        return Fetch(url=url, outcome=Outcome.BROKEN)
    if isinstance(entry, str):
        return Fetch(url=url, outcome=Outcome.REDIRECT, target=ROOT + entry)
    page = Page(url=url, links={ROOT + name: "" for name in entry})
    return Fetch(url=url, outcome=Outcome.PAGE, page=page)


def visits(web, route, steps, reset=None):
    """The pages visited from "s". Those with a name in capitals are noise."""
    graph = Neighbourhoods(answer(web, ROOT + "s").page)
    clusters = TwoMeans(graph.seed, {"site": 1})

    def follow(moves):
        for move in moves:
            name = move.url.removeprefix(ROOT)
            if isinstance(move, routes.Request):
                graph.learn(answer(web, move.url))
                clusters.learn(move.url, {"noise" if name.isupper() else "site": 1})
            else:
                clusters.visit(move.url)
                yield name

    extra = () if reset is None else (clusters, reset)
    return list(islice(follow(route(graph, Random(1), *extra)), steps))


def uneven_web():
    graph = nx.barabasi_albert_graph(20, 2, seed=3)
    names = {node: f"p{node}" if node else "s" for node in graph}
    return {names[node]: [names[other] for other in graph[node]] for node in graph}


def test_mhrw_visits_an_undirected_graph_uniformly():
    web = uneven_web()
    assert max(map(len, web.values())) >= 4 * min(map(len, web.values()))
    counts = Counter(visits(web, routes.metropolis_route, 80_000))
    assert counts == pytest.approx(dict.fromkeys(web, 80_000 / len(web)), rel=0.15)


def test_rw_visits_an_undirected_graph_by_degree():
    web = uneven_web()
    per_link = 80_000 / sum(map(len, web.values()))
    counts = Counter(visits(web, routes.simple_route, 80_000))
    assert counts == pytest.approx({page: per_link * len(web[page]) for page in web}, rel=0.1)


@pytest.mark.parametrize(
    ("route", "reset"),
    [(routes.simple_route, None), (routes.metropolis_route, None), (routes.self_avoiding_route, 1)],
)
def test_dead_ends_and_failed_links_restart_at_the_seed(route, reset):
    for last_links in ([], ["gone"], ["loop"], ["itself"]):
        web = {"s": ["a"], "a": ["b"], "b": last_links, "loop": "pool", "pool": "loop"}
        assert visits(web | {"itself": "b"}, route, 6, reset) == list("absabs")


def test_degree_counts_distinct_pages_as_they_become_known():
    web = {"s": ["s", "a", "old", "older", "gone", "back", "x.pdf"], "a": ["gone", "older"]}
    web |= {"older": "old", "old": "a", "back": "s"}
    graph = Neighbourhoods(answer(web, ROOT + "s").page)
    degrees = [graph.degree(graph.seed)]
    for name in ("older", "gone", "back", "old", "a"):
        graph.learn(answer(web, ROOT + name))
        degrees.append(graph.degree(graph.seed))
    assert degrees == [5, 4, 3, 2, 1, 1]
    assert graph.of == {ROOT + "s": [ROOT + "a"], ROOT + "a": []}
    assert graph.degree(ROOT + "a") == 1


def test_sarw_repeats_no_page_within_a_run():
    web = dict.fromkeys("sabcd", tuple("sabcd"))
    seen = visits(web, routes.self_avoiding_route, 100, reset=0)
    runs = "".join(seen).rstrip("s").split("s")
    assert {"".join(sorted(run)) for run in runs} == {"abcd"}
    assert len(set(runs)) > 5


def test_sarw_goes_on_through_noise_with_chance_r_to_the_power_j():
    web = {page: [onward] for page, onward in pairwise("sABcDE")} | {"E": []}
    seen = "".join(visits(web, routes.self_avoiding_route, 60_000, reset=0.8))
    assert seen.count("AB") / seen.count("A") == pytest.approx(0.8, abs=0.02)
    # A run that ends at B starts again at s or at c, so c follows more often than 0.8 ** 2.
    assert seen.count("Bs") / seen.count("B") == pytest.approx((1 - 0.8**2) / 2, abs=0.02)


def test_sarw_forgives_one_noise_page_for_each_site_page():
    web = {page: [onward] for page, onward in pairwise("sAbcd")} | {"d": []}
    seen = "".join(visits(web, routes.self_avoiding_route, 5_000, reset=0.5))[:-1]
    assert {after for page, after in pairwise(seen) if page == "A"} == set("sbcd")
    assert {after for page, after in pairwise(seen) if page == "b"} == {"c"}
