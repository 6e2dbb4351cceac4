"""The gds and py2neo extras, on the real server."""

import sys
from importlib.util import find_spec
from random import Random

import pytest

import sitewalk
from sitewalk.db import open_store
from tests.support.graphs import save_pages, save_site, url, urls
from tests.support.needs import unavailable


def need(module):
    if not find_spec(module):
        unavailable(f"{module} is not installed")


def test_gds_agrees_with_our_ranking_and_leaves_no_projection(neo4j_db, neo4j_server):
    need("graphdatascience")
    rng, names = Random(1), [str(number) for number in range(120)]
    links = {name: rng.sample(names, rng.choice([0, 1, 3, 9])) for name in names}
    with open_store(neo4j_db, "create") as store:
        save_pages(store, links | {"0": names[1:20], "alone": "0"})
        home = save_site(store, names[:110], outside=names[110:]).home
        save_site(store, ["alone"])
    for plain in (False, True):
        ours, theirs = (
            {p.url: p.score for p in sitewalk.rank(home, db=neo4j_db, top=0, plain=plain, engine=e)}
            for e in ("local", "gds")
        )
        assert 20 < len(ours) < 100
        assert theirs == pytest.approx(ours, rel=0, abs=1e-6)
    assert [p.score for p in sitewalk.rank(url("alone"), db=neo4j_db, engine="gds")] == [1.0]
    assert neo4j_server.run("CALL gds.graph.list() YIELD graphName") == []


def test_gds_says_what_it_needs(db, monkeypatch):
    with open_store(db, "create") as store:
        save_pages(store, {"a": ""})
        save_site(store, "a")
    monkeypatch.setitem(sys.modules, "graphdatascience", None)
    with pytest.raises(sitewalk.InputError, match="gds extra" if "://" in db else "sitewalk push"):
        sitewalk.rank(db=db, engine="gds")


def test_py2neo_reads_sites_and_pages(neo4j_db, neo4j_server):
    need("py2neo")
    from sitewalk.ogm import Page, Site, connect

    neo4j_server.run("CREATE (:Site {home: $a}), (:Page {url: $a})", a=url("a"))
    with open_store(neo4j_db, "create") as store:
        save_pages(store, {"a": "bc", "b": "a", "c": ""})
        store.save_ranks(save_site(store, "ab", outside="c").home, {url("a"): 1.5})
    graph = connect(neo4j_db)
    [site] = graph.match(Site)
    assert (site.home, site.title, site.page_count) == (url("a"), "Site a", 2)
    assert sorted(page.url for page in site.pages) == urls("ab")
    assert [page.title for page in site.excluded] == ["Page c"]
    home = graph.get(Page, url("a"))
    assert site.pages.get(home, "rank") == 1.5
    assert sorted(page.url for page in home.links) == urls("bc")
    assert [page.url for page in home.linked_from] == urls("b")
    assert list(home.sites) == [site]
