"""Lays out the map: a column of sections, a column of neighbours, and the links as curves."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sitewalk.outputs.report.neighbours import Neighbour
from sitewalk.outputs.report.sections import Section

_CURVES_A_ROW = 2
_THICKEST = 7


class Curve(NamedTuple):
    """From one row to another, each counted from 0 at the top of its column."""

    start: int
    end: int
    links: int
    width: float


class SiteMap(NamedTuple):
    sections: Sequence[Section]
    neighbours: Sequence[Neighbour]
    inner: list[Curve]
    outer: list[Curve]

    @property
    def rows(self) -> int:
        return max(len(self.sections), len(self.neighbours))


def lay_out(
    sections: Sequence[Section],
    neighbours: Sequence[Neighbour],
    written: tuple[Sequence[int], Sequence[int]],
    section_of: Sequence[int],
) -> SiteMap:
    """`written` has the ends of the writers' links. It and `section_of` know pages by number."""
    shown = neighbours[: max(8, len(sections))]
    ends = (sorted((section_of[a], section_of[b])) for a, b in zip(*written, strict=True))
    inner = Counter((above, below) for above, below in ends if below > sections[above].last)
    outer = Counter(
        {(section, row): n for row, each in enumerate(shown) for section, n in each.sources.items()}
    )
    return SiteMap(sections, shown, _strongest(inner), _strongest(outer))


def _strongest(counts: Counter[tuple[int, int]]) -> list[Curve]:
    """Only each row's strongest curves are kept."""
    most = max(counts.values(), default=1)
    into: Counter[int] = Counter()
    out_of: Counter[int] = Counter()
    curves = []
    for (start, end), links in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        into[end] += 1
        out_of[start] += 1
        if into[end] <= _CURVES_A_ROW or out_of[start] == 1:
            width = 1 + (_THICKEST - 1) * math.sqrt((links - 1) / most)
            curves.append(Curve(start, end, links, round(width, 1)))
    return curves
