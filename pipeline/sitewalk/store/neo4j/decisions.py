"""A site's decisions as one value, in blocks: to read one is not to decode them all."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from msgspec import msgpack

from sitewalk.store.batches import batched
from sitewalk.store.codec import noticing_damage
from sitewalk.store.model import Decision
from sitewalk.web.compression import pack, unpack

_BLOCK = 256
_IN_BLOCKS = b"blocks"
"""Before format 3, the value was one block, with nothing in front."""

_decode = msgpack.Decoder(list[Decision]).decode


def pack_decisions(decisions: Sequence[Decision]) -> bytes:
    blocks = batched(sorted(decisions, key=attrgetter("url")), _BLOCK)
    return _IN_BLOCKS + msgpack.encode({b[0].url: pack(msgpack.encode(b)) for b in blocks})


def unpack_decisions(packed: bytes | None, url: str | None = None) -> list[Decision]:
    """All of them by URL, or the one on `url`."""
    with noticing_damage():
        blocks = {"": packed} if packed else {}
        if packed and packed.startswith(_IN_BLOCKS):
            blocks = msgpack.decode(memoryview(packed)[len(_IN_BLOCKS) :], type=dict[str, bytes])
        firsts = list(blocks)
        wanted = firsts if url is None else firsts[: bisect_right(firsts, url)][-1:]
        found = (decision for first in wanted for decision in _decode(unpack(blocks[first])))
        return [decision for decision in found if url in (None, decision.url)]
