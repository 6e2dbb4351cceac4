"""Every form of sitemap, as a crawl meets it."""

import gzip

import pytest

from sitewalk.crawling import sitemaps
from sitewalk.web.limits import MB
from tests.support.webs import Reply, crawl_in_memory, html, members, word

A = "http://a.test"
ONE, TWO = f"{A}/one?a=1&copy=2", f"{A}/two"
ESCAPED = ONE.replace("&", "&amp;")
URLSET = f"<urlset><url><loc>{ESCAPED}</loc></url><url><loc>{TWO}</loc></url></urlset>"
RSS = f"""<?xml version="1.0"?><rss version="2.0"><channel><title>News</title><link>{A}/no</link>
<item><description><![CDATA[<link>{A}/no</link>]]></description><link>{ESCAPED}</link></item>
<item><link><![CDATA[{TWO}]]></link></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><link href="{A}/no"/>
<entry><link rel="edit" href="{A}/no"/><link href='{ESCAPED}'/></entry>
<entry><link href="/two" rel="alternate"/></entry></feed>"""
COMMENT = f"<!-- <html> <loc>{A}/no</loc> {'x' * 9_000} -->"


def crawl(maps, *, named=True, pages=(ONE, TWO, f"{A}/no"), **options):
    web = {url: html(word(n), "/", text=word(n)) for n, url in enumerate(pages)}
    web[A + "/"] = html("Home")
    if named:
        web[A + "/robots.txt"] = Reply(f"Sitemap: {next(iter(maps))}", headers={})
    return crawl_in_memory(web | {A + path: reply for path, reply in maps.items()}, A, **options)


def served(body, kind="application/xml"):
    return Reply(body, headers={"content-type": kind})


@pytest.mark.parametrize(
    ("path", "kind", "body"),
    [
        ("/map", "text/xml", f'<?xml version="1.0"?>\n{COMMENT}{URLSET}'),
        ("/sitemap.xml", "text/html", COMMENT + URLSET.replace("<url>", COMMENT + "<url>")),
        ("/map", "text/xml", URLSET.replace("&amp;", "&")),
        ("/map", "text/xml", URLSET.replace("<", "<s:").replace("<s:/", "</s:")),
        ("/map", "text/xml", URLSET.encode("utf-16")),
        ("/feed/", "application/rss+xml; charset=UTF-8", RSS),
        ("/feed/", "application/atom+xml", ATOM),
        ("/pages.txt", "text/plain", f"\ufeff\r\n{ONE} \r\n\r\n{TWO}"),
        ("/urllist.txt.gz", "application/gzip", gzip.compress(f"{ONE}\r{TWO}\r".encode())),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_form_gives_its_pages(path, kind, body):
    found = crawl({path: served(body, kind)})
    assert members(found) == {A + "/", ONE, TWO}
    assert not found.site.warnings


def index_of(count, pages_each=1):
    def urlset(n):
        return "<urlset>" + "".join(f"<loc>{A}/p{n}-{m}</loc>" for m in range(pages_each))

    maps = {f"/{n}.xml": served(urlset(n)) for n in range(count)}
    index = "<sitemapindex>" + "".join(f"<loc>{A}{path}</loc>" for path in [*maps, "/index.xml"])
    return {"/index.xml": served(index)} | maps


def test_an_index_of_250_sitemaps_is_read_whole():
    found = crawl(index_of(250), pages=[f"{A}/p{n}-0" for n in range(250)])
    assert (len(members(found)), found.site.warnings) == (251, ())


def test_sitemaps_past_the_limit_are_counted():
    index = "".join(f"<loc>/{n}.xml</loc>" for n in range(sitemaps.MAX_SITEMAPS + 6))
    *bad, more, left = crawl({"/index.xml": served("<sitemapindex>" + index)}).site.warnings
    assert bad[0] == f"The sitemap {A}/0.xml was not used: it answered 404."
    assert more == "Further sitemaps that were not used: 9,994."
    assert left.startswith(f"Sitemaps not read: 7, from {A}/9999.xml on")
    assert "10,000 sitemaps" in left


def test_sitemaps_far_beyond_max_pages_are_counted():
    pages = [f"{A}/p0-{n}" for n in range(3)]
    found = crawl(index_of(3, pages_each=26_000), pages=pages, max_pages=3)
    assert "Sitemaps not read: 1" in found.site.warnings[0]
    assert "--max-pages" in found.site.warnings[0]


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("encode", [bytes, lambda body: gzip.compress(body, 1)])
def test_a_sitemap_of_51_mb_is_named(named, encode):
    body = encode(URLSET.encode() + b" " * (51 * MB))
    [warning] = crawl({"/sitemap.xml": served(body)}, named=named).site.warnings
    assert warning.startswith(f"The sitemap {A}/sitemap.xml was not used")
    assert "than 50 MB" in warning
