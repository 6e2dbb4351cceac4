"""Response to Fetch: the one place that decides what a server's answer means."""

import re
from contextlib import suppress

from sitewalk.web.compression import CutShortError, decompress
from sitewalk.web.documents import MAX_DOCUMENT_BYTES, is_document, read_document
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.html import parse_page
from sitewalk.web.limits import (
    MAX_BODY_BYTES,
    MAX_DECODED_BYTES,
    MAX_SITEMAP_BYTES,
    MB,
    UnreadableError,
)
from sitewalk.web.sitemaps import read_sitemap, sitemaps_in_robots, starts_as_sitemap
from sitewalk.web.urls import path_of, try_normalize, without_password

REDIRECT_STATUSES = frozenset({300, 301, 302, 303, 307, 308})
_BLOCKING_STATUSES = frozenset({401, 402, 403, 407, 429, 451})
# Firewalls name a challenge in these, whatever its status.
_CHALLENGE_HEADERS = ("x-amzn-waf-action", "cf-mitigated", "x-vercel-mitigated")
_CHALLENGED = "it answered with a challenge for robots"
_ACCEPTED = 202  # It promises an answer, and is none.
_CLOSING_TAG = re.compile(rb"</(?:html|body)\s*>", re.I)
_PASSWORD_FIELD = re.compile(rb"""=\s?["']?password["'\s/>]""")
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "application/unknown", "*/*")
_LOOKS_LIKE_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:<\?xml[^>]*>\s*+)?<(?:!doctype html|html|head|body|title|!--)", re.I
)
_XML_TYPES = ("text/xml", "application/xml", "application/rss+xml", "application/atom+xml")
_SITEMAP_NAME = re.compile(r"sitemap|\.xml(?:\.gz)?$|urls?(?:[_-]?list)?\.txt(?:\.gz)?$", re.I)


def read_response(response: Response) -> tuple[Fetch, bytes]:
    """What the response means, and its decompressed body if it is a page."""
    fetch = Fetch(
        url=response.url,
        outcome=Outcome.FILE,
        status=response.status,
        content_type=response.headers.get("content-type", ""),
        etag=response.headers.get("etag", ""),
        last_modified=response.headers.get("last-modified", ""),
    )
    try:
        if response.status in REDIRECT_STATUSES:
            _read_redirect(response, fetch)
        elif response.status == _ACCEPTED or response.headers.keys() & _CHALLENGE_HEADERS:
            fetch.outcome, fetch.detail = Outcome.BLOCKED, _CHALLENGED
        elif 200 <= response.status < 300:
            return fetch, _read_content(response, fetch)
        else:
            _read_failure(response, fetch)
    except CutShortError as error:
        fetch.outcome, fetch.detail = Outcome.UNREACHABLE, str(error)
    except UnreadableError as error:
        fetch.outcome, fetch.detail = Outcome.UNREADABLE, str(error)
    return fetch, b""


def body_limit(url: str, content_type: str, *, documents: bool = False) -> int:
    """How many bytes of such a response are worth reading: none of a video."""
    media_type = _media_type(content_type)
    if media_type in _HTML_TYPES:
        return MAX_BODY_BYTES
    if documents and is_readable_document(url, content_type):
        return MAX_DOCUMENT_BYTES
    if _may_be_sitemap(url, media_type):
        return MAX_SITEMAP_BYTES
    return MB if media_type in _VAGUE_TYPES else 0


def is_readable_document(url: str, content_type: str) -> bool:
    media_type = _media_type(content_type)
    is_for_robots = path_of(url) == "/robots.txt" or _may_be_sitemap(url, media_type)
    return is_document(url, media_type) and not is_for_robots


def has_its_end(html: bytes) -> bool:
    """Whether it closes its body. Many sound pages never do."""
    return _CLOSING_TAG.search(html, max(0, len(html) - 4_096)) is not None


def _media_type(content_type: str) -> str:
    return re.split("[;, ]", content_type.strip().lower(), maxsplit=1)[0]


def _may_be_sitemap(url: str, media_type: str) -> bool:
    return media_type in _XML_TYPES or bool(_SITEMAP_NAME.search(path_of(url)))


def _decoded_body(response: Response, limit: int = MAX_DECODED_BYTES) -> bytes:
    encoding = response.headers.get("content-encoding", "")
    try:
        return decompress(response.body, encoding, limit, whole=True)
    except CutShortError as cut:
        if has_its_end(cut.start):  # Some servers leave out only the stream's checksum.
            return cut.start
        raise


def _read_content(response: Response, fetch: Fetch) -> bytes:
    media_type = _media_type(fetch.content_type)
    fetch.detail = f"it is a file ({media_type or 'of no stated type'}), not a page"
    if path_of(response.url) == "/robots.txt":
        fetch.sitemaps = sitemaps_in_robots(response.url, _decoded_body(response))
        return b""
    if response.wants_documents and is_readable_document(response.url, fetch.content_type):
        body = _decoded_body(response, MAX_DOCUMENT_BYTES + MB)
        fetch.page, body = read_document(response.url, body, fetch.content_type)
        fetch.outcome, fetch.detail, fetch.page.is_document = Outcome.PAGE, "", True
        return body
    limit = body_limit(response.url, fetch.content_type)
    may_list = media_type == "text/plain" or _may_be_sitemap(response.url, media_type)
    if len(response.body) > limit or not limit:
        if media_type in _HTML_TYPES or (may_list and starts_as_sitemap(response.body)):
            raise UnreadableError(f"it is larger than {limit // MB} MB")
        return b""
    body = _decoded_body(response, max(limit, MAX_DECODED_BYTES))
    looks_like_html = _LOOKS_LIKE_HTML.match(body[:2048])
    if may_list:
        fetch.listed, fetch.sitemaps = read_sitemap(response.url, body)
        if fetch.listed or fetch.sitemaps:
            fetch.outcome, fetch.detail = Outcome.SITEMAP, "it is a sitemap"
            return b""
    is_binary = b"\0\0\0" in body[:1024] or body.startswith((b"%PDF-", b"\x89PNG", b"\xff\xd8\xff"))
    is_html = media_type in _HTML_TYPES or (looks_like_html and media_type != "text/plain")
    if is_binary or not is_html:
        return b""
    page = parse_page(
        response.url,
        body,
        fetch.content_type,
        *(response.headers.get(name, "") for name in ("refresh", "x-robots-tag")),
    )
    if page.wall == "blocked":
        fetch.outcome, fetch.detail = Outcome.BLOCKED, _CHALLENGED
    elif page.wall == "missing":
        fetch.outcome, fetch.detail = Outcome.BROKEN, 'it answered with a "not found" page'
    else:
        fetch.outcome, fetch.detail, fetch.page = Outcome.PAGE, "", page
        fetch.asks_for_password = b"password" in body and bool(_PASSWORD_FIELD.search(body))
    return body if fetch.page else b""


def _read_redirect(response: Response, fetch: Fetch) -> None:
    location = response.headers.get("location", "").strip()
    fetch.target = try_normalize(location, response.url) if location else None
    if fetch.target:
        fetch.outcome, fetch.detail = Outcome.REDIRECT, f"it redirects to {fetch.target}"
    else:
        fetch.outcome = Outcome.BROKEN
        fetch.detail = f"it redirects to {without_password(location)[:200]!r}, which is no web URL"


def _read_failure(response: Response, fetch: Fetch) -> None:
    fetch.detail = f"it answered {response.status}"
    if path_of(response.url) == "/robots.txt" and response.status in (401, 403):
        fetch.outcome = Outcome.BROKEN  # There are no rules (RFC 9309).
    elif response.status in _BLOCKING_STATUSES or _is_challenge(response):
        fetch.outcome = Outcome.BLOCKED
    elif response.status >= 500 or response.status == 408:
        fetch.outcome = Outcome.UNREACHABLE
    else:
        fetch.outcome = Outcome.BROKEN


def _is_challenge(response: Response) -> bool:
    if response.status == 503 and len(response.body) <= MB:
        with suppress(UnreadableError):
            return parse_page(response.url, _decoded_body(response)).wall == "blocked"
    return False
