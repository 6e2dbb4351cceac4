"""Lays out the map of a corpus: linked sites near each other, each in a cell of a grid."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, hypot, sqrt
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from sitewalk.store.model import SiteLink

MOST_SITES = 32
CELL = (164, 74)
BOX = (138, 28)
_MOST_COLUMNS = 6
_ARROWS_A_SITE = 3
_ROUNDS = 60


class Arrow(NamedTuple):
    link: SiteLink
    path: str
    width: float


class Network(NamedTuple):
    size: tuple[int, int]
    centres: dict[str, tuple[float, float]]
    arrows: list[Arrow]
    links: int
    """Among the sites shown, whether drawn or not."""


def lay_out_network(links: Sequence[SiteLink]) -> Network:
    """The most linked sites, each with its strongest links. A grid keeps their names apart."""
    degrees = Counter(home for link in links for home in (link.source, link.target))
    homes = _most_linked(links, degrees)
    among = [link for link in links if link.source in homes and link.target in homes]
    drawn, leaving = [], Counter[str]()
    for link in sorted(among, key=lambda link: (-link.body_links, -link.links)):
        leaving[link.source] += 1
        drawn += [link] * (leaving[link.source] <= _ARROWS_A_SITE)
    columns = min(_MOST_COLUMNS, ceil(sqrt(len(homes))))
    rows = ceil(1.5 * len(homes) / columns)
    cells = (np.indices((columns, rows)).reshape(2, -1).T + 0.5) * CELL
    centres = dict(zip(homes, map(tuple, _placed(list(homes), drawn, cells).tolist()), strict=True))
    most = max(link.links for link in drawn)
    arrows = [
        Arrow(
            link,
            _path(centres[link.source], centres[link.target]),
            round(1 + 2 * sqrt((link.links - 1) / most), 1),
        )
        for link in drawn
    ]
    return Network((columns * CELL[0], rows * CELL[1]), centres, arrows, len(among))


def _most_linked(links: Sequence[SiteLink], degrees: Counter[str]) -> dict[str, None]:
    """Taken link by link, so that no site is shown without one."""
    homes: dict[str, None] = {}
    for link in sorted(links, key=lambda link: -degrees[link.source] * degrees[link.target]):
        if len(homes.keys() | {link.source, link.target}) <= MOST_SITES:
            homes |= dict.fromkeys((link.source, link.target))
    return homes


def _placed(homes: list[str], links: Sequence[SiteLink], cells: np.ndarray) -> np.ndarray:
    """By stress majorisation, which keeps distances like those along the links."""
    ends = [
        [homes.index(link.source) for link in links],
        [homes.index(link.target) for link in links],
    ]
    hops = shortest_path(csr_array(([1] * len(links), ends), (len(homes),) * 2), directed=False)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    spots = np.random.default_rng(0).random((len(homes), 2))
    for _ in range(_ROUNDS):
        for n in range(len(homes)):
            apart = spots[n] - spots
            wanted = spots + hops[n, :, None] * apart / (np.hypot(*apart.T)[:, None] + 1e-9)
            spots[n] = weights[n] @ wanted / weights[n].sum()
    spots = cells.min(0) + np.ptp(cells, axis=0) * (spots - spots.min(0)) / (
        np.ptp(spots, axis=0) + 1e-9
    )
    return np.asarray(cells[linear_sum_assignment(((spots[:, None] - cells) ** 2).sum(axis=2))[1]])


def _path(start: tuple[float, float], end: tuple[float, float]) -> str:
    """It bows, so that it passes the boxes between, and a link back takes the other side."""
    across, down = end[0] - start[0], end[1] - start[1]
    bow = min(0.25, 55 / hypot(across, down))
    bend = (start[0] + across / 2 + bow * down, start[1] + down / 2 - bow * across)

    def edge(centre: tuple[float, float]) -> str:
        x, y = bend[0] - centre[0], bend[1] - centre[1]
        share = 1 / max(abs(x) / (BOX[0] / 2 + 2), abs(y) / (BOX[1] / 2 + 2), 1.1)
        return f"{centre[0] + share * x:.0f} {centre[1] + share * y:.0f}"

    return f"M{edge(start)}Q{bend[0]:.0f} {bend[1]:.0f} {edge(end)}"
