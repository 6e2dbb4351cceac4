"""A site's passages, each with a lasting id and a link to its place in the page."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote

from sitewalk.content.text.passages import Passage, passages
from sitewalk.content.text.targets import without_targets
from sitewalk.stages.texts.stored import PageText, texts_of
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store

CHUNK_SIZE = 2_000
_ID_CHARS = 32
_QUOTED_CHARS = 60
_MARKUP = re.compile(r"\\(.)|^#+ |[`*]+|~~")


class Chunk(NamedTuple):
    id: str
    url: str
    link: str
    position: int
    headings: tuple[str, ...]
    text: str


def site_chunks(
    store: Store, site: StoredSite, pages: Sequence[Decision], size: int = CHUNK_SIZE
) -> Iterator[Chunk]:
    """The passages of `pages`, in order, as the `chunks` export has them."""
    return (chunk for text in texts_of(store, site, pages) for chunk in chunks_of(text, size))


def chunks_of(text: PageText, size: int = CHUNK_SIZE) -> Iterator[Chunk]:
    url = text.page.url
    seen: Counter[tuple[tuple[str, ...], str]] = Counter()
    for position, passage in enumerate(passages(text.document, size)):
        # Not numbered through a section, so a new passage leaves the ids of the later ones alone.
        opening = _opening(passage) if seen[passage.headings, ""] else ""
        seen[passage.headings, opening] += 1
        place = [url, passage.headings, seen[passage.headings, opening], *filter(None, [opening])]
        name = sha256(json.dumps(place).encode()).hexdigest()[:_ID_CHARS]
        link = url + _fragment(passage) if position and "#" not in url else url
        yield Chunk(name, url, link, position, passage.headings, passage.text)


def _opening(passage: Passage) -> str:
    return without_targets(passage.opening)[:200]


def _fragment(passage: Passage) -> str:
    """An id of the page, or else its first words, which browsers scroll to as well."""
    if passage.anchor:
        return "#" + quote(passage.anchor, safe="!$&'()*+,/:;=?@")
    line = re.split(r"\n|(?<!\\)[|^$]", _opening(passage).lstrip("| "))[0]
    words = _MARKUP.sub(lambda found: found[1] or "", line).strip()
    if len(words) > _QUOTED_CHARS:
        words = words[:_QUOTED_CHARS].rsplit(" ", 1)[0]
    return words and "#:~:text=" + quote(words, safe="").replace("-", "%2D")
