"""What only a shared server can meet: other data, other writers, and writers that are cut off."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest

import sitewalk
from sitewalk.db import open_store
from sitewalk.demo import SEED, WEB
from sitewalk.store.neo4j.connection import Connection
from tests.support.graphs import (
    completed,
    gone,
    live_a_little,
    save_pages,
    save_site,
    storeless,
    url,
    whole_graph,
    whole_store,
)
from tests.support.relay import Relay


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """A site notes when it was seen, and the two back ends take turns."""
    for module in ("history", "saving"):
        monkeypatch.setattr(f"sitewalk.stages.{module}.now", lambda: "2024-01-01T00:00:00Z")


def test_a_crawl_gives_the_same_on_both_back_ends(neo4j_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def results(db):
        site = sitewalk.crawl(SEED, db=db, archives=WEB)
        corrected = sitewalk.exclude("/observatory/visit/", db=db)
        asked = (sitewalk.sites, sitewalk.pages, sitewalk.rank)
        answers = [ask(db=db) for ask in asked]
        answers += [ask(SEED, db=db) for ask in (sitewalk.explain, sitewalk.neighbours)]
        assert site.pages > corrected.pages > 10
        with completed(db) as store:
            return storeless([site, corrected, answers]), whole_store(store)

    on_server = results(neo4j_db)
    assert list(tmp_path.iterdir()) == []
    assert on_server == results(tmp_path / "store")


def test_a_long_history_leaves_the_same_store_on_both_back_ends(neo4j_db, tmp_path):
    with open_store(neo4j_db, "create") as server, open_store(tmp_path, "create") as folder:
        live_a_little(server, Random(7))
        live_a_little(folder, Random(7))
        assert whole_store(server) == whole_store(folder)


def test_other_data_is_neither_matched_nor_changed_nor_constrained(neo4j_db, neo4j_server):
    theirs = """CREATE (:Site:Mine {home: $a})-[:CONTAINS]->(a:Page:Mine {url: $a, title: 'Mine'}),
                       (a)-[:LINKS_TO]->(:Page:Mine {url: $b})-[:LINKS_TO]->(a)"""
    asked = "MATCH (n:Mine)-[r]-(m) RETURN n, labels(n), type(r), m ORDER BY elementId(r), n.url"
    neo4j_server.run(theirs, a=url("a"), b=url("b"))
    before = neo4j_server.run(asked)
    with open_store(neo4j_db, "create") as store:
        assert store.neighbours(url("a")) is None
        save_pages(store, {"a": "c", "b": "", "c": ""})
        home = save_site(store, "ab", seeds="x").home
        assert (store.component(home), store.neighbours(home)) == ([home], ([url("c")], []))
        save_site(store, "c", others=[gone("b")], seeds="x")
    assert neo4j_server.run(asked) == before
    neo4j_server.run(theirs, a=url("a"), b=url("b"))
    bound = neo4j_server.run("SHOW INDEXES YIELD labelsOrTypes AS l, type WHERE type = 'RANGE'")
    assert bound and all(row["l"][0].startswith("Sitewalk") for row in bound)


def test_reading_an_empty_database_writes_nothing(neo4j_db, neo4j_server):
    assert sitewalk.sites(db=neo4j_db) == []
    assert neo4j_server.run("MATCH (n) RETURN n") == []


def test_writers_of_the_same_pages_at_once_leave_what_one_would(neo4j_db, neo4j_server, tmp_path):
    rng, names = Random(0), [str(number) for number in range(60)]
    links = {name: rng.sample(names, 8) for name in names}
    sites = [[home, *rng.sample(names[4:], 30)] for home in names[:3]]
    for row in neo4j_server.run("SHOW CONSTRAINTS YIELD name WHERE name STARTS WITH 'sitewalk'"):
        neo4j_server.run(f"DROP CONSTRAINT {row['name']}")

    def write(db, inside):
        with open_store(db, "create") as store:
            save_pages(store, links)
            return store.component(save_site(store, inside, others=[gone("x")]).home)

    with ThreadPoolExecutor(6) as writers:
        components = list(writers.map(write, [neo4j_db] * 6, sites * 2))
    assert components == [write(tmp_path, inside) for inside in sites] * 2
    with open_store(neo4j_db) as server, open_store(tmp_path) as folder:
        assert whole_store(server) == whole_store(folder)
        assert server.sites_that_met(url("x")) == folder.sites_that_met(url("x"))


class KilledError(Exception):
    pass


def test_a_save_that_is_cut_off_at_any_step_is_mended_by_the_next_reader(
    neo4j_db, neo4j_server, monkeypatch
):
    transact = Connection.transact

    def graph_after(steps):
        neo4j_server.clear()
        with open_store(neo4j_db, "create") as store:
            save_pages(store, {"a": "bc", "b": "a", "c": "a", "d": "a", "e": ""})
            save_site(store, "ab", outside="c")
            save_site(store, "e", seeds="x")
            taken = count()

            def until_killed(self, work):
                if next(taken) >= steps:
                    raise KilledError
                return transact(self, work)

            with monkeypatch.context() as patch, suppress(KilledError):
                patch.setattr(Connection, "transact", until_killed)
                save_site(store, "acd", others=[gone("b")], seeds="x")
        with open_store(neo4j_db) as store:
            return (store.component(url("a")), store.sites(), whole_graph(store)), next(taken)

    whole, steps = graph_after(100)
    assert steps > 5
    assert len(whole[0]) == 2 and len(whole[1]) == 1
    for step in range(1, steps):
        assert graph_after(step)[0] == whole


def test_a_crawl_waits_for_a_server_that_comes_back(neo4j_db, tmp_path):
    with closing(Relay(neo4j_db, cut_after=30_000)) as relay:
        threading.Thread(target=lambda: (relay.was_cut.wait(), relay.mend()), daemon=True).start()
        site = sitewalk.crawl(SEED, db=relay.uri, archives=WEB)
    assert relay.was_cut.is_set()
    assert storeless(site) == storeless(sitewalk.crawl(SEED, db=tmp_path, archives=WEB))


@pytest.mark.parametrize("cut_after", [20_000, 70_000])
def test_a_crawl_stops_cleanly_without_its_server_and_finishes_later(
    neo4j_db, tmp_path, monkeypatch, cut_after
):
    with monkeypatch.context() as patch, closing(Relay(neo4j_db, cut_after)) as relay:
        patch.setattr("sitewalk.store.neo4j.connection.RETRY_SECONDS", 0.3)
        with pytest.raises(sitewalk.SitewalkError, match="went away"):
            sitewalk.crawl(SEED, db=relay.uri, archives=WEB)
    finished = sitewalk.crawl(SEED, db=neo4j_db, archives=WEB)
    expected = sitewalk.crawl(SEED, db=tmp_path, archives=WEB)
    assert storeless(finished) == storeless(expected)
    with open_store(neo4j_db) as server, completed(tmp_path) as folder:
        assert whole_store(server) == whole_store(folder)
