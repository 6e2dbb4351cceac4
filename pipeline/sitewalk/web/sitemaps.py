"""The URLs in a sitemap of any form that sitemaps.org allows, and the sitemaps in a robots.txt.

Patterns are used because so many sitemaps are malformed XML. Scrapy's reader, which has lxml
recover from errors, turns `?a=1&b=2` into `?a=1=2`, and does not read plain text.
"""

import html
import io
import re

from sitewalk.web.compression import GZIP_MAGIC, decompress
from sitewalk.web.encoding import decode_html
from sitewalk.web.limits import MAX_ROBOTS_BYTES, MAX_SITEMAP_BYTES
from sitewalk.web.urls import try_normalize

_HEAD = 65_536
_COMMENT_OR_CDATA = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_ROOT = re.compile(
    r"<(\w+:)?(urlset|sitemapindex|rss|RDF|feed)[\s>]|<(?i:!doctype html|html|head|body|title)\b"
)
_ENTITY = re.compile(r"&#?\w+;")
_FEED_CHARS = 4_000_000  # A feed has its newest entries first.
_SITEMAP_LINE = re.compile(r"^[ \t]*sitemap[ \t]*:[ \t]*(\S+)", re.I | re.M)
_URL_LINE = re.compile(r"\s*https?://\S+\s*", re.I)


def sitemaps_in_robots(url: str, body: bytes) -> tuple[str, ...]:
    text = decode_html(body[:MAX_ROBOTS_BYTES], "text/plain; charset=utf-8").replace("\r", "\n")
    return _normalized(_SITEMAP_LINE.findall(text), url)


def starts_as_sitemap(body: bytes) -> bool:
    """For a body that is too large to read."""
    return body.startswith(GZIP_MAGIC) or any(read_sitemap("http://host/", body[:_HEAD]))


def read_sitemap(url: str, body: bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The pages and the further sitemaps listed. Both are empty if this is no sitemap."""
    if body.startswith(GZIP_MAGIC):
        body = decompress(body, "gzip", MAX_SITEMAP_BYTES)
    text = decode_html(body)
    xml = _COMMENT_OR_CDATA.sub(lambda found: html.escape(found[1] or ""), text)
    root = _ROOT.search(xml[:_HEAD])
    if root is None:
        return _normalized(_in_plain_text(text), url), ()
    if root[2] in ("rss", "RDF", "feed"):
        return _normalized(_in_feed(url, text), url), ()
    found = _texts(f"{root[1] or ''}loc", xml) if root[2] else []
    urls = _normalized([_ENTITY.sub(lambda e: html.unescape(e[0]), each) for each in found], url)
    return ((), urls) if root[2] == "sitemapindex" else (urls, ())


def _in_plain_text(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    urls = list(filter(_URL_LINE.fullmatch, lines))
    return urls if len(urls) > len(lines) / 2 else []


def _texts(tag: str, xml: str) -> list[str]:
    return re.findall(rf"<{tag}(?:\s[^<>]*+)?>([^<]*+)</{tag}\s*>", xml)


def _in_feed(url: str, xml: str) -> list[str]:
    import feedparser

    feed = feedparser.parse(
        io.BytesIO(xml[:_FEED_CHARS].strip().encode(errors="replace")),
        response_headers={"content-location": url, "content-type": "text/xml; charset=utf-8"},
        resolve_relative_uris=False,  # These two are for the entries' text, which is not used.
        sanitize_html=False,
    )
    return [entry.get("link", "") for entry in feed.entries]


def _normalized(references: list[str], base: str) -> tuple[str, ...]:
    urls = (try_normalize(reference, base) for reference in references if reference.strip())
    return tuple(dict.fromkeys(url for url in urls if url))
