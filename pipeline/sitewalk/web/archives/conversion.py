"""ARC and `.warc.zst` files, as the plain WARC that the rest of this package reads."""

import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from fastwarc.stream_io import ZstdReader

from sitewalk.web.limits import MB

Conversion = Callable[[BinaryIO], Iterator[bytes]]
"""Raises OSError at damage, after all that came before it."""

_ZSTD_START = re.compile(rb"\x28\xb5\x2f\xfd|\x5d\x2a\x4d\x18")  # Or its dictionary's frame.
_BLOCK = MB // 16


def conversion_for(start: bytes) -> Conversion | None:
    """`start` is that of the file, with any gzip undone."""
    if _ZSTD_START.match(start):
        return _from_zstd
    return _from_arc if start.startswith(b"filedesc:") else None


def _from_zstd(stream: BinaryIO) -> Iterator[bytes]:
    reader = ZstdReader(stream)
    while block := reader.read(_BLOCK):
        yield block


def _from_arc(stream: BinaryIO) -> Iterator[bytes]:
    from warcio.archiveiterator import ArchiveIterator
    from warcio.exceptions import ArchiveLoadFailed

    try:
        for record in ArchiveIterator(stream, arc2warc=True, no_record_parse=True):
            if record.rec_type == "response":
                yield record.rec_headers.to_bytes()
                while block := record.raw_stream.read(_BLOCK):
                    yield block
                if record.raw_stream.limit:
                    raise OSError("a record is cut short")
                yield b"\r\n\r\n"
    except (ArchiveLoadFailed, ValueError) as error:
        raise OSError(error) from error
