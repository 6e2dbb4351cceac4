"""Each page gets a kind, with a reason."""

from random import Random

import pytest

import sitewalk
from sitewalk.db import is_server, open_store
from sitewalk.demo import SEED
from sitewalk.web.html import parse_page
from sitewalk.web.page import PARSER
from sitewalk.web.responses import read_response
from tests.content import applications as apps
from tests.content.applications import NOINDEX, A, canonical, link, name, prose, themed
from tests.formats.samples import DATA, restore
from tests.support.commands import run, run_json
from tests.support.server import serving
from tests.support.webs import HTML, Reply, as_response, html, write_warc


@pytest.fixture
def crawl(tmp_path):
    """Crawls a dict by path from an archive, and gives its pages by path."""

    def crawled(web, seed="/", **options):
        warc = write_warc(tmp_path / "a.warc", {A + path: reply for path, reply in web.items()})
        sitewalk.crawl(A + seed, archives=warc, db=tmp_path / "db", **options)
        return {page.url.removeprefix(A): page for page in sitewalk.pages(db=tmp_path / "db")}

    return crawled


def sitemap(tmp_path):
    return (
        sitewalk.export(format="sitemap", out=tmp_path / "s.xml", db=tmp_path / "db")
        .files[0]
        .read_text()
    )


def kinds_of(application, tmp_path):
    with serving(application) as server:
        sitewalk.crawl(server.url, delay=0, every_url=True, db=tmp_path)
    return {page.url.removeprefix(server.origin): page.kind for page in sitewalk.pages(db=tmp_path)}


def test_a_wikis_views_are_known_by_what_they_show(tmp_path):
    kinds, article = kinds_of(lambda path: apps.wiki(path, 12), tmp_path), f"/w?n={name(7)}"
    views = [kinds[f"{article}&gor={view}"] for view in ("utskrift", "andra", "logg")]
    assert (kinds[article], kinds["/guide/"], views) == (
        "content",
        "listing",
        ["copy", "utility", "utility"],
    )
    assert list(kinds.values()).count("content") == 12 + 3


def test_a_list_of_whole_posts_is_a_listing_and_the_posts_are_content(tmp_path):
    kinds = kinds_of(apps.blog, tmp_path)
    expected = {"/", "/about", "/privacy", *(f"/blog/{name(n)}" for n in range(30))}
    assert {path for path, kind in kinds.items() if kind == "content"} == expected
    assert {kind for path, kind in kinds.items() if path.startswith(("/label", "/guide"))} == {
        "listing"
    }


def test_only_the_newest_revision_of_a_file_is_content(tmp_path):
    kinds = kinds_of(lambda path: apps.code_browser(path, 10), tmp_path)
    content = {path for path, kind in kinds.items() if kind == "content" and path.startswith("/r/")}
    assert content == {f"/r/tree/main/{name(n)}.py" for n in range(10)}


def test_a_canonical_link_makes_a_copy_where_the_texts_agree(crawl, tmp_path):
    first = "/products/smock"
    others = [f"/collections/sale{first}", f"{first}/amp/", f"{first}?print=1", f"/sale{first}"]
    web = {"/": html("Shop", *others, first, "/other", text="Welcome to the shop.")}
    for path in (first, *others):
        web[path] = html(
            "Smock", "/", path, text="A linen smock, sewn by hand.", head=canonical(first)
        )
    web["/other"] = html("Smock", "/", text=prose(1), head=canonical(first))
    pages = crawl(web)
    assert {
        path: page.copy_of for path, page in pages.items() if page.kind != "content"
    } == dict.fromkeys(others, A + first)
    assert sitemap(tmp_path).count("<loc>") == 3


def test_pages_that_differ_only_in_a_picture_or_in_numbers_are_no_copies(crawl):
    web = {f"/photo?n={n}": themed("Gallery", f'<img src="/{n}.jpg">') for n in range(20)}
    for year in range(2000, 2020):
        cells = "".join(f"<td>{Random(year + 99 * n).randrange(999)}</td>" for n in range(40))
        web[f"/rain?year={year}"] = themed("Rainfall", f"<table><tr>{cells}</tr></table>")
    pages = crawl(web | {"/": themed("Home", "".join(map(link, web)))})
    assert [page.kind for page in pages.values()] == ["content"] * 41


def test_a_sections_own_menu_makes_no_listing_of_its_short_pages(crawl):
    staff = [f"/people-{name(n)}" for n in range(8)]
    web = {path: themed(path, f"<p>Gardener</p>{''.join(map(link, staff))}") for path in staff}
    web |= {f"/{name(n)}": themed(name(n), f"<p>{prose(n)}</p>") for n in range(20)}
    pages = crawl(web | {"/": themed("Home", "".join(map(link, web)))})
    assert {pages[path].kind for path in staff} == {"content"}


@pytest.mark.parametrize(
    "hidden",
    [
        html("Hidden", "/behind", head=NOINDEX),
        Reply(html("Hidden", "/behind"), headers=HTML | {"x-robots-tag": "noindex, nofollow"}),
    ],
    ids=["meta", "header"],
)
def test_noindex_keeps_a_page_out_of_the_sitemap_and_its_links_are_followed(
    crawl, tmp_path, hidden
):
    pages = crawl({"/": html("Home", "/hidden"), "/hidden": hidden, "/behind": html("Behind")})
    assert list(pages) == ["/", "/behind", "/hidden"]
    assert ("/behind" in sitemap(tmp_path), "/hidden" in sitemap(tmp_path)) == (True, False)


@pytest.mark.parametrize(
    ("header", "is_noindex"),
    [
        ("none", True),
        ("max-snippet: 20, NOINDEX", True),
        ("sitewalk: noindex", True),
        ("max-image-preview: none", False),
        ("otherbot: noindex, nofollow", False),
    ],
)
def test_a_robots_header_speaks_to_all_robots_or_to_one(header, is_noindex):
    reply = as_response(A + "/", Reply("<p>Hi", headers=HTML | {"x-robots-tag": header}))
    assert read_response(reply)[0].page.hints.is_noindex is is_noindex


def test_a_next_link_in_the_head_is_followed(crawl, tmp_path):
    web = {
        "/": html("Home", "/news/"),
        "/news/": html("News", "/news/one", head='<link rel="next" href="?page=2">'),
        "/news/?page=2": html("News", "/news/two", "/"),
        "/news/one": html("One", "/"),
        "/news/two": html("Two", "/"),
    }
    assert set(crawl(web)) == set(web)
    assert len(sitewalk.rank(top=0, db=tmp_path / "db")) == 5


@pytest.mark.parametrize(
    "relation", ['rel="sitemap"', 'rel="alternate" type="application/rss+xml"']
)
def test_a_projects_own_sitemap_or_feed_is_read(crawl, relation):
    alone = f"{A}/tidekit/alone"
    listing = f"<urlset><url><loc>{alone}</loc></url></urlset>"
    if "rss" in relation:
        listing = f'<rss version="2.0"><channel><item><link>{alone}</link></item></channel></rss>'
    web = {
        "/tidekit/": html("Tidekit", "use", head=f'<link {relation} href="/tidekit/list.xml">'),
        "/tidekit/use": html("Use", "./"),
        "/tidekit/alone": html("Alone", "./"),
        "/tidekit/list.xml": Reply(listing, headers={"content-type": "text/xml"}),
    }
    assert "/tidekit/alone" in crawl(web, "/tidekit/")


@pytest.mark.parametrize("seed", ["/", "/w.php?id=start"])
def test_a_home_page_under_two_urls_is_one_page_and_all_is_ranked(crawl, tmp_path, seed):
    def page(title, number, head=""):
        links = "".join(link(f"/w.php?id={id}") for id in ("start", "one", "two"))
        return themed(
            title, f'<p>{prose(title)}</p>{links}<img src="/tick?{number}">', head, menu=()
        )

    web = {"/": page("Start", 0), "/w.php?id=start": page("Start", 1, canonical("/"))}
    web |= {f"/w.php?id={id}": page(id, 2) for id in ("one", "two")}
    assert list(crawl(web, seed)) == ["/", "/w.php?id=one", "/w.php?id=two"]
    assert len(sitewalk.rank(top=0, db=tmp_path / "db")) == 3


def test_an_applications_no_such_page_is_a_broken_link(crawl, tmp_path):
    web = {
        "/": themed("Home", link("/w?id=lost") + link("/w?id=help")),
        "/w?id=lost": themed("lost", "<h2>This topic does not exist yet</h2><p>Create it.</p>"),
        "/w?id=help": themed("Help", f"<h2>If it says: page not found</h2><p>{prose(1, 9)}</p>"),
    }
    assert list(crawl(web)) == ["/", "/w?id=help"]
    assert sitewalk.explain(A + "/w?id=lost", db=tmp_path / "db").outcome == "broken"


@pytest.mark.parametrize(
    ("body", "wall"),
    [
        ("<h1>Troubleshooting</h1><h2>File not found</h2><p>Check the path.</p>", None),
        ("<h1>Error codes</h1><table><tr><td>12<td>User not found<tr><td>13<td>No such file", None),
        ("<h1>Product not found</h1><p>Try the search.</p>", "missing"),
        ("<h1>Tide Kit</h1><h2>Page not found</h2>", "missing"),
    ],
)
def test_a_short_page_about_errors_is_no_error_page(body, wall):
    assert parse_page(A + "/help", f"<title>Tide Kit</title>{body}".encode()).wall == wall


def test_kinds_show_in_the_commands_and_the_graph(db):
    with serving(lambda path: apps.wiki(path, 9)) as server:
        summary = run("crawl", server.url, "--delay", "0", "--every-url", "--db", db).stdout
    assert " 12 pages, beside 1 listing, 9 copies, 18 utility pages" in summary
    article = f"{server.origin}/w?n={name(0)}"
    copy = run_json("explain", f"{article}&gor=utskrift", "--db", db)
    assert (copy["kind"], copy["copy_of"]) == ("copy", article)
    assert len(run_json("pages", "--kind", "copy", "--kind", "listing", "--db", db)) == 10
    shown = "MATCH (:Site)-[m:CONTAINS {kind: 'copy'}]->(:Page) RETURN m.copy_of AS url"
    assert {"url": article} in sitewalk.query(shown, db=db)
    with pytest.raises(sitewalk.InputError, match="no kind 'junk'"):
        sitewalk.pages(kind="junk", db=db)


def test_a_store_of_the_first_release_gets_kinds_from_its_html(db, request):
    server = request.getfixturevalue("neo4j_server") if is_server(db) else None
    restore(DATA / "format-1", db, server)
    unjudged = "MATCH (:Site)-[m:CONTAINS]->(:Page) WHERE m.kind IS NULL RETURN count(m) AS n"
    assert sitewalk.query(unjudged, db=db) == [{"n": 0}]
    pages = sitewalk.pages(SEED, db=db)
    assert {page.kind_reason for page in pages} >= {"it is the home page", "it has text of its own"}
    with open_store(db) as store:
        [page] = store.pages([SEED])
    assert (page.parser, len(page.blocks) > 3) == (PARSER, True)


def test_a_message_with_a_page_of_its_own_is_part_of_its_ticket(crawl):
    web = {}
    for ticket in range(8):
        messages = range(4 * ticket, 4 * ticket + 1 + ticket % 4)
        body = "".join(f"{link(f'/msg{n}')}<pre>{prose(n)}</pre>" for n in messages)
        web[f"/issue{ticket}"] = themed(f"Issue {ticket}: {name(ticket)}", body)
        for n in messages:
            web[f"/msg{n}"] = themed(
                f"Message {n}", f"{link(f'/issue{ticket}')}<pre>{prose(n)}</pre>"
            )
    pages = crawl(web | {"/": themed("Tracker", "".join(link(f"/issue{n}") for n in range(8)))})
    assert {path for path, page in pages.items() if page.kind == "content"} == {
        "/",
        *(f"/issue{n}" for n in range(8)),
    }
    assert pages["/msg13"].copy_of == A + "/issue3"
