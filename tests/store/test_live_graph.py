"""On Neo4j, a crawl can be watched."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sitewalk
from sitewalk.db import open_store
from sitewalk.outputs.neo4j_browser import browser_of
from sitewalk.store.neo4j import Login
from tests.support.graphs import completed, whole_graph
from tests.support.kills import wait_until
from tests.support.server import serving
from tests.support.webs import html, redirect


def test_pages_and_links_appear_while_the_crawl_runs(neo4j_db, neo4j_server, tmp_path):
    is_seen = threading.Event()
    web = {
        "/": html("Home", "/a", "/old", "/slow"),
        "/a": html("A", "/", "/old"),
        "/old": redirect("/b"),
        "/slow": lambda request: is_seen.wait(25) and html("Slow", "/"),
        "/b": html("B", "/"),
    }
    shown = "MATCH (a:Page {title: 'A'})-[:LINKS_TO]->(b:Page {title: 'Home'}) RETURN b.url"
    with serving(web) as server, ThreadPoolExecutor() as thread:
        crawling = thread.submit(sitewalk.crawl, server.url, db=neo4j_db, delay=0)
        wait_until(lambda: neo4j_server.run(shown))
        assert not crawling.done()
        is_seen.set()
        assert crawling.result().pages == 4
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
    with open_store(neo4j_db) as watched, completed(tmp_path) as loaded_at_once:
        assert whole_graph(watched, timeless=True) == whole_graph(loaded_at_once, timeless=True)


@pytest.mark.parametrize(
    ("uri", "browser"),
    [
        ("neo4j+s://abc.databases.test", "https://abc.databases.test/browser/"),
        ("neo4j+s://graph.test:7687", "https://graph.test:7473/browser/"),
    ],
)
def test_a_hosted_server_has_its_browser_on_the_usual_port(uri, browser):
    assert browser_of(Login(uri=uri)) == browser
