"""Many sites as one corpus: `crawl --list`, the links between them, and `related`."""

import csv
import dataclasses
import subprocess
from contextlib import ExitStack
from itertools import pairwise, permutations

import networkx
import pytest

import sitewalk
from sitewalk import FailedSeed, LinkedSite
from sitewalk.crawling.crawl import Crawl
from tests.support.commands import BIN, run, run_json
from tests.support.corpus import corpus, home_of, small_site
from tests.support.kills import wait_until
from tests.support.prose import article, club
from tests.support.server import serving
from tests.support.webs import write_warc

A, B, C = map(home_of, range(3))
WEB = (
    small_site(0, [B + "page1", "https://new.test/a", "http://uni.test/~bo/cv"], [C], pages=4)
    | small_site(1, [A, "https://new.test/b"], ["https://host.test/"], pages=4)
    | small_site(2, pages=4)
    | small_site(4, pages=4)
)


def listed(folder, *urls):
    (folder / "sites.txt").write_text("\n".join(urls))
    return folder / "sites.txt"


@pytest.fixture
def warc(tmp_path):
    return write_warc(tmp_path / "web.warc", WEB)


def test_every_row_gets_the_answer_that_it_would_get_alone(warc, tmp_path, db):
    rows = [A, "no url!", B + "page2", "http://TOKEN@dead.test/", B, A]
    answers = sitewalk.crawl_list(listed(tmp_path, *rows), archives=warc, db=db)
    assert [getattr(each, "site", None) for each in answers] == [A, None, B, None, B, A]
    assert [each.seed for each in answers] == [row.replace("TOKEN@", "") for row in rows]
    assert "not archived" in answers[3].error and "as a URL" in answers[1].error
    assert len(sitewalk.sites(db=db)) == 2
    alone = sitewalk.crawl(B, archives=warc, db=tmp_path / "alone")
    assert dataclasses.replace(answers[4], links_to_sites={}) == alone
    assert sitewalk.pages(B, db=db) == sitewalk.pages(db=tmp_path / "alone")


def test_a_fault_on_one_site_stops_no_other(warc, tmp_path, monkeypatch):
    receive = Crawl.receive
    monkeypatch.setattr(
        Crawl,
        "receive",
        lambda c, f: 1 / 0 if f.url == A + "page1" and c.seed == A else receive(c, f),
    )
    failed, site = sitewalk.crawl_list(listed(tmp_path, A, B), archives=warc, db=tmp_path / "db")
    assert (type(failed), "ZeroDivisionError" in failed.error, site.pages) == (FailedSeed, True, 4)


def test_a_killed_list_resumes_politely_and_can_be_refreshed(tmp_path):
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(club(12))) for _ in range(3)]
        file = listed(tmp_path, *(server.url for server in servers))
        command = ["crawl", "--list", file, "--db", tmp_path / "db", "--delay", "0.1"]
        with subprocess.Popen([BIN / "sitewalk", *command]) as first:
            wait_until(lambda: all(len(server.log) > 6 for server in servers))
            first.kill()
        assert [(s["pages"], s["stopped"]) for s in run_json(*command)] == [(13, "complete")] * 3
        for server in servers:
            assert server.asked["/"] == 1
            gaps = sorted(b.at - a.at for a, b in pairwise(server.log))
            assert gaps[len(gaps) // 2] > 0.08
        servers[1].web["/a2"] = article(2, version=1)
        changed = [site["changes"]["changed"] for site in run_json(*command, "--refresh")]
    assert changed == [[], [servers[1].url + "a2"], []]


@pytest.mark.parametrize("order", list(permutations([A, B, C]))[::3])
def test_sites_refer_to_each_other_in_any_order_of_crawling(warc, db, order):
    for seed in order:
        sitewalk.crawl(seed, archives=warc, db=db)
    assert {s.site: s.links_to_sites for s in sitewalk.sites(db=db)} == {
        A: {B: 1, C: 4},
        B: {A: 1},
        C: {},
    }
    rows = sitewalk.query(
        "MATCH (a:Site)-[r:REFERS_TO]->(b:Site) "
        "RETURN a.home, b.home, r.links, r.body_links ORDER BY a.home, b.home",
        db=db,
    )
    assert [tuple(row.values()) for row in rows] == [(A, B, 1, 1), (A, C, 4, 0), (B, A, 1, 1)]


def test_related_names_likes_citations_and_what_to_crawl_next(warc, tmp_path, db):
    sitewalk.crawl_list(listed(tmp_path, A, B, C, home_of(4)), archives=warc, db=db)
    found = sitewalk.related(A, db=db)
    assert found.similar[0].site == home_of(4)
    assert found.cites == [
        LinkedSite(site=B, links=1, body_links=1),
        LinkedSite(site=C, links=4, body_links=0),
    ]
    assert [each.site for each in found.cited_by] == [B]

    whole = sitewalk.related(out=tmp_path / "more.csv", db=db)
    assert [(c.site, c.sites) for c in whole.outside] == [
        ("https://new.test/", 2),
        ("http://uni.test/~bo/", 1),
    ]
    more = write_warc(tmp_path / "more.warc", small_site(5, home="https://new.test/"))
    sitewalk.crawl_list(tmp_path / "more.csv", archives=more, db=db)
    assert [c.site for c in sitewalk.related(db=db).outside] == ["http://uni.test/~bo/"]
    assert "https://new.test/" in {each.site for each in sitewalk.related(B, db=db).cites}


def test_the_store_as_a_table_and_as_a_graph(tmp_path):
    web = corpus(6)
    web[A] = web[A].replace("<title>", "<title>=1+1 &lt;b&gt; ")
    sitewalk.split(write_warc(tmp_path / "web.warc", web), db=tmp_path / "db")
    store = ["--db", tmp_path / "db"]
    assert run("sites", "--out", tmp_path / "sites.csv", *store).returncode == 0
    rows = list(csv.DictReader((tmp_path / "sites.csv").read_text().splitlines()))
    assert [(row["site"], row["pages"]) for row in rows] == [(home_of(n), "3") for n in range(6)]
    assert rows[0]["title"].startswith("'=1+1 <b>")
    for name, read in (("gexf", networkx.read_gexf), ("graphml", networkx.read_graphml)):
        sitewalk.export(all_sites=True, format=name, out=tmp_path / "g", db=tmp_path / "db")
        text = (
            (tmp_path / "g")
            .read_text()
            .replace("http://gexf.net/1.3", "http://www.gexf.net/1.2draft")
        )
        (tmp_path / "g").write_text(text.replace('version="1.3"', 'version="1.2"'))
        graph = read(tmp_path / "g")
        assert [graph.in_degree(str(n)) for n in range(6)] == [int(row["cited_by"]) for row in rows]
        assert graph.nodes["0"]["title"].startswith("=1+1 <b>")
        assert graph.edges["0", "1"]["body_links"] == 1
    done = run("export", "--all-sites", "--format", "jsonl", *store)
    assert (done.returncode, "gexf or graphml" in done.stderr) == (2, True)
