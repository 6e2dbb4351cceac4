"""What the graph must answer, on both back ends."""

from random import Random

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from sitewalk.store.protocol import Neighbourhood
from tests.support.graphs import (
    broken,
    gone,
    page,
    redirected,
    save_pages,
    save_site,
    url,
    urls,
    whole_graph,
)


def component_by_scipy(links, inside):
    matrix = np.array([[target in links[source] for target in inside] for source in inside])
    _, labels = connected_components(matrix, connection="strong")
    return sorted(
        url(name) for name, label in zip(inside, labels, strict=True) if label == labels[0]
    )


def sorted_links(store, home):
    return {source: sorted(targets) for source, targets in store.links(home)}


@pytest.mark.parametrize("other_urls", [0, 7_000])
def test_the_component_equals_scipys_on_random_sites(store, other_urls):
    save_pages(store, {"hub": range(other_urls)})
    save_site(store, ["hub"])
    shortcuts_would_matter = 0
    for seed in range(8):
        rng = Random(seed)
        names = [f"{seed}-{number}" for number in range(rng.randint(20, 60))]
        inside, outside = names[:-5], names[-5:]
        links = {name: rng.sample(names, rng.randint(1, 3)) for name in inside}
        links |= {name: rng.sample(names, 15) for name in outside}
        save_pages(store, links)
        home = save_site(store, inside, outside).home
        expected = component_by_scipy(links, inside)
        assert store.component(home) == expected
        assert sorted_links(store, home) == {
            url(name): sorted(urls(set(links[name]) & set(inside) - {name})) for name in inside
        }
        through_outside = set(component_by_scipy(links, names)) & set(urls(inside))
        shortcuts_would_matter += through_outside != set(expected)
    assert shortcuts_would_matter >= 6


def test_a_cycle_of_100_pages_is_one_component(store):
    save_pages(store, {number: [(number + 1) % 100] for number in range(100)})
    home = save_site(store, range(100)).home
    assert store.component(home) == sorted(urls(range(100)))
    save_site(store, range(99), outside=[99])
    assert store.component(home) == [home]


def test_an_outside_page_next_to_home_is_not_in_the_component(store):
    save_pages(store, {"a": "bx", "b": "a", "x": "a"})
    assert store.component(save_site(store, "ab", outside="x").home) == urls("ab")


def test_links_and_outside_links_divide_a_sites_links(store):
    save_pages(store, {"a": "zbax", "b": "x", "x": "ab"})
    home = save_site(store, "ab", outside="x").home
    assert sorted_links(store, home) == {url("a"): [url("b")], url("b"): []}
    assert store.outside_links(home) == [tuple(urls(pair)) for pair in ("ax", "az", "bx")]


def test_neighbours_widen_by_hops(store):
    save_pages(store, {"a": "b", "b": "c", "c": "ad"})
    save_site(store, "abc")
    assert store.neighbours(url("a")) == Neighbourhood(urls("b"), urls("c"))
    assert store.neighbours(url("a"), 2) == Neighbourhood(urls("bc"), urls("bc"))
    assert store.neighbours(url("a"), 50) == Neighbourhood(urls("bcd"), urls("bc"))
    assert store.neighbours(url("d")) == Neighbourhood([], urls("c"))
    assert store.neighbours(url("z")) is None


def test_a_link_to_a_redirect_leads_to_its_page(store):
    store.save_fetches([page("a", {"old": "", "b": "Bee", "self": ""}), page("b", "a")])
    save_site(store, "ab", others=[redirected("old", "b"), redirected("self", "a")])
    asked = "MATCH (:Page {title: 'Page a'})-[l:LINKS_TO]->(p:Page) RETURN p.url, l.anchor"
    assert store.query(asked) == [{"p.url": url("b"), "l.anchor": "Bee"}]


def test_overlapping_sites_do_not_change_each_other(store):
    save_pages(store, {"a": ["old"], "b": "c", "c": "a", "x": "abc"})
    home = save_site(store, "abc", others=[redirected("old", "b")]).home
    store.save_ranks(home, dict.fromkeys(urls("abc"), 1.0))

    def result():
        asked = (store.site, store.decisions, store.component, store.ranks)
        return [*(ask(home) for ask in asked), sorted_links(store, home)]

    before = result()
    assert store.component(home) == urls("abc")
    # The second site never followed the redirect, leaves out b, and found c gone.
    store.save_fetches([broken("c")])
    other = save_site(store, "xa", outside="b", others=[gone("c")]).home
    store.save_ranks(other, {other: 1.0})
    assert result() == before
    assert store.component(other) == [other]


def test_saving_again_makes_no_duplicates(store):
    save_pages(store, {"a": "bxz", "b": "a", "x": "a"})
    save_site(store, "ab", outside="x", others=[gone("z")])
    once = whole_graph(store)
    save_site(store, "ab", outside="x", others=[gone("z")])
    assert whole_graph(store) == once
    counts = {name: len(rows) for name, rows in once.items()}
    assert counts == {
        "Page": 4,
        "Site": 1,
        "LINKS_TO": 5,
        "HOME": 1,
        "CONTAINS": 2,
        "EXCLUDES": 1,
        "REFERS_TO": 0,
        "Section": 0,
        "HAS_SECTION": 0,
        "HOLDS": 0,
    }


def test_a_changed_page_has_only_its_new_links_and_title(store):
    save_pages(store, {"a": "b", "b": "a", "c": "a"})
    home = save_site(store, "ab", outside="c").home
    assert store.component(home) == urls("ab")
    store.save_fetches([page("a", "c", title="New")])
    save_site(store, "ac", outside="b")
    assert store.component(home) == urls("ac")
    assert store.neighbours(home).out == urls("c")
    assert store.query("MATCH (:Site)-[:HOME]->(p:Page) RETURN p") == [
        {"p": {"url": home, "title": "New", "outcome": "page", "status": 200, "words": 0}}
    ]
    assert store.query("MATCH (:Site)-[:EXCLUDES]->(p:Page) RETURN p.url AS u") == [{"u": url("b")}]


def test_a_page_that_is_gone_loses_its_links_until_it_is_back(store):
    outcome = f"MATCH (p:Page {{url: '{url('b')}'}}) RETURN p.outcome AS outcome"
    save_pages(store, {"a": "b", "b": "a"})
    home = save_site(store, "ab").home
    store.save_fetches([broken("b")])
    save_site(store, "a", others=[gone("b")])
    assert store.neighbours(url("b")) == Neighbourhood([], urls("a"))
    assert store.query(outcome) == [{"outcome": "broken"}]
    save_pages(store, {"b": "a"})
    save_site(store, "ab")
    assert store.component(home) == urls("ab")
    assert store.query(outcome) == [{"outcome": "page"}]


def test_a_site_larger_than_one_batch_is_whole(store, monkeypatch):
    monkeypatch.setattr("sitewalk.store.neo4j.projection.ROWS_AT_ONCE", 100)
    monkeypatch.setattr("sitewalk.store.neo4j.page_links._LINKS_AT_ONCE", 500)
    pages, links = 450, 3
    save_pages(store, {n: [(n + step) % pages for step in range(links)] for n in range(pages)})
    home = save_site(store, range(pages)).home
    assert store.query("MATCH (:Page)-[l:LINKS_TO]->(:Page) RETURN count(l) AS n") == [
        {"n": pages * (links - 1)}
    ]
    assert store.component(home) == sorted(urls(range(pages)))
