"""What the samples of one URL pattern have shown, and how many more it has earned."""

import heapq
from collections import Counter
from math import log2
from typing import Literal
from zlib import crc32

from sitewalk.content.patterns import Shape
from sitewalk.content.patterns.words import ACTIONS, ANY_ACTIONS, LISTS
from sitewalk.options import Kind

Gave = Kind | Literal["file", "nothing", "untried"]
"""What a URL gave. `untried` took no request: robots.txt forbids it, or an archive lacks it."""

_EARNED = 10
"""A pattern goes on as long as one URL in this many is content, or leads to new content."""
_PROOF = 3
_RARE = 10
_JUNK: tuple[Kind, ...] = ("utility", "copy", "listing")
_WORDS: dict[Gave, str] = {
    "content": "had text of their own",
    "listing": "only listed known pages",
    "copy": "repeated other pages",
    "utility": "belonged to the software",
    "file": "were files",
    "nothing": "gave no page",
}


class Pattern:
    """The URLs of one shape: those fetched, with what they gave, and those waiting."""

    def __init__(self, shape: Shape, *, names_things: bool) -> None:
        """`names_things` if its URLs may be lists that hold what no other list does."""
        self.shape = shape
        self.script = "".join(shape.pattern.partition("?")[:2]) if shape.traits else ""
        """All that comes before its parameters, if it has any."""
        self.out = 0
        self.gave: dict[str, Gave] = {}
        self.counts: Counter[Gave] = Counter()
        self.fruitful: set[str] = set()
        """The samples that led to content which nothing had linked to."""
        self._names_things = names_things
        self._waiting: list[tuple[int, str]] = []

    @property
    def waiting(self) -> list[str]:
        return [url for _, url in self._waiting]

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def fetched(self) -> int:
        return len(self.gave) - self.counts["untried"]

    @property
    def is_promising(self) -> bool:
        """Whether its URLs are likely to be content, and so come first."""
        content = self.counts["content"]
        shape = self.shape
        is_doubtful = shape.is_paging or shape.words & (ANY_ACTIONS | LISTS)
        if is_doubtful or (shape.is_generated and (shape.traits or not shape.subject)):
            return content >= _PROOF and content >= 0.6 * self.fetched
        others = sum(self.counts[kind] for kind in _JUNK)
        return others <= content + 1

    @property
    def is_proven(self) -> bool:
        """So many were content that judging more of them would change nothing."""
        return self.counts["content"] >= max(12, 0.8 * self.fetched)

    @property
    def is_rare(self) -> bool:
        return self.fetched <= 1 and len(self._waiting) < _RARE

    @property
    def is_barren(self) -> bool:
        return not (self.counts["content"] or self.fruitful)

    @property
    def promise(self) -> float:
        """Its share of good samples, starting from what its address suggests."""
        shape = self.shape
        prior = 0.1 if shape.words & ANY_ACTIONS else 1 / max(1, len(shape.traits))
        return (self.counts["content"] + len(self.fruitful) + prior) / (self.fetched + self.out + 2)

    def first_waiting(self, most: int) -> list[str]:
        return [url for _, url in self._waiting[:most]]

    def park(self, url: str) -> None:
        # In the order of a hash, so that a sample is spread over the site.
        heapq.heappush(self._waiting, (crc32(url.encode()), url))

    def take(self) -> str:
        return heapq.heappop(self._waiting)[1]

    def note(self, url: str, gave: Gave) -> None:
        if earlier := self.gave.get(url):
            self.counts[earlier] -= 1
        self.gave[url] = gave
        self.counts[gave] += 1

    def may_go_on(self, *, is_suspect: bool) -> bool:
        """`is_suspect` if one of its parameters has added nothing in other patterns."""
        shape, counts = self.shape, self.counts
        first = 3 if shape.words & ACTIONS else 5 if shape.traits else 10
        # Each doubling of the pattern earns one more look.
        allowed = 1 if is_suspect else first + log2(1 + (len(self._waiting) + self.fetched) / 16)
        if self.fetched >= min(allowed, _PROOF):  # Before that, its own template passes for text.
            allowed += _EARNED * (counts["content"] + len(self.fruitful))
        if self._names_things:
            allowed += 0.75 * counts["listing"]
        return self.fetched + self.out < allowed

    def verdict(self) -> tuple[Kind, str]:
        seen = [(gave, n) for gave, n in self.counts.most_common() if n and gave != "untried"]
        kind = max(_JUNK, key=self.counts.__getitem__)
        parts = ", ".join(f"{n:,} {_WORDS[gave]}" for gave, n in seen)
        led = f"only {len(self.fruitful):,}" if self.fruitful else "none"
        return kind, f"Of {self.fetched:,} fetched, {parts}; {led} led to new content"
