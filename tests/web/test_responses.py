import gzip
import zlib

import brotli
import pytest

from sitewalk.web.compression import pack, unchunk
from sitewalk.web.fetch import Outcome, Response
from sitewalk.web.limits import MB
from sitewalk.web.responses import read_response

PAGE = b"<html><title>Hello</title></html>"
ENCODERS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "br": lambda body: brotli.compress(body, quality=1),
    "zstd": pack,
}


def read(body=PAGE, status=200, url="http://a.test/p", kind="text/html", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return read_response(Response(url, status, {"content-type": kind, **headers}, body))[0]


@pytest.mark.parametrize("encoding", ENCODERS)
def test_compressed_bodies(encoding):
    assert read(ENCODERS[encoding](PAGE), content_encoding=encoding).page.title == "Hello"
    assert read(PAGE, content_encoding=encoding).page.title == "Hello"


def test_deflate_without_its_header():
    assert read(zlib.compress(PAGE)[2:-4], content_encoding="deflate").page.title == "Hello"


@pytest.mark.parametrize("encoding", ENCODERS)
def test_a_compression_bomb_is_refused(encoding):
    fetch = read(ENCODERS[encoding](b" " * (33 * MB)), content_encoding=encoding)
    assert (fetch.outcome, fetch.detail) == (Outcome.UNREADABLE, "it unpacks to more than 32 MB")


def test_a_huge_body_is_refused():
    assert read(b" " * (16 * MB + 1)).detail == "it is larger than 16 MB"


def test_chunks():
    assert unchunk(b"3\r\nabc\r\n2;x=y\r\nde\r\n0\r\n\r\n") == b"abcde"
    assert unchunk(PAGE) == PAGE


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ({"kind": "TEXT/HTML;charset=x"}, Outcome.PAGE),
        ({"kind": ""}, Outcome.PAGE),
        ({"kind": "", "body": b"plain words"}, Outcome.FILE),
        ({"kind": "application/pdf"}, Outcome.FILE),
        ({"body": b"%PDF-1.4"}, Outcome.FILE),
        ({"status": 204, "body": b"", "kind": ""}, Outcome.FILE),
        ({"status": 302, "location": "../x"}, Outcome.REDIRECT),
        ({"status": 302}, Outcome.BROKEN),
        ({"status": 301, "location": "file:///etc/passwd"}, Outcome.BROKEN),
        ({"status": 410}, Outcome.BROKEN),
        ({"status": 403}, Outcome.BLOCKED),
        ({"status": 500}, Outcome.UNREACHABLE),
        ({"status": 503, "body": b"<title>Just a moment...</title>"}, Outcome.BLOCKED),
        ({"body": b"<title>404 Not Found</title>"}, Outcome.BROKEN),
    ],
)
def test_outcomes(arguments, outcome):
    assert read(**arguments).outcome is outcome


def test_sitemaps_as_they_are_found():
    xml = b"""<?xml version="1.0"?><urlset xmlns:image="i"><url><loc> http://a.test/a?x=1&amp;y=2
        </loc><image:image><image:loc>http://a.test/i</image:loc></image:image></url>
        <url><loc><![CDATA[http://a.test/b?x&copy=1]]></loc></url><url><loc>http://a.te"""
    expected = ("http://a.test/a?x=1&y=2", "http://a.test/b?x&copy=1")
    for body in (xml, gzip.compress(xml)):
        fetch = read(body, url="http://a.test/map.xml.gz", kind="application/gzip")
        assert (fetch.outcome, fetch.listed) == (Outcome.SITEMAP, expected)
    listing = b"http://a.test/a\r\nhttp://a.test/b\r\n"
    assert len(read(listing, url="http://a.test/sitemap.txt", kind="text/plain").listed) == 2
