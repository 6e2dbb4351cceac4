from contextlib import closing

import pytest

import sitewalk
from sitewalk.db import is_server, open_store
from sitewalk.demo import SEED, WEB
from sitewalk.topics.answer import Topic
from tests.support.commands import run_json
from tests.support.graphs import broken, completed, link_sites, page, save_site, url, whole_store
from tests.support.relay import Relay


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two crawled sites, a correction, a link between sites, and content that outlived a 404."""
    folder = tmp_path_factory.mktemp("store")
    first = sitewalk.crawl(SEED, db=folder, archives=WEB).site
    sitewalk.exclude("/observatory/visit/", db=folder)
    second = sitewalk.crawl("http://fernhill.test/solar/", db=folder, archives=WEB).site
    with open_store(folder, "write") as store:
        link_sites(store, first, {second: 2})
        store.save_fetches([page("a", "b"), broken("a")])
        save_site(store, "a")
        store.save_topic(url("a"), Topic(url=url("a"), status="ok", label="x", confidence=0.5))
    return folder


def contents(db):
    """A push leaves nothing to be worked out."""
    with (open_store if is_server(db) else completed)(db) as store:
        return whole_store(store)


def test_push_copies_everything_and_again_changes_nothing(folder, neo4j_db, neo4j_server):
    expected = contents(folder)
    pushed = run_json("push", neo4j_db, "--db", folder)
    assert pushed == {"uri": neo4j_db, "sites": 3, "urls": len(expected["fetches"])}
    assert contents(neo4j_db) == expected
    everything = "MATCH (n) RETURN n, COUNT { (n)--() } AS degree ORDER BY elementId(n)"
    once = neo4j_server.run(everything)
    sitewalk.push(neo4j_db, db=folder)
    assert neo4j_server.run(everything) == once


def test_push_carries_on_after_interruptions(folder, neo4j_db, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sitewalk.store.neo4j.connection.RETRY_SECONDS", 0)
        for cut_after in (20_000, 60_000, 20_000):
            with (
                closing(Relay(neo4j_db, cut_after)) as relay,
                pytest.raises(sitewalk.SitewalkError, match="went away"),
            ):
                sitewalk.push(relay.uri, db=folder)
    sitewalk.push(neo4j_db, db=folder)
    assert contents(neo4j_db) == contents(folder)


def test_push_brings_later_changes(tmp_path, neo4j_db):
    sitewalk.crawl(SEED, db=tmp_path, archives=WEB)
    sitewalk.exclude("/observatory/visit/", db=tmp_path)
    sitewalk.push(neo4j_db, db=tmp_path)
    sitewalk.corrections(db=tmp_path, remove="/observatory/visit/")
    sitewalk.push(neo4j_db, db=tmp_path)
    assert contents(neo4j_db) == contents(tmp_path)


def test_push_wants_a_uri(folder):
    with pytest.raises(sitewalk.InputError, match="not a URI"):
        sitewalk.push("another-folder", db=folder)
