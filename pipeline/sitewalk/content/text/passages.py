"""Cuts a main text into passages: at headings and terms, and then where a size demands it."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby
from textwrap import dedent
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from msgspec.structs import replace

from sitewalk.content.text.document import Document, Piece, as_paragraph, joined

if TYPE_CHECKING:
    from regex import Pattern

_LEADING = ("heading", "lead", "head")
_WHOLE = ("code", "row", "head")
_NOT_IN_A_LINK = r"(?![^\[\]]{0,300}\]\()(?![^\s()]*\)(?<=\]\([^\s()]*\)))"
_LONGEST_LABEL = 310
_SCRAP = 12
"""A passage under this part of the size joins a neighbour. Joining more unsettles the cuts."""

Run = list[Piece]


class Passage(NamedTuple):
    headings: tuple[str, ...]
    text: str
    anchor: str
    opening: str
    """Its first piece, which tells it from the other passages under its headings."""


def passages(document: Document, size: int) -> Iterator[Passage]:
    """Only a code block or a table row that is itself longer than `size` exceeds it."""
    paths: dict[int, tuple[str, ...]] = {-1: ()}
    sections = {-1: -1}
    for number, topic in enumerate(document.topics):
        is_apart = not 0 < topic.list_size <= size / 2
        sections[number] = number if is_apart else sections[topic.parent]
        paths[number] = paths[topic.parent] + (topic.title,) * is_apart
    for section, run in _with_bodies(document, sections):
        for part in _cut(run, size):
            first = next((piece for piece in part if piece.role != "head"), part[0])
            text = _text(part)
            yield Passage(paths[section], text, first.anchor, first.text)


def _with_bodies(document: Document, sections: dict[int, int]) -> list[tuple[int, Run]]:
    """Each run of pieces under one topic. A heading with nothing under it joins a neighbour."""
    parents = {topic.parent for n, topic in enumerate(document.topics) if sections[n] == n}
    runs: list[tuple[int, Run]] = []
    bare: Run = []
    for section, group in groupby(document.pieces, lambda piece: sections[piece.topic]):
        run = list(group)
        before = runs[-1][1] if runs else []
        if len(before) > 2 and before[-1].role == run[0].role == "lead" and not bare:
            run.insert(0, before.pop())  # A label, which opens this list of definitions.
        if any(piece.role != "heading" for piece in run):
            above = [replace(piece, anchor=piece.anchor or run[0].anchor) for piece in bare]
            runs.append((section, [*above, *run]))
            bare = []
        elif section not in parents:  # Else the passages below carry it.
            bare += [_as_text(piece) if bare else piece for piece in run]
    if bare and runs:
        runs[-1][1].extend(map(_as_text, bare))
    elif bare:
        runs.append((sections[bare[0].topic], list(map(_as_text, bare))))
    return runs


def _as_text(heading: Piece) -> Piece:
    """Headings in a row, or at the very end, are lines of text in all but their looks."""
    return replace(heading, text=as_paragraph(heading.text.lstrip("#").lstrip()), role="text")


def _text(run: Run) -> str:
    text = joined(run)
    return dedent(text).strip() if text.startswith(" ") else text


def _cut(run: Run, size: int) -> Iterator[Run]:
    """Each cut is chosen by the piece after it alone, so an edit moves only the cuts beside it."""
    ends = [0, *accumulate(len(piece.gap) + len(piece.markdown()) for piece in run)]
    if ends[-1] - len(run[0].gap) <= size:
        yield run
        return
    heads = _table_heads(run, size)

    def fits(start: int, stop: int) -> bool:
        head = len(heads[start].markdown()) + 1 if start in heads else 0
        return head + ends[stop] - ends[start] - len(run[start].gap) <= size

    # The last term halves a run of equal pieces, which would else be taken off one at a time.
    ranks = {
        at: (run[at].depth, run[at - 1].text.endswith(":"), _lot(run[at]), -(at & -at))
        for at in range(1, len(run))
        if run[at - 1].role not in _LEADING
    }
    spans: list[tuple[int, int]] = []
    waiting = [(0, len(run), list(ranks))]
    while waiting:
        start, stop, cuts = waiting.pop()
        if cuts and not fits(start, stop):
            at = cuts.index(min(cuts, key=ranks.__getitem__))
            waiting += [(cuts[at], stop, cuts[at + 1 :]), (start, cuts[at], cuts[:at])]
            continue
        if spans and fits(before := spans[-1][0], stop):
            is_scrap = _SCRAP * min(ends[stop] - ends[start], ends[start] - ends[before]) < size
            if is_scrap and (not before or run[before].depth <= run[start].depth):
                start = spans.pop()[0]
        spans.append((start, stop))
    for start, stop in spans:
        part = [heads[start], *run[start:stop]] if start in heads else run[start:stop]
        yield from [part] if fits(start, stop) else _cut_within(part, size)


def _lot(piece: Piece) -> int:
    """A number that looks random, and is the same at each visit."""
    return crc32(piece.text[:80].partition("](")[0].encode())


def _table_heads(run: Run, size: int) -> dict[int, Piece]:
    """For each row, the headings that it gets again if a passage starts with it."""
    heads, head = {}, None
    for at, piece in enumerate(run):
        head = piece if piece.role == "head" else head
        if piece.role == "row" and head and 2 * len(head.text) < size:
            heads[at] = replace(head, marker=piece.marker)
    return heads


def _cut_within(run: Run, size: int) -> Iterator[Run]:
    """One long piece, with what leads up to it."""
    *leads, last = run
    is_whole = last.role in _WHOLE
    is_crowded = len(_text([*leads, replace(last, text="x")])) > size / 2
    if (
        leads
        and len(_text(run)) > size
        and (is_crowded or (is_whole and len(_text([last])) <= size))
    ):
        for lead in leads:
            if lead.role != "heading":
                yield from _cut_within([lead], size)
            elif lead.topic != last.topic:  # Else the passage names it.
                yield from _cut_within([_as_text(lead)], size)
        leads = []
    if is_whole:
        yield [*leads, last]
        return
    text, start = last.text, 0
    while start < len(text):
        ahead = text[start : start + size + _LONGEST_LABEL].lstrip()
        start = min(len(text), start + size + _LONGEST_LABEL) - len(ahead)
        room = size - len(_text([*leads, replace(last, text="x")])) + 1
        room -= len(last.indent) * ahead.count("\n", 0, room) + (start > 0)  # For an escape.
        end = len(ahead) if len(ahead) <= room else _end_of_words(ahead, max(room, 1))
        words = ahead[:end].rstrip()
        yield [*leads, replace(last, text=as_paragraph(words) if start else words)]
        leads, last, start = [], replace(last, marker="", indent=""), start + end


def _end_of_words(text: str, room: int) -> int:
    for cut in _cuts():
        if ends := [found.end() for found in cut.finditer(text) if found.end() <= room]:
            return ends[-1]
    return room


@cache
def _cuts() -> list["Pattern[str]"]:
    """Places to cut a paragraph, the best first: after a sentence, outside a link, anywhere."""
    import regex  # It knows Unicode's sentence ends.

    ends = r"(?:[.!?][\p{SB=Close}]*+ (?!\p{Ll})|(?![.!?])\p{Sentence_Terminal}[\p{Pe}\p{Pf}]*+)"
    cuts = (rf"\n|{ends}{_NOT_IN_A_LINK}", rf"[.!?;] {_NOT_IN_A_LINK}", f" {_NOT_IN_A_LINK}", " ")
    return [regex.compile(cut) for cut in (*cuts, r"[^\\](?!\p{M})")]
