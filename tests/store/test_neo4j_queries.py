"""Every query file, on the real server."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from neo4j import GraphDatabase

from sitewalk.db import open_store
from sitewalk.outputs.neo4j_browser import literal
from sitewalk.store.cypher import FOLDER, load
from sitewalk.store.layout import Layout
from tests.support.graphs import gone, link_sites, save_pages, save_site, url, urls

SHOWCASE = {"outline", "body_links", "most_cited", "redirects", "passages"}
"""These need a site with a template, and are run in test_full_graph.py."""


@pytest.fixture
def driver(neo4j_db, neo4j_server):
    auth = (neo4j_server.username, neo4j_server.password)
    with GraphDatabase.driver(neo4j_db, auth=auth, notifications_min_severity="OFF") as opened:
        yield opened


def operators(plan):
    inner = (name for child in plan.get("children", ()) for name in operators(child))
    return [plan["operatorType"].partition("@")[0], *inner]


def test_every_query_of_the_back_end_has_a_plan_that_scales(neo4j_db, neo4j_server, driver):
    """The contract suite runs them. Here, none may read the whole graph to answer about a part."""

    def plan_of(name):
        asked = f"CYPHER replan=force EXPLAIN {load(name, 'neo4j')}"
        return operators(driver.execute_query(asked, database_=neo4j_server.database).summary.plan)

    def scanning(names):
        return {name for name in names if "Scan" in " ".join(plan_of(name))}

    with open_store(neo4j_db, "create") as store:  # A scan of a few nodes would be the best plan.
        neo4j_server.run("CALL db.prepareForReplanning()")
        homes = []
        for site in range(30):
            names = [f"{site}/{number}" for number in range(8)]
            save_pages(store, dict.fromkeys(names, names))
            homes.append(save_site(store, names[:6], names[6:], [gone(f"{site}/gone")]).home)
            link_sites(store, homes[-1], dict.fromkeys(homes[-4:-1], 1))
    # Until the server samples its indexes again, it takes them for empty and a scan for free.
    assert not scanning(["write_outcomes", "delete_decisions"])

    neo4j_server.run("CALL db.prepareForReplanning()")
    may_scan = {"format", "sites", "corrections", "fetched_urls", "unfinished", "site_map"}
    may_scan |= {"revisions", "all_site_links", "derived", "sites_lacking", "count_sites", "labels"}
    paths = [*FOLDER.glob("*.cypher"), *FOLDER.glob("neo4j/*.cypher")]
    assert scanning({path.stem for path in paths} - {"schema", "passages"}) <= may_scan
    for name in ("component", "site_component"):
        assert plan_of(name).count("VarLengthExpand(Pruning,BFS,All)") == 2


def test_no_query_file_is_left_unused():
    package = FOLDER.parent / "pipeline" / "sitewalk" / "store"
    source = "".join(path.read_text(encoding="utf-8") for path in package.rglob("*.py"))
    names = {path.stem for path in FOLDER.glob("*/**/*.cypher")}
    assert names and names <= set(re.findall(r'["/](\w+)"', source))


def test_the_ready_queries_answer_their_questions(neo4j_db, neo4j_server):
    with open_store(neo4j_db, "create") as store:
        save_pages(store, {"a": "bcx", "b": "a", "c": "", "x": "b"})
        home = save_site(store, "abc", outside="x").home
        store.save_ranks(home, {url("a"): 0.75, url("b"): 1.25})
        store.save_layout(home, Layout(key_pages={url("b"): 1, url("a"): 2}))
        link_sites(store, home, {save_site(store, "x").home: 1})
    expected = {
        "key_pages": (lambda row: row["url"], urls("ba")),
        "site_component": (lambda row: row["page"]["url"], urls("ab")),
        "draw_site": (lambda row: len(row["links"]), [1, 2, 0]),
        "page_neighbourhood": (lambda row: row["other"]["url"], urls("ab")),
        "boundary_links": (lambda row: row["direction"], ["out", "in"]),
        "why_out": (lambda row: (row["site"], row["reason"]), [(home, "Out: x")]),
        "site_map": (lambda row: (row["other"] or {}).get("home"), [url("x"), None]),
    }
    assert expected.keys() | SHOWCASE == {path.stem for path in FOLDER.glob("*.cypher")}
    for name, (read, answer) in expected.items():
        rows = neo4j_server.run(load(name, "neo4j"), site=home, url=url("x"))
        assert [read(row) for row in rows] == answer, name


def test_a_literal_is_read_back_as_the_same_text(driver, neo4j_server):
    pieces = st.sampled_from(["\\", "'", '"', "u0027", "u005c", "u", "\n", "//", "$site", "é", "}"])

    @given(st.lists(st.lists(pieces).map("".join), min_size=20, max_size=20))
    @example(["\\u0027}) DETACH DELETE n //", "\\\\u0027", "a\\"])
    @settings(max_examples=10, deadline=None, derandomize=True)
    def check(texts):
        asked = f"RETURN [{', '.join(map(literal, texts))}]"
        assert driver.execute_query(asked, database_=neo4j_server.database).records[0][0] == texts

    check()
