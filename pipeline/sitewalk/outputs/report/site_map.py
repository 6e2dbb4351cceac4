"""Lays out the map: a column of sections, a column of neighbours, and the links as curves."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sitewalk.outputs.report.neighbours import Neighbour
from sitewalk.outputs.report.sections import Section
from sitewalk.outputs.view import SiteView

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
    view: SiteView, sections: Sequence[Section], neighbours: Sequence[Neighbour]
) -> SiteMap:
    shown = neighbours[: max(8, len(sections))]
    row_of = {url: row for row, section in enumerate(sections) for url in section.pages}
    inner: Counter[tuple[int, int]] = Counter()
    for source, targets in view.links.items():
        for row, links in Counter(map(row_of.__getitem__, targets)).items():
            if row != row_of[source]:
                inner[min(row, row_of[source]), max(row, row_of[source])] += links
    outer: Counter[tuple[int, int]] = Counter()
    for row, neighbour in enumerate(shown):
        for source, links in neighbour.sources.items():
            outer[row_of[source], row] += links
    return SiteMap(sections, shown, _strongest(inner), _strongest(outer))


def _strongest(counts: Counter[tuple[int, int]]) -> list[Curve]:
    """Menus link everything to everything, so only each row's strongest curves are kept."""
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
