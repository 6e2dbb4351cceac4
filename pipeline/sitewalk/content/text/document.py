"""A main text as Markdown, in the pieces that passages are made of. Stores keep it by position."""

import re
from itertools import filterfalse
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sitewalk.content.text.targets import without_targets

Role = Literal["text", "heading", "lead", "code", "head", "row"]
"""A lead, such as a term or a caption, belongs with what follows. A head is a table's first row."""

_SYNTAX = frozenset({"|", "---", "```", "-", "•", *("#" * level for level in range(1, 7))})
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_STARTS_A_BLOCK = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=(?:#{1,6}|[-+])(?: |$)|>|[-=|: ]+$)")


class Topic(Struct, array_like=True, gc=False):
    """A heading, or the term of a definition."""

    title: str
    parent: int
    """An index into the document's topics, or -1."""
    list_size: int = 0
    """For a term that cannot be linked to: a list of definitions that fits a passage stays one."""


class Piece(Struct, array_like=True, gc=False):
    """A block of Markdown with no other in it."""

    gap: str
    """What parts it from the piece before."""
    marker: str
    """What stands before its first line, inside a list or a quotation."""
    indent: str
    """What stands before its other lines."""
    text: str
    role: Role
    depth: int
    """How many lists, tables and the like would be parted by a cut before it."""
    topic: int
    anchor: str
    """The nearest fragment at or above it, under its heading."""

    def markdown(self) -> str:
        if not self.indent:
            return self.marker + self.text
        first, *rest = self.text.split("\n")
        lines = (self.indent + line if line else self.indent.rstrip() for line in rest)
        return "\n".join([self.marker + first, *lines])


class Document(Struct, array_like=True):
    pieces: list[Piece]
    topics: list[Topic]

    def markdown(self) -> str:
        return joined(self.pieces)

    def words(self) -> int:
        return count_words(" ".join([piece.text for piece in self.pieces]))

    def without_links(self) -> "Document":
        """Links and images are left as their words."""
        return Document([_without_links(piece) for piece in self.pieces], self.topics)


def count_words(text: str) -> int:
    """In a script without spaces, each character counts as one."""
    text, characters = (text, 0) if text.isascii() else _UNSPACED.subn(" ", text)
    return characters + len(list(filterfalse(_SYNTAX.__contains__, text.split())))


def as_paragraph(line: str) -> str:
    """So that it is not taken for a list, a heading or a quotation."""
    found = _STARTS_A_BLOCK.match(line)
    return f"{found[0]}\\{line[found.end() :]}" if found else line


def _without_links(piece: Piece) -> Piece:
    if piece.role == "code" or "](" not in piece.text:
        return piece
    text = without_targets(piece.text)
    is_paragraph = piece.role in ("text", "lead")
    return replace(
        piece, text="\n".join(map(as_paragraph, text.split("\n"))) if is_paragraph else text
    )


def joined(pieces: list[Piece]) -> str:
    return "".join([(piece.gap if n else "") + piece.markdown() for n, piece in enumerate(pieces)])
