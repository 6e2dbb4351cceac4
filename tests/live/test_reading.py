"""What a browser would get from a response, we get too: live, and from an archive alike."""

import json
import os

import pytest

import sitewalk
from sitewalk.db import open_store
from tests.support.pdfs import SCAN, pdf
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, word, write_warc
from tests.support.word_files import DOCX, docx


def prose(number):
    return " ".join(word(100 * number + n) for n in range(60)) + "."


def leaves(*paths):
    return {path: html(word(n), "/", text=f"<p>{prose(n)}</p>") for n, path in enumerate(paths, 1)}


def sent(body, kind, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply(body, headers={"content-type": kind} | named)


@pytest.fixture(params=["live", "archive"])
def crawl(request, tmp_path):
    """Crawls a web of paths with no browser. The result has its `site` and its `rows` by path."""

    def crawl(web, **options):
        with serving(web) as server:
            options["delay"] = 0
            if request.param == "archive":
                archived = {server.origin + path: reply for path, reply in web.items()}
                options["archives"] = write_warc(tmp_path / f"{server.server_port}.warc", archived)
            server.site = sitewalk.crawl(server.url, db=tmp_path, no_render=True, **options)
        server.export = lambda format: exported(server.url, tmp_path, format)
        rows = map(json.loads, server.export("jsonl").splitlines())
        server.rows = {row["url"].removeprefix(server.origin): row for row in rows}
        return server

    return crawl


def exported(site, db, format):
    sitewalk.export(site, format=format, out=db / "out", db=db)
    return (db / "out").read_text()


def test_xhtml_closes_its_empty_elements(crawl):
    page = """<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/>
        <script src="a.js"/></head><body><p>%s <![CDATA[x < y]]></p><br/><textarea/>
        <a href="/a">One</a></body></html>"""
    done = crawl({"/": sent(page % prose(0), "application/xhtml+xml")} | leaves("/a"))
    assert list(done.rows) == ["/", "/a"]
    assert prose(0) + " x" in done.rows["/"]["text"]


@pytest.mark.parametrize(
    ("encoding", "link", "path"),
    [
        ("shift_jis", "/日?q=日本", "/%E6%97%A5?q=%93%FA%96{"),
        ("windows-1251", "/s?q=мир&#x65E5;", "/s?q=%EC%E8%F0%26%2326085%3B"),
    ],
)
def test_a_query_is_in_its_pages_encoding(crawl, encoding, link, path):
    home = f'<meta charset="{encoding}"><a href="{link}">Link</a>'.encode(encoding)
    assert list(crawl({"/": sent(home, "text/html")} | leaves(path)).rows) == ["/", path]


def test_headers_count_as_elements_do(crawl):
    web = leaves("/de", "/guest") | {"/a.pdf": sent(pdf(["Text"]), "application/pdf")}
    web["/a.pdf"].headers["x-robots-tag"] = "noindex"
    link = '</a,b.css>; rel=preload; title="x, y", </de>; rel="alternate"; hreflang=de'
    web["/"] = Reply(html("Home", "/guest", "/a.pdf"), headers=HTML | {"link": link})
    link = "<https://other.test/x>; rel=canonical"
    web["/guest"] = Reply(web["/guest"], headers=HTML | {"link": link})
    done = crawl(web, documents=True)
    assert done.rows.keys() == web.keys()
    assert {path for path in web if f"{done.origin}{path}<" in done.export("sitemap")} == {
        "/",
        "/de",
    }


def test_the_headers_of_a_304_replace_the_stored_ones(tmp_path):
    now = {"etag": '"1"'}

    def page(request):
        is_known = request.headers["If-None-Match"]
        return Reply(b"" if is_known else html("A"), 304 if is_known else 200, HTML | now)

    with serving({"/": html("Home", "/a"), "/a": page}) as server:
        for order in ("all", "noindex", "all"):
            now["x-robots-tag"] = order
            sitewalk.crawl(server.url, db=tmp_path, delay=0, refresh=True)
            assert ("/a<" in exported(server.url, tmp_path, "sitemap")) == (order == "all")
            now["etag"] = f'"{order}"'
    asked_with = [entry.headers["If-None-Match"] for entry in server.log if entry.path == "/a"]
    assert asked_with == [None, '"1"', '"all"']


ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/posts/"><entry>%s</entry></feed>'
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns="http://purl.org/rss/1.0/"><item><link>/posts/a</link></item></rdf:RDF>"""


@pytest.mark.parametrize(
    ("kind", "feed"),
    [
        ("atom", ATOM % '<link href="a"/>'),
        ("rss", "<rss version='2.0'><channel><item><guid>/posts/a</guid></item></channel></rss>"),
        ("rdf", RDF),
    ],
    ids=["xml:base", "guid", "rdf"],
)
def test_feeds_give_their_pages(crawl, kind, feed):
    kind = f"application/{kind}+xml"
    home = html("Home", head=f'<link rel="alternate" type="{kind}" href="/feed">')
    assert "/posts/a" in crawl({"/": home, "/feed": sent(feed, kind)} | leaves("/posts/a")).rows


def test_addresses_on_buttons_are_links_unless_they_act(crawl):
    buttons = """<button data-url="/1">More</button> <b hx-get="2">More</b>
        <p onclick="location.href = '/3'">Go</p> <a href="javascript:show('4.html')">Go</a>
        <select onchange="go(this)"><option value="/5">Five</select>
        <button data-url="/cart/add?id=1">Add</button> <button data-url="/6" data-method="post">
        </button> <i data-url="/7/{id}"></i> <button class="load-more">More</button>"""
    web = {"/": html("Home", text=prose(0) + buttons)}
    done = crawl(web | leaves("/1", "/2", "/3", "/4.html", "/5", "/6", "/cart/add?id=1"))
    assert list(done.rows) == ["/", "/1", "/2", "/3", "/4.html", "/5"]
    assert "give no address: 1," in done.site.warnings[0]


def test_a_button_may_lead_to_json(crawl):
    more = {"html": '<a href="/1">One</a>', "items": [{"url": "/2"}], "next": "/more?page=3"}
    web = {
        "/": html("Home", text=prose(0) + '<button data-url="/more?page=2">More</button>'),
        "/more?page=2": sent(json.dumps(more), "application/json"),
        "/more?page=3": sent('[{"href": "/3"}]', "application/json"),
    }
    assert list(crawl(web | leaves("/1", "/2", "/3")).rows) == ["/", "/1", "/2", "/3"]


POST = {"title": "Tides", "body": prose(7), "related": [{"href": "/a"}], "id": "x" * 80}


@pytest.mark.parametrize(
    "carrier",
    [
        f'<script id="__NEXT_DATA__" type="application/json">{json.dumps(POST)}</script>',
        f"<script>window.__STATE__ = JSON.parse({json.dumps(json.dumps(POST))})</script>",
        f"<script>self.__next_f.push([1, {json.dumps('4:' + json.dumps(POST))}])</script>",
        f"<div data-page='{json.dumps(POST)}'></div>",
        f"<noscript><h1>Tides</h1><p>{prose(7)}</p><a href=/a>A</a> {prose(8)}</noscript>",
    ],
    ids=["json", "state", "pushed", "attribute", "noscript"],
)
def test_what_a_page_carries_for_its_scripts_is_read(crawl, carrier):
    home = f'<title>Home</title><div id="__next"></div>{carrier}<script src="/app.js"></script>'
    done = crawl({"/": home} | leaves("/a"))
    assert (list(done.rows), done.site.stopped) == (["/", "/a"], "complete")
    assert done.rows["/"]["text"].startswith(f"# Tides\n\n{prose(7)}")
    assert "xxx" not in done.rows["/"]["text"]


def test_documents_are_read_however_they_are_served_or_else_named(crawl):
    attached = {"content_disposition": 'attachment; filename="Fees.pdf"'}
    files = {
        "/download.php?id=3": sent(pdf(["Fees rise."]), "application/octet-stream", **attached),
        "/get?id=4": sent(pdf(["Sent as a page."]), "text/html"),
        "/get?id=5": sent(docx("Rules", "No running."), "application/octet-stream"),
        "/get?id=6": sent(os.urandom(200_000), "application/octet-stream"),
        "/minutes.docx": sent(docx("Minutes", "All agreed."), DOCX),
        "/scan.pdf": sent(pdf(["The cover."], *[SCAN] * 9), "application/pdf"),
        "/old.doc": sent(b"\xd0\xcf\x11\xe0", "application/msword"),
    }
    web = {"/": html("Home", *files, "http://cdn.invalid/f/a.pdf", text=prose(0))} | files
    [left] = crawl(web).site.warnings
    assert left.startswith("Documents that were not read: 6,")
    assert "--documents" in left

    done = crawl(web, documents=True)
    assert {
        path: (row["title"], row["text"]) for path, row in done.rows.items() if path != "/"
    } == {
        "/download.php?id=3": ("Fees.pdf", "Fees rise."),
        "/get?id=4": ("get", "Sent as a page."),
        "/get?id=5": ("Rules", "# Rules\n\nNo running."),
        "/minutes.docx": ("Minutes", "# Minutes\n\nAll agreed."),
        "/scan.pdf": ("scan.pdf", "The cover."),
    }
    for named in ("old.doc: it is a document in", "9 of its 10 pages", "--include cdn.invalid/f/"):
        assert named in str(done.site.warnings)


def test_requisites_are_asked_for_as_what_they_are(tmp_path):
    def picture(request):
        is_for_a_page = "text/html" in request.headers["Accept"]
        return html("Viewer") if is_for_a_page else sent(b"\x89PNG!", "image/png")

    code = (
        "// adapted from 'https://a.invalid/x.js'\nimport {a} from './a.js' /* import './b.js' */"
    )
    web = {
        "/": html(
            "Home", text=f"{prose(0)}<img src=/i/1><img src=/2.png><script src=/m.js></script>"
        ),
        "/i/1": picture,
        "/2.png": html("Viewer"),
        "/m.js": sent(code, "text/javascript"),
        "/a.js": sent("", "text/javascript"),
    }
    warc = tmp_path / "a.warc"
    with serving(web) as server:
        site = sitewalk.crawl(server.url, db=tmp_path, delay=0, warc=warc, requisites=True)
    assert b"\x89PNG!" in warc.read_bytes()
    assert "/a.js" in server.asked
    assert site.warnings == [
        f"The archive lacks the requisite {server.url}2.png: it answered with a page in its place."
    ]
    with open_store(tmp_path) as store:
        assert store.fetches([server.url])[server.url].fetched.endswith("Z")
