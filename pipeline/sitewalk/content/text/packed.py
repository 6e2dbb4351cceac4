"""A main text and its page's facts, as the bytes that cross processes and that stores keep."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, msgpack

from sitewalk.content.text.clocks import TextTemplate
from sitewalk.content.text.document import Document
from sitewalk.web.compression import pack, unpack

if TYPE_CHECKING:
    from sitewalk.content.text.selectors import Selectors

EXTRACTOR = 5
"""Raise it when any text or fact would come out otherwise, and stored ones are made again."""


class Facts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a page says about itself, or None. Dates are in ISO 8601."""

    description: str | None = None
    language: str | None = None
    published: str | None = None
    modified: str | None = None
    section: str | None = None
    words: int = 0
    """In its main text. In a script without spaces, each character counts as one."""
    matched: frozenset[str] = frozenset()
    """The user's selectors that matched something."""
    stamp: str = ""
    """What the text was made from."""


class Job(NamedTuple):
    url: str
    title: str
    stamp: str
    content_type: str
    body: bytes


class Settings(NamedTuple):
    template: TextTemplate | None
    selectors: "Selectors | None" = None


def pack_texts(jobs: Sequence[Job], settings: Settings) -> list[tuple[bytes, bytes]]:
    """The facts and the document of each page. One with no text of its own has its title."""
    from sitewalk.content.text.main import extract
    from sitewalk.content.text.markdown import as_document
    from sitewalk.web.encoding import decode_html

    packed = []
    for job in jobs:
        found = extract(decode_html(job.body, job.content_type), job.url, *settings)
        document = found.document if found.document.pieces else as_document(job.title)
        facts = Facts(
            **found.metadata._asdict(),
            words=document.words(),
            matched=found.matched,
            stamp=job.stamp,
        )
        packed.append((msgpack.encode(facts), pack(msgpack.encode(document))))
    return packed


unpack_facts = msgpack.Decoder(Facts).decode


def unpack_document(packed: bytes) -> Document:
    return msgpack.decode(unpack(packed), type=Document)
