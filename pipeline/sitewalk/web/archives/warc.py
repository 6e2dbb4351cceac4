"""One WARC file: listed once, then read record by record at known offsets."""

import gzip
import io
import logging
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import BinaryIO, NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord

from sitewalk.errors import InputError
from sitewalk.web.compression import GZIP_MAGIC, unchunk
from sitewalk.web.fetch import Response
from sitewalk.web.limits import MAX_SITEMAP_BYTES, MB, UnreadableError
from sitewalk.web.responses import body_limit
from sitewalk.web.urls import try_normalize

logger = logging.getLogger(__name__)

Opener = Callable[[], BinaryIO]
_MAX_HEADER_BYTES = MB


class Record(NamedTuple):
    """Where to find one capture of a URL."""

    file: "WarcFile"
    offset: int
    url: str
    status: int
    location: str
    date: str
    digest: str
    """The payload's digest: a revisit finds its original by it."""
    is_revisit: bool
    refers_to: str


class WarcFile:
    def __init__(self, name: str, opener: Opener, cleanup: ExitStack) -> None:
        self.name = name
        self._open = opener
        self._cleanup = cleanup

    def records(self) -> list[Record]:
        """The captures of web URLs. Damage costs the records it touches, with a warning."""
        with self._open() as stream:
            self._is_gzip = stream.read(3) == GZIP_MAGIC
        if not self._start(0, 64).lstrip().startswith(b"WARC/"):
            raise InputError(
                f"Cannot read {self.name}: it is not a WARC file, a WACZ file or a folder.\n"
                "Give --from a web archive, or a mirror folder from wget or HTTrack."
            )
        records: list[Record] = []
        start: int | None = 0
        is_whole = True
        while start is not None:
            try:
                damage = self._list_from(start, records)
            except _SharedGzipStreamError:
                self._unpack()
                return self.records()
            is_whole &= damage is None
            start = None if damage is None else self._next_record(damage + 1)
        if not is_whole:
            logger.warning(
                "%s is cut short or damaged. Its %d whole records are used.",
                self.name,
                len(records),
            )
        return records

    def response(self, record: Record, *, with_body: bool = True) -> Response:
        with self._open() as stream:
            stream.seek(record.offset)
            try:
                return _read_response(next(_iterate(stream)), record.url, with_body)
            except (OSError, ValueError, StopIteration) as error:
                raise UnreadableError(f"its record in {self.name} is damaged") from error

    def _list_from(self, start: int, records: list[Record]) -> int | None:
        """Add the whole records from `start` on. Returns the offset of any damage."""
        offset, listed, has_failed = start - 1, None, False
        with self._open() as stream:
            stream.seek(start)
            try:
                for raw in _iterate(_Rest(stream)):
                    if self._is_gzip and start + raw.stream_pos <= offset:
                        raise _SharedGzipStreamError
                    offset, listed = start + raw.stream_pos, None
                    listed = self._describe(raw, offset)
                    if listed:
                        records.append(listed)
            except (OSError, ValueError):
                has_failed = True
        # The reader ends in silence at most cuts, so the last record is checked here.
        offset = max(offset, start)
        is_whole, is_last = self._check(offset)
        if listed and not is_whole:
            records.pop()
        return None if is_whole and is_last and not has_failed else offset

    def _describe(self, raw: WarcRecord, offset: int) -> Record | None:
        headers = raw.headers
        kind = headers.get("WARC-Type")
        url = try_normalize((headers.get("WARC-Target-URI") or "").strip("<> "))
        if url is None or kind not in ("response", "resource", "revisit"):
            return None
        status, http = _read_http_headers(raw)
        return Record(
            file=self,
            offset=offset,
            url=url,
            status=status,
            location=http.get("location", ""),
            date=headers.get("WARC-Date") or "",
            digest=headers.get("WARC-Payload-Digest") or "",
            is_revisit=kind == "revisit",
            refers_to=(headers.get("WARC-Refers-To-Target-URI") or "").strip("<> "),
        )

    def _check(self, offset: int) -> tuple[bool, bool]:
        """Whether the record at `offset` is whole, and whether the file ends with it."""
        head = self._start(offset, 65_536).lstrip()
        header_size = head.find(b"\r\n\r\n") + 4
        stated = head[:header_size].lower().partition(b"\ncontent-length:")[2].split()
        if not stated or not stated[0].isdigit():
            return False, True
        size = header_size + int(stated[0])
        with self._open() as stream:
            end = stream.seek(0, io.SEEK_END)
            if not self._is_gzip:
                stream.seek(min(offset + size, end))
                return offset + size <= end, not stream.read(64).strip(b"\r\n\0")
            stream.seek(offset)
            member, unpacked = zlib.decompressobj(31), 0
            with suppress(zlib.error):
                while not member.eof and (data := member.unconsumed_tail or stream.read(65_536)):
                    unpacked += len(member.decompress(data, MB))
            if unpacked > size + 64:
                raise _SharedGzipStreamError
            rest = member.unused_data + stream.read(64)
            return member.eof and unpacked >= size, not rest.strip(b"\r\n\0")

    def _start(self, offset: int, size: int) -> bytes:
        with self._open() as stream:
            stream.seek(offset)
            data = stream.read(65_536)
        try:
            return zlib.decompressobj(31).decompress(data, size) if self._is_gzip else data[:size]
        except zlib.error:
            return b""

    def _next_record(self, offset: int) -> int | None:
        magic = GZIP_MAGIC if self._is_gzip else b"WARC/1."
        with self._open() as stream:
            while stream.seek(offset) >= 0 and len(data := stream.read(65_536)) >= len(magic):
                found = data.find(magic)
                if found >= 0 and self._start(offset + found, 7) == b"WARC/1.":
                    return offset + found
                offset += found + 1 if found >= 0 else len(data) - len(magic) + 1
        return None

    def _unpack(self) -> None:
        """A file gzipped as one stream has no offsets, so it is unpacked to a temporary one."""
        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory())
        path = f"{folder}/unpacked.warc"
        with self._open() as packed, open(path, "wb") as plain:  # noqa: PTH123
            unpacked = gzip.GzipFile(fileobj=packed)
            try:
                shutil.copyfileobj(_Eager(unpacked), plain)
            except (EOFError, zlib.error, gzip.BadGzipFile):
                plain.write(b"WARC/")  # Marks the cut, should it fall between two records.
        self._open = lambda: open(path, "rb")  # noqa: PTH123, SIM115


class _SharedGzipStreamError(Exception):
    """Several records share one gzip member."""


class _Eager:
    """Hands on what is unpacked at once, so that a cut loses nothing before it."""

    def __init__(self, stream: gzip.GzipFile) -> None:
        self.read = stream.read1


class _Rest(io.RawIOBase):
    """The rest of a stream, with its position counted from zero."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._origin = stream, stream.tell()

    def read(self, size: int = -1) -> bytes:
        return self._stream.read(size)

    def tell(self) -> int:
        return self._stream.tell() - self._origin

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        shift = self._origin if whence == io.SEEK_SET else 0
        return self._stream.seek(offset + shift, whence) - self._origin


def _iterate(stream: "BinaryIO | _Rest") -> Iterator[WarcRecord]:
    return iter(
        ArchiveIterator(
            stream, parse_http=False, max_header_len=_MAX_HEADER_BYTES, buffer_size=16_384
        )
    )


def _read_http_headers(raw: WarcRecord) -> tuple[int, dict[str, str]]:
    content_type = raw.headers.get("Content-Type") or ""
    if raw.headers.get("WARC-Type") == "resource":
        return 200, {"content-type": content_type}
    status_line = raw.reader.readline().split()
    headers: dict[str, str] = {}
    for _ in range(1_000):
        name, colon, value = raw.reader.readline(65_536).rstrip(b"\r\n").partition(b":")
        if not name:
            break
        if colon:
            key = name.decode("latin-1").strip().lower()
            headers.setdefault(key, value.decode("utf-8", "replace").strip())
    code = status_line[1] if len(status_line) > 1 else b""
    status = int(code) if len(code) == 3 and code.isdigit() else 0
    return _read_http_headers(raw) if status in (100, 103) else (status, headers)


def _read_response(raw: WarcRecord, url: str, with_body: bool) -> Response:
    status, headers = _read_http_headers(raw)
    if not with_body:
        return Response(url, status, headers)
    limit = body_limit(url, headers.get("content-type", ""))
    if "chunked" in headers.get("transfer-encoding", "").lower():
        body = unchunk(raw.reader.read(min(2 * limit, MAX_SITEMAP_BYTES + MB) + 64))
    else:
        body = raw.reader.read(limit + 1)
    return Response(url, status, headers, body)
