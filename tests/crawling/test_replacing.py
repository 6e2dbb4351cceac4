"""What is stored gives way only to evidence."""

import socket
from random import Random

import pytest

import sitewalk
from sitewalk import SitewalkError
from tests.crawling.changing_site import OUTAGES, ChangingSite, Stored, stored_site
from tests.support.server import serving
from tests.support.webs import Reply, html, redirect, word, write_warc


@pytest.fixture
def six(tmp_path):
    with stored_site(6, tmp_path / "store") as stored:
        yield stored


@pytest.mark.parametrize("outage", OUTAGES)
def test_an_outage_is_reported_and_replaces_nothing(six, outage):
    texts, six.site.outage = six.texts(), outage
    with pytest.raises(SitewalkError, match="The stored site is kept"):
        six.crawl(refresh=True)
    assert six.classify(refresh=True).label is None
    six.site.outage = None
    assert (six.crawl().pages, six.texts(), len(sitewalk.sites(db=six.db))) == (6, texts, 1)


@pytest.mark.parametrize("outage", OUTAGES)
def test_pages_behind_an_outage_that_begins_later_are_not_checked(six, outage):
    texts, six.site.outage = six.texts(), outage
    six.server.log.clear()
    six.site.spares = lambda path: path == "/" and six.server.asked["/"] == 1
    changes = six.crawl(refresh=True).changes
    assert (changes.added, changes.changed, changes.gone) == ([], [], [])
    assert six.paths(changes.unchecked) == six.site.living() - {"/"}
    assert six.texts() == texts


@pytest.mark.parametrize("outage", ["proof-of-work", "200-unknown", "302-unknown", "403"])
def test_a_hub_that_is_not_shown_hides_no_page(six, outage):
    six.site.outage, six.site.spares = outage, lambda path: path not in ("/p1", "/down")
    six.site.versions[4] += 1
    site = six.crawl(refresh=True)
    assert six.paths(site.changes.unchecked) == {"/p1"}
    assert (six.paths(site.changes.changed), site.changes.gone, site.pages) == ({"/p4"}, [], 6)
    assert "could not be checked" in site.warnings[-1]


def test_a_404_makes_a_page_gone_and_a_dropped_link_does_not(six):
    six.site.deleted.add(2)
    del six.site.parents[5]
    site = six.crawl(refresh=True)
    assert (six.paths(site.changes.gone), site.changes.unchecked) == ({"/p2"}, [])
    assert (site.pages, site.stopped) == (5, "complete")


def test_a_site_may_shrink_to_a_farewell(six):
    six.server.web = {"/": html("Goodbye", text="We have closed. Thank you all.")}
    site = six.crawl(refresh=True)
    assert (site.pages, site.title, len(site.changes.gone)) == (1, "Goodbye", 5)


@pytest.mark.parametrize("status", [301, 302])
def test_a_site_may_move(six, status):
    with serving(six.site) as elsewhere:
        six.server.web = lambda path: redirect(elsewhere.origin + path, status)
        site = six.crawl(refresh=True)
    assert (site.site, site.pages, len(site.changes.gone)) == (elsewhere.url, 6, 6)
    assert [site.site for site in sitewalk.sites(db=six.db)] == [elsewhere.url]


def test_a_site_may_move_to_a_new_design_for_good(six):
    new = {"/": html("All new", "/a", "/b"), "/a": html("One", "/"), "/b": html("Two", "/")}
    with serving(new) as elsewhere:
        six.server.web = lambda path: redirect(elsewhere.url) if path != "/robots.txt" else None
        assert six.crawl(refresh=True).pages == 3


def test_replace_accepts_what_looks_like_an_outage_or_a_smaller_budget(six):
    assert six.crawl(max_pages=2).pages == 6
    assert six.crawl(max_pages=2, replace=True).pages == 2
    six.site.outage = "200-unknown"
    assert six.crawl(refresh=True, replace=True).title == "Tillfälligt stängt"


@pytest.mark.parametrize("options", [{}, {"max_time": 0.3}, {"max_pages": 3}])
def test_classify_keeps_a_fuller_site_whole(tmp_path, options):
    with stored_site(61, tmp_path) as stored:
        stored.crawl("/p7")
        for seed in ("/", "/p7", "/p9"):
            stored.classify(seed, refresh=True, **options)
            assert len(stored.paths()) == 61


def test_a_pinned_section_leaves_the_site_around_it(tmp_path):
    web = {"/": html("Home", "/a/", "/b"), "/a/": html("A", "/"), "/b": html("B", "/")}
    with serving(web) as server:
        stored = Stored(server, tmp_path)
        assert stored.crawl("/a/").pages == 3
        assert stored.crawl("/a/", seed_is_home=True).pages == 1
        assert len(stored.paths()) == 3


def test_a_refresh_with_a_small_budget_updates_what_it_sees(six):
    six.server.log.clear()
    six.crawl(refresh=True, max_pages=2)
    [first] = [path for path in six.server.asked if path.startswith("/p")]
    six.site.versions[0] += 1
    six.site.deleted.add(int(first[2:]))
    six.server.log.clear()
    site = six.crawl(refresh=True, max_pages=2)
    assert (site.stopped, site.pages) == ("max-pages", 5)
    assert (six.paths(site.changes.changed), six.paths(site.changes.gone)) == ({"/"}, {first})
    assert len(site.changes.unchecked) == 3
    assert {"/p4", "/p5"} < six.paths(site.changes.unchecked)


def test_a_higher_limit_gives_what_it_gives_in_a_fresh_store(tmp_path):
    paths = [f"/{word(n % 7)}/{word(n)}" for n in range(80)]
    web = {"http://a.test" + p: html(p, "/", *Random(p).sample(paths, 4)) for p in ["/", *paths]}
    warc = write_warc(tmp_path / "a.warc", web)
    for db, limits in (("steps", (9, 20, 31)), ("once", (31,))):
        for limit in limits:
            sitewalk.crawl("http://a.test/", archives=warc, db=tmp_path / db, max_pages=limit)
    assert sitewalk.pages(db=tmp_path / "steps") == sitewalk.pages(db=tmp_path / "once")


def test_a_newer_archive_that_lacks_pages_loses_none(tmp_path):
    site = ChangingSite(6)
    web = {f"http://a.test{path}": site(path) for path in site.living()}
    whole = write_warc(tmp_path / "whole.warc", web)
    part = write_warc(tmp_path / "part.warc", {"http://a.test/": web["http://a.test/"]})
    sitewalk.crawl("http://a.test/", archives=whole, db=tmp_path / "db")
    again = sitewalk.crawl("http://a.test/", archives=part, refresh=True, db=tmp_path / "db")
    assert (again.pages, len(again.changes.unchecked), again.changes.gone) == (6, 5, [])


def test_a_sitemap_that_fails_loses_none_of_its_pages(tmp_path):
    web = {"/": html("Home"), "/alone": html("Alone")}
    with serving(web) as server:
        listing = f"<urlset><url><loc>{server.origin}/alone</loc></url></urlset>"
        web["/sitemap.xml"] = Reply(listing, headers={"content-type": "text/xml"})
        stored = Stored(server, tmp_path)
        assert stored.crawl().pages == 2
        web["/sitemap.xml"] = html("Oops")
        assert stored.crawl(refresh=True).pages == 2


def test_a_crawl_whose_server_goes_away_is_not_complete(tmp_path):
    site, is_up = ChangingSite(13), False

    def answer(path):
        if is_up or path in ("/", "/robots.txt", "/p1"):
            return site(path)
        return lambda request: request.connection.shutdown(socket.SHUT_RDWR)

    with serving(answer) as server:
        stored = Stored(server, tmp_path)
        cut = stored.crawl()
        assert (cut.stopped, cut.pages, cut.unreached) == ("unreached", 2, 5)
        is_up = True
        whole = stored.crawl()
    assert (whole.stopped, whole.pages, whole.unreached) == ("complete", 13, 0)


@pytest.mark.parametrize(("refused", "stopped"), [(1, "complete"), (7, "unreached")])
def test_a_private_page_leaves_a_crawl_complete_and_a_ban_does_not(tmp_path, refused, stopped):
    site = ChangingSite(13, branching=12)
    site.outage, site.spares = "403", lambda path: path not in map(site.path, range(1, refused + 1))
    with serving(site) as server:
        assert Stored(server, tmp_path).crawl().stopped == stopped
