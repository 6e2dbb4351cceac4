"""ARC and `.warc.zst` files, as the plain WARC that the rest of this package reads."""

import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO

from sitewalk.web.compression import decompress
from sitewalk.web.limits import MB, UnreadableError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Conversion = Callable[[BinaryIO], Iterator[bytes]]
"""Raises OSError or EOFError at damage, after all that came before it."""

_ZSTD_START, _DICTIONARY_START = b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18"
_MOST_DICTIONARY_BYTES = 32 * MB
_BLOCK = MB // 16


def conversion_for(start: bytes) -> Conversion | None:
    """`start` is that of the file, with any gzip undone."""
    if start.startswith((_ZSTD_START, _DICTIONARY_START)):
        return _from_zstd
    return _from_arc if start.startswith(b"filedesc:") else None


def _from_zstd(stream: BinaryIO) -> Iterator[bytes]:
    """The first frame may hold a dictionary for the others, itself packed or not.

    FastWARC reads these too, but at a cut it loses the whole records of its last block.
    """
    head, dictionary = stream.read(8), None
    try:
        if head.startswith(_DICTIONARY_START):
            size = min(int.from_bytes(head[4:], "little"), _MOST_DICTIONARY_BYTES)
            frame = stream.read(size)
            dictionary = zstd.ZstdDict(decompress(frame, "zstd", _MOST_DICTIONARY_BYTES))
        else:
            stream.seek(0)
        with zstd.ZstdFile(stream, zstd_dict=dictionary) as plain:
            while block := plain.read1(_BLOCK):
                yield block
    except (zstd.ZstdError, UnreadableError, ValueError) as error:
        raise OSError(error) from error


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
