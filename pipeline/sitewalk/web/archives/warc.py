"""One WARC file: listed once, then read record by record at known offsets."""

import gzip
import io
import logging
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple, cast

from msgspec.structs import replace

from sitewalk.errors import InputError
from sitewalk.web.archives.conversion import Conversion, conversion_for
from sitewalk.web.archives.records import BodyLimit, Capture, capture_in, raw_records, response_in
from sitewalk.web.archives.streams import Opener, Unpacker, part_of
from sitewalk.web.compression import GZIP_MAGIC
from sitewalk.web.fetch import Response
from sitewalk.web.limits import MB, UnreadableError

logger = logging.getLogger(__name__)

_BLOCK = 65_536
_PADDING = b"\r\n\0"


class Record(NamedTuple):
    file: "WarcFile"
    offset: int
    capture: Capture

    def response(self, limit_of: BodyLimit) -> Response:
        response = self.file.response_at(self.offset, self.capture.url, limit_of)
        return replace(response, date=self.capture.date and f"{self.capture.date[:19]}Z")


class WarcFile:
    def __init__(self, name: str, opener: Opener, unpacker: Unpacker) -> None:
        self._name = name
        self._open = opener
        self._unpacker = unpacker
        self._is_gzip = self._bytes_at(0).startswith(GZIP_MAGIC)
        self._is_damaged = False

    def records(self) -> list[Record]:
        """The captures of web URLs. Damage costs the records it touches, with a warning."""
        for _ in range(2):  # An ARC may be packed with Zstandard.
            if conversion := conversion_for(self._text_at(0)):
                if self._is_gzip:
                    self._unpack(_as_it_is)
                self._unpack(conversion)
        if not self._text_at(0).startswith(b"WARC/"):
            raise InputError(
                f"Cannot read {self._name}: it is not a WARC, ARC or WACZ file, or a folder.\n"
                "Give --from a web archive, or a mirror folder from wget or HTTrack."
            )
        records: list[Record] = []
        start: int | None = 0
        try:
            self._check(0)  # Offsets alone miss a shared gzip member if its records are large.
            while start is not None and (damage := self._list_from(start, records)) is not None:
                self._is_damaged = True
                start = self._next_record(damage + 1)
        except _SharedGzipMemberError:
            # A file gzipped as one stream has no offsets.
            self._unpack(_as_it_is)
            return self.records()
        if self._is_damaged:
            message = "%s is cut short or damaged. Its %d whole records are used."
            logger.warning(message, self._name, len(records))
        return records

    def response_at(self, offset: int, url: str, limit_of: BodyLimit) -> Response:
        with self._open() as stream:
            stream.seek(offset)
            try:
                return response_in(next(raw_records(stream)), url, limit_of)
            except (OSError, ValueError, StopIteration) as error:
                raise UnreadableError(f"its record in {self._name} is damaged") from error

    def gzip_member_at(self, offset: int) -> bytes:
        member, packed = zlib.decompressobj(31), bytearray()
        with self._open() as stream:
            stream.seek(offset)
            while not member.eof and (block := stream.read(_BLOCK)):
                member.decompress(block)
                packed += block
        return bytes(packed[: len(packed) - len(member.unused_data)])

    def _list_from(self, start: int, records: list[Record]) -> int | None:
        """Add the whole records from `start` on. Returns the offset of any damage."""
        offset, capture, has_failed = start - 1, None, False
        with part_of(self._open, start)() as stream:
            try:
                for raw in raw_records(stream):
                    if self._is_gzip and start + raw.stream_pos <= offset:
                        raise _SharedGzipMemberError
                    offset, capture = start + raw.stream_pos, None
                    if capture := capture_in(raw):
                        records.append(Record(self, offset, capture))
            except (OSError, ValueError):
                has_failed = True
        # The reader ends in silence at most cuts, so the last record is checked here.
        offset = max(offset, start)
        is_whole, is_last = self._check(offset)
        if capture and not is_whole:
            records.pop()
        return None if is_whole and is_last and not has_failed else offset

    def _check(self, offset: int) -> tuple[bool, bool]:
        """Whether the record at `offset` is whole, and whether the file ends with it."""
        head, blank_line, _ = self._text_at(offset).partition(b"\r\n\r\n")
        stated = head.lower().partition(b"\ncontent-length:")[2].split()
        if not (blank_line and stated and stated[0].isdigit() and len(stated[0]) < 19):
            return False, True
        size = len(head + blank_line) + int(stated[0])
        with self._open() as stream:
            if not self._is_gzip:
                is_whole = offset + size <= stream.seek(0, io.SEEK_END)
                return is_whole, not (is_whole and self._bytes_at(offset + size).strip(_PADDING))
            stream.seek(offset)
            member, unpacked = zlib.decompressobj(31), 0
            with suppress(zlib.error):
                while not member.eof and (data := member.unconsumed_tail or stream.read(_BLOCK)):
                    unpacked += len(member.decompress(data, MB))
                    if unpacked > size + len(blank_line):
                        raise _SharedGzipMemberError
            rest = member.unused_data + stream.read(64)
            return member.eof and unpacked >= size, not rest.strip(_PADDING)

    def _next_record(self, offset: int) -> int | None:
        magic = GZIP_MAGIC if self._is_gzip else b"WARC/1."
        while len(data := self._bytes_at(offset)) >= len(magic):
            found = data.find(magic)
            if found >= 0 and self._text_at(offset + found).startswith(b"WARC/1."):
                return offset + found
            offset += found + 1 if found >= 0 else len(data) - len(magic) + 1
        return None

    def _bytes_at(self, offset: int) -> bytes:
        with self._open() as stream:
            stream.seek(offset)
            return stream.read(_BLOCK)

    def _text_at(self, offset: int) -> bytes:
        data = self._bytes_at(offset)
        if not self._is_gzip:
            return data.lstrip()
        for size in (_BLOCK, 64):  # The start may be sound though the rest is not.
            with suppress(zlib.error):
                return zlib.decompressobj(31).decompress(data, size).lstrip()
        return b""

    def _unpack(self, conversion: Conversion) -> None:
        """From here on, the file is a temporary one."""

        def blocks() -> Iterator[bytes]:
            with self._open() as stream:
                plain = gzip.GzipFile(fileobj=stream) if self._is_gzip else stream
                try:
                    yield from conversion(cast("BinaryIO", plain))
                except (EOFError, zlib.error, OSError):
                    self._is_damaged = True

        self._open, self._is_gzip = self._unpacker.unpack(blocks()), False


def _as_it_is(stream: BinaryIO) -> Iterator[bytes]:
    """Without reading ahead, which would lose what lies just before any damage."""
    while block := cast("io.BufferedIOBase", stream).read1(MB):
        yield block


class _SharedGzipMemberError(Exception):
    """Several records share one gzip member."""
