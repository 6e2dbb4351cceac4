"""A page as blocks of text and links, each with its place.

A place is the path of block elements that leads somewhere, such as `/div.page/nav.menu/ul/li`. It
is the same on every page of a layout. The body itself is the empty path.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct
from selectolax.lexbor import LexborNode

PROSE_CHARS = 60
"""A block with so much text outside links is as long as a sentence."""
# The classes of these tend to tell a state, such as `active` or `odd`.
_UNNAMED = frozenset({"li", "tr", "option"})
_NAMED_BY_ID = frozenset({"div", "table", "td", "ul", "nav", "aside", "form"})
BLOCK_TAGS = frozenset(
    """address article aside blockquote caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li main menu nav ol p pre
    search section select summary table tbody td textarea tfoot th thead tr ul""".split()  # noqa: SIM905
)
_NOT_IN_A_NAME = re.compile(r"[\d/.]+")
_LONGEST_PLACE = 600
_OPEN, _CLOSE, _OPEN_LINK, _CLOSE_LINK = "\0(", "\0)", "\0[", "\0]"  # No parsed text has a NUL.


class Block(Struct, frozen=True, array_like=True, gc=False):
    """The text between two edges of block elements. It is empty if it only holds a linked image."""

    place: int
    """An index into the page's places."""
    key: int
    """A hash of its text and of the end of its place."""
    size: int
    """In characters."""
    linked: int
    """How many of them stand in links to pages."""


class Anchor(Struct, frozen=True, array_like=True, gc=False):
    """One link, where it stands. A page may have several to one URL."""

    url: str
    label: str
    block: int
    """An index into the page's blocks."""


class Reading(NamedTuple):
    text: str
    places: tuple[str, ...]
    blocks: tuple[Block, ...]
    anchors: tuple[Anchor, ...]


def place_below(place: str, tag: str, attributes: Mapping[str, str | None]) -> str:
    """The place of an element whose parent is at `place`."""
    if tag not in BLOCK_TAGS:
        return place
    return _joined(place, _step(tag, attributes))


def block_key(place: str, text: str) -> int:
    """White space counts for nothing. So does the start of the place, where wrappers vary."""
    return _key(place, "".join(text.split()))


@lru_cache(maxsize=16_384)
def tag_at(place: str) -> str:
    return place.rpartition("/")[2].partition(".")[0]


@lru_cache(maxsize=16_384)
def region_of(place: str) -> str:
    """Its last step that has a name, such as `div.post`."""
    name = place.rfind(".")
    return place[place.rfind("/", 0, name) + 1 :].partition("/")[0] if name > 0 else ""


def read_blocks(
    body: LexborNode, seen: Iterable[tuple[str, LexborNode]], links: Mapping[int, tuple[str, str]]
) -> Reading:
    """`links` has the URL and label of each link element, by `mem_id`. This spoils the tree.

    Edges are marked in the tree, and its text is then cut at the marks. That spares a visit to each
    run of text, of which highlighted code has thousands.
    """
    steps, targets = [], []
    for tag, node in seen:
        if tag in BLOCK_TAGS:
            steps.append(tag if tag in _UNNAMED else _step(tag, node.attributes))
            node.insert_before(_OPEN)
            node.insert_after(_CLOSE)
        elif tag == "a" and (link := links.get(node.mem_id)):
            targets.append(link)
            node.insert_before(_OPEN_LINK)
            node.insert_after(_CLOSE_LINK)
    return _cut(body.text(separator=" "), steps, targets)


def _cut(marked: str, steps: list[str], targets: list[tuple[str, str]]) -> Reading:
    next_step, next_target = iter(steps).__next__, iter(targets).__next__
    places: dict[str, int] = {}
    blocks: list[Block] = []
    anchors: list[Anchor] = []
    texts: list[str] = []
    path = [""]
    text, linked, open_links = "", 0, 0
    unplaced = None  # A link stands in the block of its first word.
    has_link = False
    # Each piece is a mark and a space, and then any text and a space.
    for piece in " ".join(f"- {marked} {_CLOSE}".split()).split("\0"):
        mark = piece[0]
        if mark in "()":
            if text or has_link:
                place, size = path[-1], len(text)
                number = places.setdefault(place, len(places))
                blocks.append(Block(number, _key(place, text), size, min(size, linked)))
                texts.append(text)
                text, linked, has_link = "", 0, False
            if mark == "(":
                path.append(_joined(path[-1], next_step()))
            else:
                path.pop()
        elif mark == "[":
            open_links, unplaced = open_links + 1, next_target()
        elif mark == "]":
            open_links -= 1
        if more := piece[2:-1]:
            text += f" {more}" if text else more
            if open_links:
                linked += len(more) + 1
        if unplaced and (more or mark == "]"):
            anchors.append(Anchor(unplaced[0], unplaced[1], len(blocks)))
            unplaced, has_link = None, True
    return Reading(" ".join(filter(None, texts)), tuple(places), tuple(blocks), tuple(anchors))


def _key(place: str, text: str) -> int:
    data = text.encode("utf-8", "replace").translate(None, b" ")
    return len(data) << 32 | crc32(data, _seed(place))


def _step(tag: str, attributes: Mapping[str, str | None]) -> str:
    if not attributes or tag in _UNNAMED:
        return tag
    name = attributes.get("class") or (tag in _NAMED_BY_ID and attributes.get("id")) or ""
    return _named("nav" if attributes.get("role") == "navigation" else tag, name[:200])


@lru_cache(maxsize=4_096)
def _named(tag: str, classes: str) -> str:
    """Later classes tend to tell a state, and numbers a particular page."""
    name = _NOT_IN_A_NAME.sub("", next(iter(classes.split()), ""))[:40]
    return f"{tag}.{name}" if name else tag


@lru_cache(maxsize=16_384)
def _joined(place: str, step: str) -> str:
    """Tags that were never closed nest without end, so a long place only changes its last step."""
    return f"{place if len(place) < _LONGEST_PLACE else place.rpartition('/')[0]}/{step}"


@lru_cache(maxsize=16_384)
def _seed(place: str) -> int:
    return crc32(f"{region_of(place)} {tag_at(place)}".encode(errors="replace"))
