"""A site outlives its address, and has one history of changes."""

import json
from types import SimpleNamespace

import pytest

import sitewalk
from sitewalk import Move, SitewalkError
from sitewalk.web.archives import Archive
from sitewalk.web.archives.writer import sole_writer
from tests.support.commands import run, run_json
from tests.support.prose import article, club, links, prose, themed
from tests.support.server import serving
from tests.support.webs import Reply, html, redirect, write_warc

A = "http://a.test"


@pytest.fixture
def archived(tmp_path):
    """Crawls a web as it stands, through an archive."""

    def crawl(web, seed=f"{A}/", db=tmp_path / "db", **options):
        (tmp_path / "web.warc").unlink(missing_ok=True)
        whole = {url if "://" in url else A + url: reply for url, reply in web.items()}
        warc = write_warc(tmp_path / "web.warc", whole)
        return sitewalk.crawl(seed, db=db, archives=warc, **options)

    return crawl


@pytest.fixture
def live(tmp_path):
    with serving(club(8)) as server:
        db = tmp_path / "db"

        def crawl(**options):
            return sitewalk.crawl(server.url, db=db, delay=0, **options)

        yield SimpleNamespace(server=server, web=server.web, crawl=crawl, db=db, at=server.origin)


def urls(tmp_path):
    return [page.url for page in sitewalk.pages(db=tmp_path / "db")]


def test_rules_hold_from_the_first_request_and_are_kept(live):
    assert live.crawl(exclude=["/a1", "*/a2"]).pages == 7
    assert live.crawl(refresh=True).pages == 7
    assert not live.server.asked.keys() & {"/a1", "/a2"}
    assert len(sitewalk.corrections(db=live.db)) == 2
    assert live.crawl(include="/a1").pages == 8
    with pytest.raises(sitewalk.InputError, match="would leave out the home page"):
        live.crawl(exclude="/")


@pytest.mark.parametrize(
    ("home", "staff"),
    [
        (f"{A}/welcome", f"{A}/staff/"),
        ("https://a.test/", "https://a.test/staff/"),
        ("https://b.test/club/", "https://b.test/club/staff/"),
        (f"{A}/en/", f"{A}/en/staff/"),
    ],
)
def test_a_site_keeps_its_corrections_and_exports_when_it_moves(
    archived, tmp_path, db, home, staff
):
    def web_at(home, staff):
        pages = {staff: article(1), staff + "ann": article(2), staff[:-6] + "news": article(3)}
        return pages | {home: themed("Home", prose(0) + links(dict.fromkeys(pages, "more")))}

    old = web_at(f"{A}/", f"{A}/staff/")
    archived(old, db=db)
    sitewalk.exclude("/staff/", db=db)
    sitewalk.export(format="jsonl", out=tmp_path / "old.jsonl", db=db)
    new = web_at(home, staff)
    moves = {f"{A}/": redirect(home), f"{A}/news": redirect(staff[:-6] + "news")}
    site = archived(moves | new, db=db, refresh=True)

    assert [each.site for each in sitewalk.sites(db=db)] == [home]
    assert {page.url for page in sitewalk.pages(db=db)} == {home, staff[:-6] + "news"}
    assert Move(from_=f"{A}/", to=home) in site.changes.moved
    rows = list(sitewalk.texts(since=tmp_path / "old.jsonl", db=db))
    assert [row["url"] for row in rows if row["change"] == "gone"] == site.changes.gone
    assert archived(moves | new, db=db, refresh=True).changes.added == []


def test_a_site_is_stored_once_whichever_scheme_names_it(archived, tmp_path):
    web = club(3)
    archived(web, exclude="/a1")
    both = web | {f"https://a.test{path}": page for path, page in web.items()}
    archived(both, "https://a.test/")
    assert urls(tmp_path) == ["https://a.test/", "https://a.test/a2", "https://a.test/a3"]


def test_what_defines_a_site_is_kept_with_it(archived, tmp_path):
    web = club(3, {"/part/": "Part"}) | {"/part/": themed("Part", links({"one": "One"}))}
    web["/part/one"] = article(9)
    assert archived(web, f"{A}/part/", seed_is_home=True).pages == 2
    arguments = ["--from", tmp_path / "web.warc", "--db", tmp_path / "db", "--refresh"]
    assert run_json("crawl", f"{A}/part/", *arguments)["pages"] == 2
    assert run_json("crawl", f"{A}/part/", *arguments, "--replace")["pages"] == 6


def test_pages_at_new_urls_are_moved(archived, tmp_path):
    archived(club(6))
    new = club(6, path="/news/b{}".format) | {f"/a{n}": Reply(status=404) for n in range(2, 7)}
    new["/a1"] = redirect("/news/b1")
    new["/news/b2"] = new["/news/b2"].replace("</p>", " And more.</p>")
    changes = archived(new, refresh=True).changes
    assert changes.moved == [Move(from_=f"{A}/a{n}", to=f"{A}/news/b{n}") for n in range(1, 7)]
    assert (len(changes.gone), len(changes.added)) == (6, 6)
    assert f"moved to {A}/news/b3" in sitewalk.explain(f"{A}/a3", db=tmp_path / "db").reason


def test_a_new_title_is_a_change(archived, tmp_path):
    web = club(3)
    archived(web)
    sitewalk.export(format="jsonl", out=tmp_path / "old.jsonl", db=tmp_path / "db")
    web["/a2"] = web["/a2"].replace("<title>", "<title>New: ")
    assert archived(web, refresh=True).changes.changed == [f"{A}/a2"]
    rows = sitewalk.texts(since=tmp_path / "old.jsonl", db=tmp_path / "db")
    assert [(row["url"], row["change"]) for row in rows] == [(f"{A}/a2", "changed")]


@pytest.mark.parametrize(
    "index",
    [
        themed("News", "<p>Tietokantavirhe: yhteys palvelimeen katkesi</p>"),
        themed("News", "<h1>News</h1>\0").partition("\0")[0] + "<b>Fatal error</b>: memory",
    ],
)
def test_an_index_that_fails_with_status_200_hides_nothing(archived, index):
    web = club(30, {"/news": "News"})
    web["/news"] = themed(
        "News", "<h1>News</h1>" + links({f"/a{n}": f"No. {n}" for n in range(1, 31)})
    )
    web["/"] = article(0, {"/news": "News"})
    archived(web)
    site = archived(web | {"/news": index, "/a7": article(7, {"/news": "News"}, 1)}, refresh=True)
    assert (site.changes.unchecked, site.changes.gone) == ([f"{A}/news"], [])
    assert (site.changes.changed, site.stopped) == ([f"{A}/a7"], "unreached")


def test_a_lone_waiting_room_replaces_nothing_until_it_has_stood_a_week(archived, monkeypatch):
    web = club(6)
    archived(web)
    web["/a3"] = html("Odotushuone", "/", text="Olet jonossa, sijalla 14.")
    assert archived(web, refresh=True).changes.unchecked == [f"{A}/a3"]
    monkeypatch.setattr("sitewalk.crawling.fleet._LONGEST_NOTICE_SECONDS", 0)
    assert archived(web, refresh=True).changes.changed == [f"{A}/a3"]


def test_a_refresh_keeps_the_orphans_of_a_split(archived, tmp_path):
    web = club(3) | {"/alone": article(9)}
    warc = write_warc(tmp_path / "all.warc", {A + path: page for path, page in web.items()})
    sitewalk.split(warc, db=tmp_path / "db")
    site = archived(web, refresh=True)
    assert (site.pages, site.changes.gone, site.changes.unchecked) == (5, [], [])


def test_all_agree_on_a_page_that_lost_its_links_and_is_gone(archived, db):
    archived(club(3), db=db)
    for gone in ([f"{A}/a3"], []):
        assert (
            archived(club(2) | {"/a3": Reply(status=404)}, db=db, refresh=True).changes.gone == gone
        )
        why = sitewalk.explain(f"{A}/a3", db=db)
        assert (why.in_site, why.outcome) == (False, "broken")
        rows = sitewalk.query(f"MATCH (p:Page {{url: '{A}/a3'}}) RETURN p.outcome AS o", db=db)
        assert rows == [{"o": "broken"}]
    assert archived(club(2) | {"/a3": article(3)}, db=db, refresh=True).changes.added == [f"{A}/a3"]


def test_a_page_whose_pattern_is_now_skipped_is_not_gone(archived, tmp_path):
    def wiki(size):
        web = club(size)
        for n in range(1, size + 1):
            web[f"/a{n}"] = article(n, {f"/a{n}?action=edit": "Edit"})
            web[f"/a{n}?action=edit"] = themed(
                f"Edit {n}", f"<form method=post><textarea>{prose(n)}</textarea></form>"
            )
        return web

    archived(wiki(3))
    sitewalk.export(format="jsonl", out=tmp_path / "old.jsonl", db=tmp_path / "db")
    assert archived(wiki(80), refresh=True).patterns
    rows = sitewalk.texts(since=tmp_path / "old.jsonl", db=tmp_path / "db")
    assert "gone" not in {row["change"] for row in rows}


@pytest.mark.parametrize("first", ["warc", "classify"])
def test_the_next_refresh_tells_what_another_command_saw_first(live, tmp_path, first):
    live.crawl()
    live.web["/"] = live.web["/"].replace(prose(0), prose(77))
    if first == "warc":
        live.crawl(warc=tmp_path / "a.warc")
    else:
        sitewalk.classify(live.server.url, db=live.db, delay=0, refresh=True)
    assert live.crawl(refresh=True).changes.changed == [live.server.url]
    assert live.crawl(refresh=True).changes.changed == []


@pytest.mark.parametrize(
    "notice",
    [html("Back soon", text="We are down for maintenance."), html("Huolto", text="Palaamme pian.")],
)
@pytest.mark.parametrize("command", ["crawl", "classify"])
def test_notices_in_a_first_crawl_are_asked_for_again(live, notice, command):
    whole = dict(live.web)
    live.web |= {f"/a{n}": notice for n in range(1, 6)}
    site = live.crawl()
    assert (site.stopped, site.unreached, site.pages) == ("unreached", 5, 4)
    live.web |= whole
    if command == "classify":
        sitewalk.classify(live.server.url, db=live.db, delay=0)
        assert live.server.asked["/a1"] == 2
    assert (live.crawl().stopped, live.crawl().pages) == ("complete", 9)


@pytest.mark.parametrize("answer", [None, html("Back soon", text="We are down for maintenance.")])
def test_a_seed_that_failed_once_is_asked_for_again(live, answer):
    home, live.web["/"] = live.web["/"], answer
    with pytest.raises(SitewalkError):
        live.crawl()
    live.web["/"] = home
    assert live.crawl().pages == 9


def test_a_firewalls_empty_202_is_blocked(live):
    live.web["/a1"] = Reply(status=202, headers={"x-amzn-waf-action": "challenge"})
    assert live.crawl().stopped == "unreached"
    assert sitewalk.explain(live.at + "/a1", db=live.db).outcome == "blocked"


def test_a_sitemap_that_fails_or_names_its_build_host_is_named(archived):
    web = club(1) | {"/alone": article(9)}
    assert "answered 503" in archived(web | {"/sitemap.xml": Reply(status=503)}).warnings[0]
    listing = "<urlset><url><loc>http://localhost:3000/alone</loc></url></urlset>"
    site = archived(web | {"/sitemap.xml": Reply(listing, headers={"content-type": "text/xml"})})
    assert site.pages == 3 and "localhost:3000" in site.warnings[0]


def test_a_refreshed_warc_replays_as_the_stored_site(live, tmp_path):
    warc = tmp_path / "site.warc.gz"
    live.web["/robots.txt"] = Reply("No", 403)
    live.crawl(warc=warc)
    del live.web["/a1"]
    live.web |= {"/a2": redirect("/b2"), "/b2": live.web["/a2"], "/a5": article(5, version=1)}
    live.web |= dict.fromkeys(["/a3", "/a4"], html("Huolto", "/", text="Palaamme pian."))
    live.web["/"] = club(7)["/"]
    live.crawl(warc=warc, refresh=True)
    sitewalk.crawl(live.server.url, archives=warc, db=tmp_path / "replay")

    def texts(db):
        return {row["url"]: row["text"] for row in sitewalk.texts(db=db)}

    assert texts(tmp_path / "replay") == texts(live.db)
    assert len(texts(live.db)) == 8
    with Archive([warc]) as archive:
        assert archive.response(live.at + "/robots.txt").status == 403


def test_a_second_crawl_into_one_archive_is_refused(live, tmp_path):
    with sole_writer(tmp_path / "a.wacz"):
        done = run("crawl", live.server.url, "--warc", tmp_path / "a.wacz", "--db", tmp_path / "b")
    assert (done.returncode, "Another crawl is writing" in done.stderr) == (1, True)
    assert live.crawl(warc=tmp_path / "a.wacz").pages == 9


def test_the_report_calls_a_500_broken_without_a_check(live, tmp_path):
    live.web["/a1"] = Reply(status=500)
    live.crawl()
    report = sitewalk.report(out=tmp_path / "r.html", db=live.db).read_text()
    assert "answered 500" in report and "ay well work" not in report


def test_a_strict_check_fails_when_it_cannot_do_its_job(live):
    def check():
        return run("check", "--strict", "--json", "--db", live.db, "--delay", 0)

    live.crawl(max_pages=3)
    assert check().returncode == 1
    live.crawl()
    assert check().returncode == 0
    live.server.web = lambda path: Reply(status=503, headers={"retry-after": "0"})
    done = check()
    assert (done.returncode, json.loads(done.stdout)) == (1, [])
