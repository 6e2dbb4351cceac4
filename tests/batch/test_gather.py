"""Many sites in one process."""

import threading
from contextlib import ExitStack

import pytest

import sitewalk
from benchmarks.sites import site, write_warc
from sitewalk.batch.gather import gather_sites
from sitewalk.crawling import admission
from sitewalk.db import open_store
from sitewalk.options import CrawlOptions
from sitewalk.web import readers
from tests.support.server import serving
from tests.support.webs import html, redirect


def gather(db, urls, **options):
    with open_store(db, "create") as store:
        return list(gather_sites(store, urls, CrawlOptions(delay=0, **options), lambda each: each))


def test_a_slow_site_holds_up_no_other_and_answers_keep_their_order(tmp_path):
    last_is_done = threading.Event()

    def held_back(request):
        return html("Slow") if last_is_done.wait(60) else None

    def last_page(request):
        last_is_done.set()
        return html("Last")

    webs = [{"/": held_back}, {}, *({"/": html(f"Site {n}")} for n in range(40)), {"/": last_page}]
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(web)) for web in webs]
        urls = [*(server.url for server in servers), "not a url", servers[2].url]
        answers = gather(tmp_path, urls, timeout=90)
        assert [answer.url for answer in answers] == urls
        assert gather(tmp_path, urls)[2:] == answers[2:]
    assert (answers[0].site.title, answers[1].failure.status) == ("Slow", 404)
    assert (answers[-2].site, answers[-2].failure) == (None, None)
    assert "not a url" in answers[-2].error
    assert answers[-1].site == answers[2].site
    assert servers[2].asked["/"] == 1


def test_a_stored_site_is_used_as_it_is(tmp_path):
    web = {"/": html("Home", "/a", "/b"), "/a": html("A"), "/b": html("B"), "/old": redirect("/")}
    with serving(web) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
        answers = gather(tmp_path, [server.url, server.origin + "/old"], max_pages=1)
    assert [answer.site.pages for answer in answers] == [3, 3]
    assert len(sitewalk.pages(server.origin + "/old", db=tmp_path)) == 3


def test_a_list_refuses_the_wacz_that_it_would_never_pack(tmp_path):
    with serving({"/": html("Home")}) as server, pytest.raises(sitewalk.InputError, match="WACZ"):
        sitewalk.classify(server.url, db=tmp_path / "db", warc=tmp_path / "all.wacz")
    assert not list(tmp_path.iterdir())


def test_parsing_on_other_cores_changes_nothing(tmp_path, monkeypatch):
    warc = write_warc(tmp_path / "site.warc", site("http://a.test", 80))
    alone = sitewalk.crawl("http://a.test/", db=tmp_path / "alone", archives=warc)
    monkeypatch.setattr(readers, "_WARM_UP_BYTES", 0)
    assert sitewalk.crawl("http://a.test/", db=tmp_path / "shared", archives=warc) == alone
    assert alone.pages == 80


def test_hundreds_of_sites_are_in_flight_and_a_busy_process_loses_none(tmp_path, monkeypatch):
    monkeypatch.setattr(admission, "_SECONDS_A_TURN", 0.005)
    all_have_asked = threading.Barrier(120)

    def home(request):
        all_have_asked.wait(120)
        return html("Home")

    with ExitStack() as stack:
        servers = [stack.enter_context(serving({"/": home})) for _ in range(120)]
        answers = gather(tmp_path, [server.url for server in servers], timeout=120, max_pages=1)
    assert [answer.site.title for answer in answers] == ["Home"] * 120
