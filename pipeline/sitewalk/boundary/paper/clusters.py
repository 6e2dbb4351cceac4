"""Incremental 2-means: the target cluster K_T, which is the site, and the noise cluster K_N."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Exact ties are common among short titles, and rounding must not settle them.
_TIE = 1e-9


class _Vector(NamedTuple):
    """Of length 1, or 0 for a page with no terms."""

    terms: NDArray[np.intp]
    weights: NDArray[np.float64]
    square: float


class Placement(NamedTuple):
    """Where a page went at its last visit, and its distances to both centroids at the time."""

    in_site: bool
    to_site: float
    to_noise: float


class _Cluster:
    """Keeps the sum of its vectors and that sum's squared length, so no step reads all terms."""

    def __init__(self) -> None:
        self.pages: list[str] = []
        self._positions: dict[str, int] = {}
        self._sum = np.zeros(64)
        self._square = 0.0

    def make_room(self, terms: int) -> None:
        if terms > len(self._sum):
            self._sum = np.concatenate([self._sum, np.zeros(terms)])

    def squared_distance(self, vector: _Vector) -> float:
        size = len(self.pages)
        if not size:
            return vector.square
        return max(0.0, vector.square - 2 * self._dot(vector) / size + self._square / size**2)

    def add(self, url: str, vector: _Vector) -> None:
        self._positions[url] = len(self.pages)
        self.pages.append(url)
        self._shift(vector, 1)

    def remove(self, url: str, vector: _Vector) -> None:
        position, last = self._positions.pop(url), self.pages.pop()
        if last != url:
            self.pages[position], self._positions[last] = last, position
        self._shift(vector, -1)

    def _shift(self, vector: _Vector, sign: int) -> None:
        self._square += 2 * sign * self._dot(vector) + vector.square
        self._sum[vector.terms] += sign * vector.weights

    def _dot(self, vector: _Vector) -> float:
        return float(self._sum[vector.terms].dot(vector.weights))


class TwoMeans:
    """The seed starts the site's cluster, and never leaves it."""

    def __init__(self, seed: str, counts: Mapping[str, int]) -> None:
        self.seed = seed
        self.placements: dict[str, Placement] = {}
        self.changes = 0
        """How often a page has joined a cluster or moved to the other."""
        self._site, self._noise = _Cluster(), _Cluster()
        self._term_numbers: dict[str, int] = {}
        self._vectors: dict[str, _Vector] = {}
        self.learn(seed, counts)
        self._site.add(seed, self._vectors[seed])

    @property
    def site_pages(self) -> list[str]:
        return self._site.pages

    def is_in_site(self, url: str) -> bool:
        return url == self.seed or self.placements[url].in_site

    def learn(self, url: str, counts: Mapping[str, int]) -> None:
        """Keep a page's vector, without putting it in a cluster."""
        numbers = self._term_numbers
        terms = np.array([numbers.setdefault(term, len(numbers)) for term in counts], np.intp)
        weights = np.array(list(counts.values()), np.float64)
        weights /= math.sqrt(weights.dot(weights)) or 1
        self._vectors[url] = _Vector(terms, weights, 1.0 if counts else 0.0)
        self._site.make_room(len(numbers))
        self._noise.make_room(len(numbers))

    def visit(self, url: str) -> bool:
        """Put the page with the nearer centroid, or on a tie with the site. True for the site."""
        if url == self.seed:
            return True
        vector, before = self._vectors[url], self.placements.get(url)
        to_site = self._site.squared_distance(vector)
        to_noise = self._noise.squared_distance(vector)
        in_site = to_site <= to_noise + _TIE
        self.placements[url] = Placement(in_site, math.sqrt(to_site), math.sqrt(to_noise))
        if before is None or before.in_site != in_site:
            new, old = (self._site, self._noise) if in_site else (self._noise, self._site)
            if before is not None:
                old.remove(url, vector)
            new.add(url, vector)
            self.changes += 1
        return in_site
