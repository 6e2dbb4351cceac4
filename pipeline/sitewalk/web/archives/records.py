"""One WARC record: what it is a capture of, and the HTTP response in it."""

import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord

from sitewalk.web.compression import unchunk
from sitewalk.web.fetch import Response
from sitewalk.web.headers import header_fields
from sitewalk.web.limits import MB
from sitewalk.web.urls import try_normalize, with_route

MARK = "Sitewalk-Answer"
"""Our own WARC field: what the crawl made of a response, or NO_ANSWER for a notice or an error."""
NO_ANSWER = "none"
ROUTE = "urn:sitewalk:route:"
"""Before a URL such as `/#/visit`, which replay programs would take for the page at `/`."""
_MAX_HEADERS = 1_000

BodyLimit = Callable[[str, str], int]
"""How many bytes to read, given the URL and the content type."""


class Capture(NamedTuple):
    url: str
    status: int
    location: str
    date: str
    digest: str
    """The payload's digest: a revisit finds its original by it."""
    is_revisit: bool
    refers_to: str
    is_cut: bool
    is_response: bool
    media_type: str
    exact_url: str
    """Empty where it is spelled as `url` is."""
    mark: str = ""

    @property
    def written_url(self) -> str:
        return self.exact_url or self.url

    @property
    def is_replayable(self) -> bool:
        return self.is_response and not self.is_cut


def raw_records(stream: BinaryIO) -> Iterator[WarcRecord]:
    return iter(ArchiveIterator(stream, parse_http=False, max_header_len=MB, buffer_size=16_384))


def capture_in(raw: WarcRecord) -> Capture | None:
    """None for requests, metadata, DNS answers and the like."""
    kind = raw.headers.get("WARC-Type")
    written = _uri(raw, "WARC-Target-URI")
    is_route = written.startswith(ROUTE)
    url = with_route(written.removeprefix(ROUTE)) if is_route else try_normalize(written)
    if url is None or kind not in ("response", "resource", "revisit"):
        return None
    status, http = _read_head(raw)
    return Capture(
        url=url,
        status=status,
        location=http.get("location", ""),
        date=raw.headers.get("WARC-Date") or "",
        digest=raw.headers.get("WARC-Payload-Digest") or "",
        is_revisit=kind == "revisit",
        refers_to=_uri(raw, "WARC-Refers-To-Target-URI"),
        is_cut=kind != "revisit" and "WARC-Truncated" in raw.headers,
        is_response=kind == "response",
        media_type=sys.intern(http.get("content-type", "").partition(";")[0].strip()),
        exact_url="" if written == url else written,
        mark=raw.headers.get(MARK) or "",
    )


def response_in(raw: WarcRecord, url: str, limit_of: BodyLimit) -> Response:
    status, headers = _read_head(raw)
    limit = limit_of(url, headers.get("content-type", ""))
    if "chunked" in headers.get("transfer-encoding", "").lower():
        return Response(url, status, headers, unchunk(raw.reader.read(2 * limit + 64)))
    return Response(url, status, headers, raw.reader.read(limit + 1))


def _uri(raw: WarcRecord, field: str) -> str:
    return (raw.headers.get(field) or "").strip("<> ")  # wget writes the brackets.


def _read_head(raw: WarcRecord) -> tuple[int, dict[str, str]]:
    if raw.headers.get("WARC-Type") == "resource":
        return 200, {"content-type": raw.headers.get("Content-Type") or ""}
    status, headers = _read_status_and_headers(raw)
    return _read_status_and_headers(raw) if status in (100, 103) else (status, headers)


def _read_status_and_headers(raw: WarcRecord) -> tuple[int, dict[str, str]]:
    status_line = raw.reader.readline().split()
    lines = []
    for _ in range(_MAX_HEADERS):
        name, colon, value = raw.reader.readline(65_536).rstrip(b"\r\n").partition(b":")
        if not name:
            break
        if colon:
            lines.append((name, value))
    code = status_line[1] if len(status_line) > 1 else b""
    return int(code) if len(code) == 3 and code.isdigit() else 0, header_fields(lines)
