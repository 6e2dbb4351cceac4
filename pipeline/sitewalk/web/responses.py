"""Response to Fetch: the one place that decides what a server's answer means."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from sitewalk.web.compression import CutShortError, decompress
from sitewalk.web.documents.formats import UNTOLD_TYPES, format_of
from sitewalk.web.documents.reading import MAX_DOCUMENT_BYTES, read_document
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.header_hints import hinting, with_headers
from sitewalk.web.html import parse_page
from sitewalk.web.limits import (
    MAX_BODY_BYTES,
    MAX_DECODED_BYTES,
    MAX_SITEMAP_BYTES,
    MB,
    UnreadableError,
)
from sitewalk.web.page import Page
from sitewalk.web.scripts.data import addresses_in
from sitewalk.web.scripts.reading import read_scripts
from sitewalk.web.scripts.routes import is_rendered
from sitewalk.web.sitemaps import read_sitemap, sitemaps_in_robots, starts_as_sitemap
from sitewalk.web.urls import (
    looks_like_file,
    origin,
    path_of,
    try_normalize,
    with_route,
    without_index,
    without_password,
    without_session,
)
from sitewalk.web.xhtml import as_html

REDIRECT_STATUSES = frozenset({300, 301, 302, 303, 307, 308})
_BLOCKING_STATUSES = frozenset({401, 402, 403, 407, 429, 451})
# Firewalls name a challenge in these, whatever its status.
_CHALLENGE_HEADERS = ("x-amzn-waf-action", "cf-mitigated", "x-vercel-mitigated")
_CHALLENGED = "it answered with a challenge for robots"
BY_SCRIPT = "sitewalk-by-script"
"""A header of ours, for a redirect that a browser saw. Its target may be a route."""
_JSON = "application/json"
_MOST_FROM_JSON = 1_000
_ACCEPTED = 202  # It promises an answer, and is none.
_CLOSING_TAG = re.compile(rb"</(?:html|body)\s*>", re.I)
_PASSWORD_FIELD = re.compile(rb"""=\s?["']?password["'\s/>]""")
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "application/unknown", "*/*")
_LOOKS_LIKE_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:<\?xml[^>]*>\s*+)?<(?:!doctype html|html|head|body|title|!--)", re.I
)
_XML_TYPES: tuple[str, ...] = (
    "text/xml",
    "application/xml",
    "application/rss+xml",
    "application/atom+xml",
)
_XML_TYPES += ("application/rdf+xml", "application/x-rss+xml", "application/x-atom+xml")
_SITEMAP_NAME = re.compile(r"sitemap|\.xml(?:\.gz)?$|urls?(?:[_-]?list)?\.txt(?:\.gz)?$", re.I)


def read_response(response: Response) -> tuple[Fetch, bytes]:
    """What the response means, and its decompressed body if it is a page."""
    fetch = Fetch(
        url=response.url,
        outcome=Outcome.FILE,
        status=response.status,
        fetched=response.date,
        content_type=response.headers.get("content-type", ""),
        etag=response.headers.get("etag", ""),
        last_modified=response.headers.get("last-modified", ""),
        headers=hinting(response.headers),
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
    may_be_one = media_type in UNTOLD_TYPES and not looks_like_file(url)  # Its start will tell.
    if documents and (may_be_one or is_readable_document(url, content_type)):
        return MAX_DOCUMENT_BYTES
    if _may_be_sitemap(url, media_type):
        return MAX_SITEMAP_BYTES
    return MB if media_type in (*_VAGUE_TYPES, _JSON) else 0


def is_for_robots(url: str) -> bool:
    """An app answers with its page at any path, also where a sitemap was sought."""
    return path_of(url).endswith((".xml", ".txt", ".xml.gz"))


def is_readable_document(
    url: str, content_type: str, disposition: str = "", start: bytes = b""
) -> bool:
    media_type = _media_type(content_type)
    is_a_list = path_of(url) == "/robots.txt" or _may_be_sitemap(url, media_type)
    return format_of(url, media_type, disposition, start) is not None and not is_a_list


def revalidated(stored: Fetch, not_modified: Fetch, body: Callable[[], bytes]) -> Fetch:
    """The headers of a 304 replace the stored ones (RFC 9111). Without news, `stored` itself."""
    fetch = replace(
        stored,
        etag=not_modified.etag or stored.etag,
        last_modified=not_modified.last_modified or stored.last_modified,
        headers=stored.headers | not_modified.headers,
    )
    if stored.page and fetch.headers != stored.headers:
        with suppress(UnreadableError):
            hints = parse_page(stored.url, body(), stored.content_type).hints
            if "x-robots-tag" not in fetch.headers:  # An older store has only what it meant.
                hints = replace(hints, is_noindex=stored.page.hints.is_noindex)
            fetch.page = replace(stored.page, hints=with_headers(hints, stored.url, fetch.headers))
    return stored if fetch == stored else fetch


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


def _start_of(response: Response, media_type: str) -> bytes:
    """Enough of a file to tell its format. A page is not unpacked twice for this."""
    encoding = response.headers.get("content-encoding", "")
    if encoding and (media_type in UNTOLD_TYPES or response.wants_documents):
        with suppress(UnreadableError):
            return decompress(response.body, encoding, MAX_DOCUMENT_BYTES)
    return response.body


def _read_content(response: Response, fetch: Fetch) -> bytes:
    media_type = _media_type(fetch.content_type)
    fetch.detail = f"it is a file ({media_type or 'of no stated type'}), not a page"
    if path_of(response.url) == "/robots.txt":
        fetch.sitemaps = sitemaps_in_robots(response.url, _decoded_body(response))
        return b""
    disposition = response.headers.get("content-disposition", "")
    fetch.is_document = is_readable_document(
        response.url, fetch.content_type, disposition, _start_of(response, media_type)
    )
    if response.wants_documents and fetch.is_document:
        body = _decoded_body(response, MAX_DOCUMENT_BYTES + MB)
        page, body, fetch.detail = read_document(
            response.url, body, fetch.content_type, disposition
        )
        page.hints = with_headers(page.hints, response.url, fetch.headers)
        fetch.outcome, fetch.page = Outcome.PAGE, page
        return body
    limit = body_limit(response.url, fetch.content_type)
    may_list = media_type == "text/plain" or _may_be_sitemap(response.url, media_type)
    if len(response.body) > limit or not limit:
        if media_type in _HTML_TYPES or (may_list and starts_as_sitemap(response.body)):
            raise UnreadableError(f"it is larger than {limit // MB} MB")
        return b""
    body = _decoded_body(response, max(limit, MAX_DECODED_BYTES))
    if media_type == _JSON:
        fetch.listed = _listed_in_json(response.url, body)
        return b""
    looks_like_html = _LOOKS_LIKE_HTML.match(body[:2048])
    if may_list:
        fetch.listed, fetch.sitemaps = read_sitemap(response.url, body)
        if fetch.listed or fetch.sitemaps:
            fetch.outcome, fetch.detail = Outcome.SITEMAP, "it is a sitemap"
            fetch.is_document = False
            return b""
    is_binary = b"\0\0\0" in body[:1024] or body.startswith((b"%PDF-", b"\x89PNG", b"\xff\xd8\xff"))
    is_html = media_type in _HTML_TYPES or (looks_like_html and media_type != "text/plain")
    if is_binary or not is_html:
        return b""

    def parse(html: bytes) -> Page:
        page = parse_page(
            response.url, html, fetch.content_type, response.headers.get("refresh", "")
        )
        page.hints = with_headers(page.hints, response.url, fetch.headers)
        return page

    body = as_html(body) if media_type.endswith("xml") else body
    page, body, fetch.scripting = read_scripts(parse(body), body, fetch.content_type, parse)
    if page.wall == "blocked":
        fetch.outcome, fetch.detail = Outcome.BLOCKED, _CHALLENGED
    elif page.wall == "missing":
        fetch.outcome, fetch.detail = Outcome.BROKEN, 'it answered with a "not found" page'
    else:
        fetch.outcome, fetch.detail, fetch.page = Outcome.PAGE, "", page
        fetch.is_rendered = is_rendered(body)
        fetch.asks_for_password = b"password" in body and bool(_PASSWORD_FIELD.search(body))
    return body if fetch.page else b""


def _listed_in_json(url: str, body: bytes) -> tuple[str, ...]:
    written = islice(addresses_in(body[:MB].decode(errors="replace")), _MOST_FROM_JSON)
    urls = dict.fromkeys(try_normalize(each, url) for each in written)
    return tuple(each for each in urls if each and each.startswith(origin(url) + "/"))


def _read_redirect(response: Response, fetch: Fetch) -> None:
    location = response.headers.get("location", "").strip()
    fetch.target = try_normalize(location, response.url) if location else None
    if fetch.target and path_of(without_index(fetch.target)) in ("/", path_of(response.url)):
        fetch.target = without_session(fetch.target)  # The visit has been given an id.
    fetch.has_fragment = bool(location.partition("#")[2])
    if fetch.target and BY_SCRIPT in response.headers:
        fetch.target = with_route(location)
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
