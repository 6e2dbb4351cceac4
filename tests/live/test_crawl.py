"""Crawls of real loopback servers, through Scrapy."""

import asyncio
import itertools
import json
import socket
import time

import pytest
from fastwarc.warc import ArchiveIterator

import sitewalk
from sitewalk import SitewalkError
from tests.support.commands import ROOT, run
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, redirect, word

SITE = {
    "/": html("Home", "/a", "/b/", "/old", "/gone", "/doc.pdf", "http://outside.test/"),
    "/a": html("A", "/", "/b/index.html"),
    "/b/": html("B", "/", "/c?x=%7B1%7D|2"),
    "/b/index.html": html("B", "/", "/c?x=%7B1%7D|2"),
    "/c?x=%7B1%7D|2": html("C"),
    "/old": redirect("/a"),
}


def crawl(url, db, **options):
    return sitewalk.crawl(url, db=db, **{"delay": 0} | options)


def test_a_crawl_finds_the_site_and_fetches_nothing_twice(tmp_path):
    with serving(SITE) as server:
        site = crawl(server.url, tmp_path)
        assert (site.site, site.pages, site.fetched, site.stopped) == (server.url, 4, 4, "complete")
        assert set(site.key_pages) >= {server.origin + path for path in ("/", "/a", "/b/")}
        assert site.requests == len(server.log)
        assert crawl(server.url, tmp_path) == site
    assert set(server.asked.values()) == {1}
    assert set(server.asked) == {*SITE, "/gone", "/robots.txt", "/sitemap.xml"}
    assert server.log[0].path == "/robots.txt"
    assert all(entry.headers["User-Agent"].startswith("sitewalk/") for entry in server.log)


@pytest.mark.parametrize("walk", ["guided", "mhrw"])
def test_a_server_and_its_warc_give_the_same_result(tmp_path, walk):
    warc = tmp_path / "site.warc.gz"
    with serving(SITE) as server:
        crawl(server.url, tmp_path / "live", walk=walk, max_pages=2)
        live = crawl(server.url, tmp_path / "live", walk=walk, warc=warc)
    replayed = crawl(server.url, tmp_path / "replay", walk=walk, archives=warc)
    assert (replayed.pages, replayed.key_pages) == (live.pages, live.key_pages)
    for read in (sitewalk.rank, lambda db: sitewalk.pages(db=db, all=True)):
        assert read(db=tmp_path / "replay") == read(db=tmp_path / "live")
    with warc.open("rb") as file:
        checks = [r.verify_block_digest() for r in ArchiveIterator(file, parse_http=False)]
    assert len(checks) > 5
    assert all(checks)


def test_warc_never_overwrites_another_file(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with serving(SITE) as server, pytest.raises(sitewalk.InputError, match="not a WARC"):
        crawl(server.url, tmp_path / "db", warc=notes)
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("folder", [ROOT, ROOT / "scrapy_project"])
def test_scrapy_does_the_same_crawl(tmp_path, folder):
    with serving(SITE) as server:
        expected = crawl(server.url, tmp_path / "api")
        arguments = [f"-aseed={server.url}", f"-adb={tmp_path / 'db'}", "-adelay=0"]
        feed = tmp_path / "pages.jsonl"
        done = run("crawl", "walker", *arguments, "-O", feed, program="scrapy", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert sitewalk.sites(db=tmp_path / "db") == [expected]
    items = [json.loads(line) for line in feed.read_text().splitlines()]
    assert sorted(item["title"] for item in items) == ["A", "B", "C", "Home"]


@pytest.mark.parametrize(
    ("argument", "status", "cause"),
    [("max_pages=many", 2, "Cannot use 'many'"), ("delay=0", 1, "it answered 404")],
)
def test_scrapy_fails_plainly(tmp_path, argument, status, cause):
    with serving({}) as server:
        arguments = [f"-aseed={server.url}", f"-adb={tmp_path}", f"-a{argument}"]
        done = run("crawl", "walker", *arguments, program="scrapy", cwd=ROOT)
    assert done.returncode == status
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_crawl_inside_a_running_event_loop(tmp_path):
    async def notebook():
        return crawl(server.url, tmp_path)

    with serving(SITE) as server:
        assert asyncio.run(notebook()).pages == 4


def test_a_bare_host_falls_back_to_http(tmp_path):
    with serving(SITE) as server:
        assert crawl(server.host, tmp_path).site == server.url


def test_a_seed_that_fails_names_the_url_and_the_cause(tmp_path):
    with serving({"/loop": redirect("/pool"), "/pool": redirect("/loop")}) as server:
        for path, cause in (("/x", "it answered 404"), ("/loop", "redirects without end")):
            with pytest.raises(SitewalkError, match=f"{server.origin}{path}: .*{cause}"):
                crawl(server.origin + path, tmp_path)
    with socket.socket() as closed, pytest.raises(SitewalkError, match="refused the connection"):
        closed.bind(("127.0.0.1", 0))
        crawl(f"http://127.0.0.1:{closed.getsockname()[1]}/", tmp_path)


def test_a_session_gate_is_passed(tmp_path):
    def gate(request):
        if request.headers["Cookie"] == "session=1":
            return html("Home")
        return Reply(status=302, headers={"location": "/", "set-cookie": "session=1; Path=/"})

    with serving({"/": gate}) as server:
        assert crawl(server.url, tmp_path).title == "Home"


def test_huge_and_endless_bodies_are_never_read_whole(tmp_path):
    def dripping():
        for _ in range(100):
            time.sleep(0.1)
            yield b"<p>more"

    def flood(**headers):
        return lambda request: Reply(itertools.repeat(b"x" * 65_536, 40_000), headers=headers)

    web = {
        "/disc": flood(**{"content-type": "application/x-iso9660-image"}),
        "/unknown": flood(),
        "/flood": flood(**HTML),
        "/declared": flood(**HTML, **{"content-length": 2**31}),
        "/slow": lambda request: Reply(dripping()),
    }
    with serving(web | {"/": html("Home", *web)}) as server:
        site = crawl(server.url, tmp_path, timeout=2)
    assert (site.pages, site.stopped) == (1, "unreached")
    outcomes = [sitewalk.explain(server.origin + path, db=tmp_path).outcome for path in web]
    assert outcomes == ["file", "file", "unreadable", "unreadable", "unreachable"]


def test_passing_failures_are_retried_now_and_at_the_next_crawl(tmp_path):
    def cut(request):
        return Reply(iter([b"<html>"]), headers=HTML | {"content-length": 1000})

    answers = {"/flaky": [cut, Reply(status=502)], "/down": [Reply(status=500)] * 3}

    def web(path):
        if path == "/":
            return html("Home", *answers)
        return (answers[path].pop(0) if answers[path] else html(path)) if path in answers else None

    with serving(web) as server:
        first = crawl(server.url, tmp_path)
        assert first.pages == 2
        assert "it answered 500" in first.warnings[0]
        assert crawl(server.url, tmp_path).pages == 3


def test_max_time_stops_a_crawl_that_the_next_one_finishes(tmp_path):
    web = {f"/{n}": html(word(n), f"/{n + 1}") for n in range(30)}
    with serving(web | {"/": html("Home", "/0")}) as server:
        assert crawl(server.url, tmp_path, delay=0.3, max_time=3).stopped == "max-time"
        assert crawl(server.url, tmp_path).pages == 31


def test_refresh_asks_conditionally_and_lists_the_changes(tmp_path):
    pages = {"/": html("Home", "/same", "/edit", "/gone", "/down")}
    pages |= {path: html(path, "/") for path in ("/same", "/edit", "/gone", "/down")}
    unchanged = []

    def answer(request):
        page = pages.get(request.path)
        if not isinstance(page, str):
            return page
        tag = f'"{hash(page)}"'
        if request.headers["If-None-Match"] == tag:
            unchanged.append(request.path)
            return Reply(status=304)
        return Reply(page, headers=HTML | {"etag": tag})

    with serving(lambda path: answer) as server:
        crawl(server.url, tmp_path)
        pages |= {"/edit": html("Edited", "/new"), "/new": html("New"), "/gone": None}
        pages["/down"] = Reply(status=500)
        site = crawl(server.url, tmp_path, refresh=True)
    at = server.origin
    assert site.changes == sitewalk.Changes(
        added=[f"{at}/new"], changed=[f"{at}/edit"], gone=[f"{at}/gone"]
    )
    assert sorted(unchanged) == ["/", "/same"]
    assert sitewalk.neighbours(f"{at}/edit", db=tmp_path).out == [f"{at}/new"]
    with pytest.raises(SitewalkError):
        crawl(server.url, tmp_path, refresh=True)
    assert len(sitewalk.pages(db=tmp_path)) == site.pages == 5
