"""The lines of docs/limits.md that a server can bring about. Each must be named in a warning."""

import gzip
import json
import resource
import socket
import time
from contextlib import ExitStack, suppress

import aiohttp
import pytest

import sitewalk
from sitewalk.web.limits import MB
from tests.support.kills import start_crawl
from tests.support.pdfs import pdf
from tests.support.server import serving
from tests.support.webs import HTML, Reply, html, redirect

REFUSED = {
    "larger than 16 MB": lambda: b" " * (17 * MB),
    "unpacks to more than 32 MB": lambda: Reply(
        gzip.compress(b" " * MB) * 4_000, headers=HTML | {"content-encoding": "gzip"}
    ),
    "50,000 links": lambda: "".join(f"<a href=/{n}>x</a>" for n in range(200_000)),
    "4,000 deep": lambda: "<div>" * 900_000,
    "1,000,000 tags": lambda: "<p>" * 2_000_000,
    "1,000 attributes": lambda: f"<p {' '.join(f'a{n}=1' for n in range(100_000))}>",
}
SLOPPY = {
    "/fonts": "".join(f'<p><font color="#{n:06x}">entry' for n in range(2_000)),
    "/rows": "<table>" + "<tr><td><font>a</td><td><font>b</td></tr>" * 3_500,
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (3072 * MB, 3072 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def test_under_a_cap_on_memory_each_page_is_read_or_refused_and_the_crawl_goes_on(tmp_path):
    causes = {f"/{n}": cause for n, cause in enumerate(REFUSED)}
    web = {path: REFUSED[cause]() for path, cause in causes.items()} | SLOPPY
    web["/"] = html("Home", *web)
    with serving(web) as server, start_crawl(server.url, tmp_path, preexec_fn=cap) as crawl:
        output, errors = crawl.communicate()
    assert crawl.returncode == 0, errors
    assert json.loads(output)["pages"] == 3
    assert "6 of its URLs are past a limit" in errors
    for path, cause in causes.items():
        assert cause in sitewalk.explain(server.origin + path, db=tmp_path).reason


def warnings_of(web, db, *links, **options):
    with serving(web | {"/": html("Home", *links)}) as server:
        return "\n".join(sitewalk.crawl(server.url, db=db, delay=0, **options).warnings)


@pytest.mark.parametrize("cause", REFUSED)
def test_a_page(tmp_path, cause):
    said = warnings_of({"/big": REFUSED[cause]()}, tmp_path, "/big")
    assert "/big: " in said
    assert cause in said


def test_a_url_and_a_chain_of_redirects(tmp_path):
    hops = {f"/hop/{n}": redirect(f"/hop/{n + 1}") for n in range(50)}
    said = warnings_of(hops, tmp_path, "/hop/0", "/" + "x" * 5_000)
    assert "behind more than 20 redirects" in said
    assert "links skipped: 1" in said


def test_the_time_for_a_response(tmp_path):
    said = warnings_of({"/slow": lambda request: time.sleep(5)}, tmp_path, "/slow", timeout=1)
    assert "/slow: it timed out after 1 s" in said


def test_the_time_to_connect(tmp_path, monkeypatch):
    monkeypatch.setattr("sitewalk_scrapy.handler._TIMEOUT", aiohttp.ClientTimeout(sock_connect=1))
    with socket.create_server(("127.0.0.1", 0), backlog=0) as deaf, ExitStack() as waiting:
        with suppress(TimeoutError):
            for _ in range(9):  # Once its queue is full, it does not answer.
                waiting.enter_context(socket.create_connection(deaf.getsockname(), 0.2))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        with pytest.raises(sitewalk.SitewalkError, match="did not accept a connection"):
            sitewalk.crawl(url, db=tmp_path)


def test_a_long_robots_txt_and_a_large_sitemap(tmp_path):
    web = {
        "/robots.txt": Reply("User-agent: *\n" + "Disallow: /private\n" * 30_000, headers={}),
        "/sitemap.xml": Reply(b"<urlset><loc>/a</loc>" + b" " * (51 * MB), headers={}),
    }
    said = warnings_of(web, tmp_path)
    assert "Only the first 512 KiB of http://127.0.0.1" in said
    assert "/sitemap.xml was not used: it is larger than 50 MB" in said


def test_a_long_retry_after(tmp_path, monkeypatch):
    monkeypatch.setattr("sitewalk_scrapy.pace.MAX_PAUSE_SECONDS", 0.1)
    busy = Reply(status=429, headers={"retry-after": "86400"})
    assert "longer pause than the limit of 120 s" in warnings_of({"/a": busy}, tmp_path, "/a")


def test_a_long_crawl_delay_on_another_host(tmp_path):
    with serving({"/robots.txt": Reply("User-agent: *\nCrawl-delay: 121", headers={})}) as other:
        said = warnings_of({}, tmp_path, other.url, walk="bf")
    assert "asks for 121 s between requests, and the limit is 120 s" in said


def test_a_document_live_and_from_its_warc(tmp_path):
    text = {"content-type": "text/plain"}
    web = {
        "/": html("Home", "/notes.txt", "/huge.txt"),
        "/notes.txt": Reply("Tide tables for the harbour.\n" * 40_000, headers=text),
        "/huge.txt": Reply(b"x" * (33 * MB), headers=text),
    }
    warc = tmp_path / "a.warc"
    with serving(web) as server:
        live = sitewalk.crawl(server.url, db=tmp_path / "live", delay=0, documents=True, warc=warc)
    replayed = sitewalk.crawl(server.url, db=tmp_path / "replay", documents=True, archives=warc)
    for site in (live, replayed):
        assert site.pages == 2
        assert "/huge.txt: it is larger than 32 MB" in "\n".join(site.warnings)


def test_the_text_of_a_document_and_the_time_for_a_pdf(tmp_path, monkeypatch):
    monkeypatch.setattr("sitewalk.web.documents.reading.MAX_DOCUMENT_SECONDS", 0.001)
    # With one core it is read in this process, where that limit holds.
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0}, raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    long = Reply("x" * (17 * MB), headers={"content-type": "text/plain"})
    slow = Reply(pdf(["Tides"]), headers={"content-type": "application/pdf"})
    said = warnings_of({"/a.txt": long}, tmp_path / "text", "/a.txt", documents=True)
    assert "/a.txt: its text is larger than 16 MB" in said
    said = warnings_of({"/a.pdf": slow}, tmp_path / "pdf", "/a.pdf", documents=True)
    assert "/a.pdf: it is a PDF that takes over 0.001 s" in said


def test_a_plain_sitemap_with_another_name(tmp_path):
    text = {"content-type": "text/plain"}
    web = {
        "/robots.txt": Reply("Sitemap: /pages.txt", headers=text),
        "/pages.txt": Reply("http://a.test/page\n" * 60_000, headers=text),
    }
    assert "/pages.txt was not used: it is larger than 1 MB" in warnings_of(web, tmp_path)
