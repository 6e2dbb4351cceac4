"""What the samples of one URL pattern have shown, and how many more requests it has earned."""

import heapq
from collections import Counter
from math import log2
from typing import Literal
from zlib import crc32

from sitewalk.content.patterns import Shape
from sitewalk.options import Kind

Gave = Kind | Literal["page", "blank", "file", "nothing", "untried"]
"""A `page` is not judged yet. An `untried` URL took no request, or its answer may not last."""

FOR_CONTENT = 10
"""A pattern goes on as long as one URL in so many is content, or leads to new content."""
_PROOF = 12
_RARE = 10
_JUNK: tuple[Kind, ...] = ("utility", "copy", "listing")
_WORDS: dict[Gave, str] = {
    "content": "had text of their own",
    "page": "were pages",
    "blank": "had no new text",
    "listing": "only listed known pages",
    "copy": "repeated other pages",
    "utility": "belonged to the software",
    "file": "were files",
    "nothing": "gave no page",
}


def first_requests(shape: Shape) -> int:
    return 12 if shape.is_plain else 4


class Pattern:
    """The URLs of one shape: those fetched, with what they gave and earned, and those waiting."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.script = "".join(shape.pattern.partition("?")[:2]) if shape.traits else ""
        """All that comes before its parameters, if it has any."""
        self.out = 0
        self.gave: dict[str, Gave] = {}
        self.counts: Counter[Gave] = Counter()
        self.unread: list[str] = []
        """The pages that have earned nothing yet, as nobody has looked at them."""
        self.fruitful: set[str] = set()
        """The samples that led to content which nothing had linked to."""
        self._earnings: dict[str, float] = {}
        self._earned = 0.0
        self._waiting: list[tuple[int, str]] = []

    @property
    def waiting(self) -> list[str]:
        return [url for _, url in self._waiting]

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def fetched(self) -> int:
        return len(self.gave) - self.counts["untried"]

    @property
    def junk(self) -> int:
        return self.fetched - self.counts["content"] - self.counts["page"]

    @property
    def good(self) -> int:
        return self.counts["content"] + len(self.fruitful)

    @property
    def is_promising(self) -> bool:
        """Whether its URLs are likely to be content, and so come first."""
        return self.counts["content"] - self.junk >= (-2 if self.shape.is_plain else 2)

    @property
    def is_proven(self) -> bool:
        """So many were content that judging more of them would change nothing."""
        return self.counts["content"] >= _PROOF and self.is_promising

    @property
    def is_rare(self) -> bool:
        return self.fetched <= 1 and len(self._waiting) < _RARE

    @property
    def promise(self) -> float:
        """Its share of good samples. With none yet, the plainer address promises more."""
        prior = 2 if self.shape.is_plain else 1 / (len(self.shape.traits) or 1)
        return (self.good + prior) / (self.fetched - self.counts["page"] + self.out + 2)

    def next_waiting(self) -> str:
        return self._waiting[0][1]

    def park(self, url: str) -> None:
        # In the order of a hash, so that a sample is spread over the site.
        heapq.heappush(self._waiting, (crc32(url.encode()), url))

    def take(self) -> str:
        return heapq.heappop(self._waiting)[1]

    def note(self, url: str, gave: Gave, earning: float) -> None:
        if earlier := self.gave.get(url):
            self.counts[earlier] -= 1
        self.gave[url] = gave
        self.counts[gave] += 1
        self._earned += earning - self._earnings.get(url, 0)
        self._earnings[url] = earning

    def earning_of(self, url: str) -> float:
        return self._earnings[url]

    def has_budget(self, *, is_suspect: bool = False) -> bool:
        """`is_suspect` if one of its parameters has added nothing in other patterns."""
        first = first_requests(self.shape)
        # Each doubling of the pattern earns one more look.
        allowed = 1 if is_suspect else first + log2(1 + (len(self._waiting) + self.fetched) / 16)
        earned = self._earned + FOR_CONTENT * len(self.fruitful)
        return self.fetched + self.out < allowed + round(earned, 6)

    def verdict(self) -> tuple[Kind, str]:
        seen = [(gave, n) for gave, n in self.counts.most_common() if n and gave != "untried"]
        kind = max(_JUNK, key=self.counts.__getitem__)
        parts = ", ".join(f"{n:,} {_WORDS[gave]}" for gave, n in seen)
        led = f"only {len(self.fruitful):,}" if self.fruitful else "none"
        return kind, f"Of {self.fetched:,} fetched, {parts}; {led} led to new content"
