"""Undoes HTTP's content and transfer encodings, never past a limit on the result."""

import re
import sys
import zlib

import brotli

from sitewalk.web.limits import MB, UnreadableError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GZIP_MAGIC = b"\x1f\x8b\x08"
ACCEPT_ENCODING = "gzip, deflate, br, zstd"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_PACKER = zstd.ZstdCompressor(1)  # Making one takes as long as packing a page. It has its own lock.
_CHUNK_HEADER = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\r\n]*)?\r?\n")


def decompress(body: bytes, content_encoding: str, limit: int) -> bytes:
    """A body that is labelled compressed but is plain comes back as it is."""
    for encoding in reversed(content_encoding.lower().split(",")[-3:]):
        try:
            body = _undo(encoding.strip(), body, limit + 1)
        except (zlib.error, brotli.error, zstd.ZstdError) as error:
            if not body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                raise UnreadableError(f"its {encoding.strip()} data is damaged") from error
        if len(body) > limit:
            raise UnreadableError(f"it unpacks to more than {limit // MB} MB")
    return body


def _undo(encoding: str, body: bytes, most: int) -> bytes:
    if encoding in ("gzip", "x-gzip"):
        unpacked = bytearray()
        while body.startswith(GZIP_MAGIC) and len(unpacked) < most:
            member = zlib.decompressobj(31)
            unpacked += member.decompress(body, most - len(unpacked))
            body = member.unused_data
        return bytes(unpacked) or body
    if encoding == "deflate":
        has_zlib_header = body[:1] == b"\x78"
        return zlib.decompressobj(15 if has_zlib_header else -15).decompress(body, most)
    if encoding == "br" and body:
        return bytes(brotli.Decompressor().process(body, output_buffer_limit=most))
    if encoding == "zstd" and body.startswith(_ZSTD_MAGIC):
        return zstd.ZstdDecompressor().decompress(body, most)
    return body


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
