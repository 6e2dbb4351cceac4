"""Pages and answers as the bytes that both back ends keep: MessagePack, with content in zstd."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import msgpack
from msgspec.structs import replace

from sitewalk.errors import SitewalkError
from sitewalk.store.model import Decision
from sitewalk.web.compression import pack, unpack
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page

_encode = msgpack.Encoder().encode
_decode_fetch = msgpack.Decoder(Fetch).decode
_decode_page = msgpack.Decoder(Page).decode
_decode_edges = msgpack.Decoder(dict[str, str]).decode
_decode_decision = msgpack.Decoder(Decision).decode


class DamageError(SitewalkError):
    """Stored bytes are not what was written."""


def pack_fetch(fetch: Fetch, body: bytes) -> tuple[bytes, bytes | None, bytes | None]:
    """The answer, the parsed page and the body, apart, so that content can outlive its answer."""
    if fetch.page is None:
        return _encode(fetch), None, None
    return _encode(replace(fetch, page=None)), pack_page(fetch.page), pack(body)


def pack_page(page: Page) -> bytes:
    return pack(_encode(page))


def pack_edges(edges: dict[str, str]) -> bytes:
    return pack(_encode(edges))


def unpack_answer(answer: bytes) -> Fetch:
    with noticing_damage():
        return _decode_fetch(answer)


def unpack_page(page: bytes) -> Page:
    with noticing_damage():
        return _decode_page(unpack(page))


def unpack_body(body: bytes) -> bytes:
    with noticing_damage():
        return unpack(body)


def unpack_decision(decision: bytes) -> Decision:
    with noticing_damage():
        return _decode_decision(decision)


def unpack_edges(links: bytes | None) -> dict[str, str]:
    """Damaged ones count as none: they are only a copy, which the next crawl writes again."""
    try:
        with noticing_damage():
            return _decode_edges(unpack(links)) if links else {}
    except DamageError:
        return {}


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # zstd, MessagePack and UTF-8 each have errors of their own.
        raise DamageError(
            f"A record in the store is damaged ({error}).\n"
            "Run `sitewalk crawl URL --refresh --replace` to write the site again."
        ) from error
