"""Cuts Markdown into passages: at headings, and then at the best place under a size."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from textwrap import dedent
from typing import NamedTuple

from markdown_it import MarkdownIt

_BLOCKS = MarkdownIt().enable("table").disable("inline")
_INLINE = MarkdownIt().enable("strikethrough")
_LAST_RESORT = 1_000
# Places to cut a long paragraph, the best first: after a sentence, outside a link, anywhere.
_CUTS = [
    re.compile(cut)
    for cut in (
        r"\n|[.!?] (?![^\[\]]{0,300}\]\()|[。！？]",
        r" (?![^\[\]]{0,300}\]\()",
        " ",
        r"[^\\]",
    )
]


class Passage(NamedTuple):
    headings: tuple[str, ...]
    text: str


class _Span(NamedTuple):
    start: int
    stop: int


def passages(markdown: str, size: int) -> Iterator[Passage]:
    """Only a code block or a table row that is itself longer than `size` exceeds it."""
    layout = _Layout(markdown)
    path: list[tuple[int, str]] = []
    starts = [(0, _Span(0, 0), ""), *layout.headings, (0, _Span(len(markdown), 0), "")]
    for (level, heading, words), (next_level, following, _) in pairwise(starts):
        if level:
            path = [*(above for above in path if above[0] < level), (level, words)]
        has_body = bool(markdown[heading.stop : following.start].strip())
        if has_body or 0 < level >= next_level:  # Else the passages below carry its heading.
            for text in layout.cut(heading, following.start, size):
                yield Passage(tuple(words for _, words in path), text)


class _Layout:
    """Where a text's blocks lie, as offsets."""

    def __init__(self, markdown: str) -> None:
        self._text = markdown
        offsets = [0, *accumulate(len(line) + 1 for line in markdown.split("\n"))]
        self.headings: list[tuple[int, _Span, str]] = []
        self._starts: dict[int, int] = {}
        """How deeply the outermost block that starts at each offset is nested."""
        self._unbroken: set[int] = set()
        self._table_heads: dict[int, str] = {}
        head = ""
        for token, following in pairwise([*_BLOCKS.parse(markdown), None]):
            if token is None or not token.map:
                continue
            span = _Span(offsets[token.map[0]], offsets[token.map[1]])
            self._starts.setdefault(span.start, token.level)
            if token.type == "heading_open" and token.level == 0 and following:
                self.headings.append((int(token.tag[1]), span, _plain(following.content)))
            elif token.type == "tbody_open":
                self._starts[span.start] = _LAST_RESORT  # It would part headings from all rows.
            elif token.type == "thead_open":
                head = markdown[span.start : offsets[token.map[1] + 1]]
            elif token.type in ("fence", "code_block", "tr_open"):
                self._unbroken.add(span.start)
                if token.type == "tr_open" and not head.startswith(
                    markdown[span.start : span.stop]
                ):
                    self._table_heads[span.start] = head
        self._offsets = list(self._starts)

    def cut(self, heading: _Span, stop: int, size: int) -> Iterator[str]:
        start = heading.start
        while start < stop:
            head = self._table_heads.get(start, "")  # A table that goes on gets its headings again.
            head = head if 2 * len(head) < size else ""
            end = self._end(start, stop, size - len(head), heading.stop)
            if len(head) + end - start > size + 2:
                head = ""
            text = dedent(head + self._text[start:end]).strip()
            if text and not (
                start < heading.stop
                and end < stop
                and not self._text[heading.stop : end].strip()
                and start == heading.start
            ):
                yield text
            start = end

    def _end(self, start: int, stop: int, room: int, body: int) -> int:
        if (
            len(self._text[start : min(stop, start + room + 3)].rstrip()) <= room
            and stop - start <= room + 2
        ):
            return stop
        first = bisect_right(self._offsets, start)
        within = self._offsets[first : bisect_right(self._offsets, start + room + 1)]
        if within and (late := [at for at in within if at > body + 1]):
            # Between blocks rather than inside one, unless that leaves the passage nearly empty.
            return max(late, key=lambda at: (at - start > room / 4, -self._starts[at], at))
        following = min([*self._offsets[first : first + 1], stop])
        last = within[-1] if within else start
        if last in self._unbroken:
            return last if within else following
        for cut in _CUTS:
            if ends := [found.end() for found in cut.finditer(self._text, last, start + room)]:
                return ends[-1]
        return start + room


def _plain(heading: str) -> str:
    parts = _INLINE.parseInline(heading)[0].children or ()
    return "".join(part.content for part in parts).strip()
