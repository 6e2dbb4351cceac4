"""How two versions of a main text differ, in words that a reader would see."""

import re
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple
from zlib import crc32

_LINK_TARGET = re.compile(r"\]\([^)\s]*\)")
_MARKUP = re.compile(r"\\(?=\W)|!?\[|\*\*|^#+ ", re.M)
# In scripts without spaces, each character counts as a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3000-\u9fff]|[^\s\u0e00-\u0eff\u3000-\u9fff]+ ?")
_MOST_EDITS = 5
_MOST_WORDS_SHOWN = 60
_WORDS_AROUND = 6
_MOST_WORDS_COMPARED = 3_000
_MOSTLY_THE_SAME = 0.7
_SKETCH_SIZE = 24


class Edit(NamedTuple):
    before: str
    removed: str
    added: str
    after: str


class Difference(NamedTuple):
    edits: tuple[Edit, ...] = ()
    """The first few."""
    removed: int = 0
    added: int = 0


def resemble(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether two sketches are of nearly one text."""
    return len(set(one) & set(other)) >= _MOSTLY_THE_SAME * max(len(one), len(other))


def _words(markdown: str) -> list[str]:
    return _WORD.findall(" ".join(_MARKUP.sub("", _LINK_TARGET.sub("", markdown)).split()) + " ")


def sketch_of(markdown: str) -> tuple[int, ...]:
    """The lowest hashes of its shingles. Its links are left out, since they move with it."""
    words = _words(markdown)
    shingles = ("".join(words[n : n + 3]) for n in range(max(1, len(words) - 2)))
    return tuple(sorted({crc32(each.encode(errors="replace")) for each in shingles})[:_SKETCH_SIZE])


def difference(was: str, text: str) -> Difference:
    """Paragraphs first, so that a long page with few edits is quick."""
    old, new = (
        list(map(tuple, map(_words, filter(None, each.split("\n"))))) for each in (was, text)
    )
    edits: list[Edit] = []
    removed = added = 0
    for _, *lines in _differing(old, new):
        one, other = list(chain(*old[lines[0] : lines[1]])), list(chain(*new[lines[2] : lines[3]]))
        is_long = len(one) + len(other) > _MOST_WORDS_COMPARED
        for _, a, b, c, d in (
            [("", 0, len(one), 0, len(other))] if is_long else _differing(one, other)
        ):
            removed, added = removed + b - a, added + d - c
            parts = (
                one[max(0, a - _WORDS_AROUND) : a],
                one[a:b],
                other[c:d],
                one[b : b + _WORDS_AROUND],
            )
            edits.append(Edit(*map(_shown, parts)))
    return Difference(tuple(edits[:_MOST_EDITS]), removed, added)


def _differing(
    old: Sequence[Hashable], new: Sequence[Hashable]
) -> list[tuple[str, int, int, int, int]]:
    return [step for step in SequenceMatcher(None, old, new).get_opcodes() if step[0] != "equal"]


def _shown(words: list[str]) -> str:
    return "".join(words[:_MOST_WORDS_SHOWN]) + "… " * (len(words) > _MOST_WORDS_SHOWN)
