"""Pages and answers as the bytes that both back ends keep: MessagePack, with content in zstd."""

from msgspec import msgpack
from msgspec.structs import replace

from sitewalk.web.compression import pack, unpack
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page

_encode = msgpack.Encoder().encode
_decode_fetch = msgpack.Decoder(Fetch).decode
_decode_page = msgpack.Decoder(Page).decode
_decode_edges = msgpack.Decoder(dict[str, str]).decode


def pack_fetch(fetch: Fetch, body: bytes) -> tuple[bytes, bytes | None, bytes | None]:
    """The answer, the parsed page and the body, apart, so that content can outlive its answer."""
    if fetch.page is None:
        return _encode(fetch), None, None
    return _encode(replace(fetch, page=None)), pack(_encode(fetch.page)), pack(body)


def unpack_fetch(answer: bytes, page: bytes | None) -> Fetch:
    fetch = _decode_fetch(answer)
    if page and fetch.outcome is Outcome.PAGE:
        fetch.page = unpack_page(page)
    return fetch


def unpack_page(page: bytes) -> Page:
    return _decode_page(unpack(page))


def pack_edges(edges: dict[str, str]) -> bytes:
    return pack(_encode(edges))


def unpack_edges(links: bytes | None) -> dict[str, str]:
    return _decode_edges(unpack(links)) if links else {}
