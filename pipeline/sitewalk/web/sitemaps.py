"""The URLs in a sitemap, and the sitemaps that a robots.txt names."""

import html
import re

from sitewalk.web.compression import GZIP_MAGIC, decompress
from sitewalk.web.encoding import decode_html
from sitewalk.web.limits import MAX_ROBOTS_BYTES, MAX_SITEMAP_BYTES
from sitewalk.web.urls import try_normalize

# Sitemaps are so often malformed XML that a pattern saves more of them than a parser does.
_ROOT = re.compile(r"<(\w+:)?(urlset|sitemapindex)[\s>]")
_SITEMAP_LINE = re.compile(r"^[ \t]*sitemap[ \t]*:[ \t]*(\S+)", re.I | re.M)
_URL_LINE = re.compile(r"^(https?://\S+)\s*?$", re.M)


def sitemaps_in_robots(url: str, body: bytes) -> tuple[str, ...]:
    text = body[:MAX_ROBOTS_BYTES].decode("utf-8-sig", "replace").replace("\r", "\n")
    return _normalized(_SITEMAP_LINE.findall(text), url)


def read_sitemap(url: str, body: bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The pages and the further sitemaps listed. Both are empty if this is no sitemap."""
    if body.startswith(GZIP_MAGIC):
        body = decompress(body, "gzip", MAX_SITEMAP_BYTES)
    text = decode_html(body)
    root = _ROOT.search(text[:4096])
    if root is None:
        is_plain_list = text.startswith(("http://", "https://"))
        return _normalized(_URL_LINE.findall(text) if is_plain_list else [], url), ()
    tag = f"{root[1] or ''}loc"
    found = re.findall(rf"<{tag}>\s*+(?:<!\[CDATA\[([^<>]*)\]\]>|([^<]*+))\s*+</{tag}>", text)
    urls = _normalized([literal or html.unescape(escaped) for literal, escaped in found], url)
    return (urls, ()) if root[2] == "urlset" else ((), urls)


def _normalized(references: list[str], base: str) -> tuple[str, ...]:
    urls = (try_normalize(reference, base) for reference in references if reference.strip())
    return tuple(dict.fromkeys(url for url in urls if url))
