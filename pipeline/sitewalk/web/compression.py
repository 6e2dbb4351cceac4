"""Undoes HTTP's content and transfer encodings, never past a limit on the result."""

import re
import sys
import zlib
from collections.abc import Callable
from typing import Any

import brotli

from sitewalk.web.limits import MB, UnreadableError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GZIP_MAGIC = b"\x1f\x8b\x08"
ACCEPT_ENCODING = "gzip, deflate, br, zstd"
_GZIP_START = re.compile(re.escape(GZIP_MAGIC))
_ZSTD_START = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # Or a skippable frame.
_MOST_ENCODINGS = 3
_BLOCK = 16_384
# Making one takes as long as packing a page. It has its own lock. The checksum shows damage.
_PACKER = zstd.ZstdCompressor(
    options={
        zstd.CompressionParameter.compression_level: 1,
        zstd.CompressionParameter.checksum_flag: 1,
    }
)
_CHUNK_HEADER = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\r\n]*)?\r?\n")


class CutShortError(UnreadableError):
    """A compressed body ends before its stream does."""

    def __init__(self, start: bytes) -> None:
        super().__init__("its body was cut short")
        self.start = start


def decompress(body: bytes, content_encoding: str, limit: int, *, whole: bool = False) -> bytes:
    """A body that is labelled compressed but is plain comes back as it is.

    Of one that is cut short it gives the start, or with `whole` raises CutShortError.
    """
    encodings = content_encoding.lower().split(",")
    if len(encodings) > _MOST_ENCODINGS:
        raise UnreadableError(f"it is compressed more than {_MOST_ENCODINGS} times over")
    for encoding in reversed(encodings):
        is_whole = True
        try:
            body, is_whole = _undo(encoding.strip(), body, limit + 1)
        except (zlib.error, brotli.error, zstd.ZstdError) as error:
            if not body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                raise UnreadableError(f"its {encoding.strip()} data is damaged") from error
        if len(body) > limit:
            raise UnreadableError(f"it unpacks to more than {limit // MB} MB")
        if whole and not is_whole:
            raise CutShortError(body)
    return body


def _undo(encoding: str, body: bytes, most: int) -> tuple[bytes, bool]:
    """The result, and whether the stream came to its end."""
    if encoding in ("gzip", "x-gzip"):
        return _undo_frames(body, most, _GZIP_START, lambda: zlib.decompressobj(31))
    if encoding == "zstd":
        return _undo_frames(body, most, _ZSTD_START, zstd.ZstdDecompressor)
    if encoding == "deflate" and body:
        has_zlib_header = body[0] & 0x8F == 8 and int.from_bytes(body[:2]) % 31 == 0  # RFC 1950
        inflater = zlib.decompressobj(15 if has_zlib_header else -15)
        return inflater.decompress(body, most), inflater.eof
    if encoding == "br" and body:
        decoder = brotli.Decompressor()
        return bytes(decoder.process(body, output_buffer_limit=most)), decoder.is_finished()
    if encoding in ("compress", "x-compress") and body.startswith(b"\x1f\x9d"):
        raise UnreadableError("it came in the compress encoding, which was not asked for")
    return body, True


def _undo_frames(
    body: bytes, most: int, start: re.Pattern[bytes], new_decoder: Callable[[], Any]
) -> tuple[bytes, bool]:
    """A body may be several whole streams, one after another."""
    unpacked, position = bytearray(), 0
    while start.match(body, position) and len(unpacked) < most:
        decoder = new_decoder()
        while not decoder.eof and position < len(body) and len(unpacked) < most:
            block = body[position : position + _BLOCK]
            unpacked += decoder.decompress(block, most - len(unpacked))
            position += len(block) - len(decoder.unused_data)
    return (bytes(unpacked), decoder.eof) if position else (body, True)


def unchunk(body: bytes) -> bytes:
    """A body that is labelled chunked but is not comes back as it is."""
    chunks, position = [], 0
    while header := _CHUNK_HEADER.match(body, position):
        position = header.end() + int(header[1], 16)
        if position == header.end():
            break
        chunks.append(body[header.end() : position])
    return b"".join(chunks) if position else body


class Packed(bytes):
    """What has been through `pack` already."""


def pack(data: bytes) -> bytes:
    """Compress for a store, favouring speed."""
    if isinstance(data, Packed):
        return bytes(data)
    return _PACKER.compress(data, _PACKER.FLUSH_FRAME)


def unpack(data: bytes) -> bytes:
    return zstd.decompress(data)
