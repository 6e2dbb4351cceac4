"""Reading always works: on a read-only store, beside a writer, and around damage."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

import sitewalk
from sitewalk.db import is_server, open_store
from sitewalk.demo import SEED, WEB
from sitewalk_scrapy.items import items_of
from tests.crawling.changing_site import ChangingSite
from tests.formats.samples import DATA, restore
from tests.support.commands import BIN
from tests.support.needs import unavailable
from tests.support.server import serving
from tests.support.webs import HTML, Reply


def answers(db, scratch):
    found = [sitewalk.sites(db=db), sitewalk.pages(SEED, db=db), sitewalk.explain(SEED, db=db)]
    found += [sitewalk.neighbours(SEED, hops=2, db=db), sitewalk.rank(SEED, plain=True, db=db)]
    found.append(sitewalk.query("MATCH (:Page)-[l:LINKS_TO]->(:Page) RETURN count(l) AS n", db=db))
    for name in ("gexf", "wget", "jsonl"):
        found.append(
            sitewalk.export(SEED, format=name, out=scratch / name, db=db).files[0].read_text()
        )
    assert "Observatory" in sitewalk.report(SEED, out=scratch / "r.html", db=db).read_text()
    return found


def test_beside_a_writer_every_answer_is_the_same(tmp_path):
    db = tmp_path / "store"
    sitewalk.crawl(SEED, archives=WEB, db=db)
    alone = answers(db, tmp_path)
    with open_store(db, "write") as writer:
        writer.neighbours(SEED)  # It has the graph file open.
        assert answers(db, tmp_path) == alone


def test_sites_that_a_split_has_not_ranked_yet_can_be_listed(tmp_path):
    site = sitewalk.crawl(SEED, archives=WEB, db=tmp_path)
    with open_store(tmp_path, "write") as writer:
        writer.save_site(writer.site(SEED), writer.decisions(site.site))
        assert sitewalk.sites(db=tmp_path)[0].key_pages == site.key_pages


@pytest.mark.parametrize("is_old", [False, True], ids=["current", "format-1"])
def test_a_read_only_store_is_read_and_left_as_it_is(tmp_path, is_old):
    db = tmp_path / "store"
    restore(DATA / "format-1", db) if is_old else sitewalk.crawl(SEED, archives=WEB, db=db)
    files = {path: path.read_bytes() for path in db.iterdir()}
    for path in (*files, db):
        path.chmod(0o555)
    bound = []
    if os.geteuid() == 0:  # Root may write anywhere, until it gives that right up.
        if not shutil.which("setpriv"):
            unavailable("setpriv is needed to test permissions as root")
        bound = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]

    def run(*words):
        command = [*bound, BIN / "sitewalk", *words, "--db", db]
        return subprocess.run(command, capture_output=True, text=True)

    assert len(json.loads(run("pages", SEED, "--json").stdout)) > 10
    for words in (
        ["sites"],
        ["explain", SEED],
        ["query", "MATCH (s:Site) RETURN s.home"],
        ["outline", SEED],
        ["report", SEED, "--out", tmp_path / "r.html"],
    ):
        assert (done := run(*words)).returncode == 0, done.stderr
    assert "moon.html" in run("search", "craters").stdout
    facts = "MATCH ()-[c:CONTAINS]->(p:Page {status: 200}) RETURN max(c.depth) > 1 AS deep"
    assert json.loads(run("query", facts, "--json").stdout) == [{"deep": True}]
    assert "Check the free space and permissions" in run("exclude", "/x/", "--site", SEED).stderr
    assert {path: path.read_bytes() for path in db.iterdir()} == files


@pytest.mark.parametrize("part", ["answer", "page", "body"])
def test_a_damaged_page_is_named_and_fetched_again(db, part, request, tmp_path, caplog):
    site = ChangingSite(6)

    def answer(asked):
        if asked.headers["If-None-Match"]:
            return Reply(status=304)
        page = site(asked.path)
        return page and Reply(page, headers=HTML | {"etag": '"same"'})

    def exported():
        sitewalk.export(format="jsonl", out=tmp_path / "out.jsonl", db=db)
        return (tmp_path / "out.jsonl").read_text()

    with serving(lambda path: answer) as server:
        sitewalk.crawl(server.url, delay=0, db=db)
        whole, hub = exported(), server.url + "p1"
        if is_server(db):
            damage = "MATCH (f:SitewalkFetch {url: $url}) SET f += $noise"
            request.getfixturevalue("neo4j_server").run(damage, url=hub, noise={part: b"noise"})
        else:
            with closing(sqlite3.connect(f"{db}/record.sqlite")) as record, record:
                record.execute(f"UPDATE fetches SET {part} = ? WHERE url = ?", [b"noise", hub])
        assert len(exported().splitlines()) == 6
        with open_store(db) as store:
            assert len(list(items_of(store, server.url, ()))) == 6
        assert sitewalk.crawl(server.url, delay=0, refresh=True, db=db).pages == 6
    assert f"The stored copy of {hub} is damaged" in caplog.text
    assert exported() == whole


def test_a_damaged_decision_is_named_and_mended(tmp_path, caplog):
    sitewalk.crawl(SEED, archives=WEB, db=tmp_path)
    whole = sitewalk.pages(db=tmp_path)
    with closing(sqlite3.connect(tmp_path / "record.sqlite")) as record, record:
        record.execute("UPDATE decisions SET decision = x'c1' WHERE url = ?", [SEED])
    assert [page.url for page in sitewalk.pages(db=tmp_path)] == [page.url for page in whole]
    assert f"The stored decision on {SEED} is damaged" in caplog.text
    sitewalk.crawl(SEED, archives=WEB, db=tmp_path)
    assert sitewalk.pages(db=tmp_path) == whole
