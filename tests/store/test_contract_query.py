"""A user's own query gives the same rows on both back ends, and can change nothing."""

import pytest

from sitewalk.errors import InputError
from sitewalk.store.readonly import check_read_only
from tests.support.graphs import save_pages, save_site, url, whole_graph

A = {"url": url("a"), "title": "Page a", "outcome": "page", "status": 200, "words": 0}
B = {"url": url("b"), "outcome": "not-fetched"}


@pytest.fixture
def store(store):
    save_pages(store, {"a": "b"})
    save_site(store, "a")
    return store


def test_rows_are_plain_values(store):
    assert store.query("MATCH way = (a:Page)-[link:LINKS_TO]->(b:Page) RETURN a, link, way;") == [
        {"a": A, "link": {"anchor": "to b", "in_template": True}, "way": [A, B]}
    ]
    site = {
        "home": url("a"),
        "title": "Site a",
        "pages": 1,
        "walk": "guided",
        "stopped": "complete",
    }
    assert store.query("MATCH (s:Site)-[c:CONTAINS]->(:Page) RETURN s, c, sum(s.pages) AS n") == [
        {"s": site, "c": {"reason": "In: a", "confidence": 1.0}, "n": 1}
    ]
    assert store.query("RETURN [1, 2] AS l, {k: true} AS m, date('2020-01-02') AS d") == [
        {"l": [1, 2], "m": {"k": True}, "d": "2020-01-02"}
    ]
    assert store.query("MATCH (p:Page) WHERE p.title = 'LOAD CSV; CREATE' RETURN p // SET") == []


def test_a_query_cannot_write_or_touch_files(store, tmp_path):
    secret, leak = tmp_path / "secret.csv", tmp_path / "leak.csv"
    secret.write_text("http://a.test/secret,Secret,page\n")
    before = whole_graph(store)
    for cypher in (
        "CREATE (:Page {url: 'x'})",
        "MATCH (p:Page) SET p.title = 'x'",
        "MATCH (p:Page) DETACH DELETE p",
        "UNWIND ['x'] AS u MERGE (:Page {url: u})",
        "PROFILE MATCH (s:Site) DETACH DELETE s",
        "DROP TABLE LINKS_TO",
        "DROP CONSTRAINT sitewalk_page",
        "CALL db.createLabel('X')",
        f"COPY (MATCH (p:Page) RETURN p.url) TO '{leak}'",
        f"EXPORT DATABASE '{leak}'",
        f"COPY Page FROM '{secret}'",
        f"WITH 1 AS x LOAD FROM '{secret}' RETURN *",
        f"WITH 1 AS x LOAD /* */ CSV FROM '{secret.as_uri()}' AS row RETURN row",
        f"WITH 1 AS x \\u004cOAD CSV FROM '{secret.as_uri()}' AS row RETURN row",
        f"CALL read_csv_serial('{secret}') RETURN *",
    ):
        with pytest.raises(InputError, match="read-only"):
            store.query(cypher)
    assert whole_graph(store) == before
    assert not leak.exists()


def test_a_wrong_query_gets_a_short_message_and_the_store_still_works(store):
    for cypher in ("MATCH (p:Page RETURN p", "RETURN nothing", "RETURN 1 / 0"):
        with pytest.raises(InputError, match=r"\AThe query failed: .+\Z"):
            store.query(cypher)
    assert store.component(save_site(store, "a").home) == [url("a")]


@pytest.mark.parametrize(
    "cypher",
    [
        "",
        "// nothing",
        "RETURN 1; CREATE (:Page)",
        "EXPLAIN COPY Page FROM 'x'",
        "WITH '\\u0027 AS x LOAD CSV FROM \"file:///x\" AS row RETURN row //' AS y RETURN y",
        "WITH 1 AS x // \\u000a LOAD CSV FROM 'file:///x' AS row\nRETURN x",
        "WITH 1 AS x \\uuu004cOAD CSV FROM 'file:///x' AS row RETURN row",
        "WITH 1 AS x LOAD\u180eCSV FROM 'file:///x' AS row RETURN row",
        "WITH 1 AS x /* **/ ' */ LOAD FROM 'x.csv' RETURN * //'",
        "CALL dbms.killConnection('bolt-1')",
        "CALL `db`.checkpoint()",
        "CALL db.clearQueryCaches()",
        "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
        "RETURN `apoc`.cypher.runFirstColumnSingle('RETURN 1', {})",
    ],
)
def test_the_guard_refuses(cypher):
    with pytest.raises(InputError):
        check_read_only(cypher)


def test_the_guard_lets_questions_about_the_schema_through(store, db):
    asked = "CALL db.labels() YIELD label AS name" if "://" in db else "CALL show_tables()"
    assert {"name": "Site"} in store.query(f"{asked} RETURN name")
