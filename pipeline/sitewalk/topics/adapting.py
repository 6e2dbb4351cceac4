"""Improves the ready-made model with a user's labels in its own topics.

A kernel logistic regression learns what the ready-made scores get wrong on the labelled sites. What
it learns is linear in the sites' terms, so the result is an ordinary model with a few more blocks.
The settings were chosen on training rows, with the ready-made model rebuilt without those tested.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse import csr_array

from sitewalk.topics import weighting
from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.model import Block, Floats, Model, softmax
from sitewalk.topics.readers import AnyReader, Translation
from sitewalk.topics.readymade import ready_made_model, ready_made_topics, with_subtopics
from sitewalk.topics.site import SiteText
from sitewalk.topics.training import BEST_BLOCKS, Settings, best_scales

MOST_LABELS = 3_000
"""Memory grows with their square, and so many need no head start."""

# How much two sites have to do with each other if they share terms, English words or a meaning.
_TERMS, _WORDS, _MEANING = 40.0, 10.0, 0.7
_SLACK = 2.0
_LEAST_TRUST, _HALF_TRUST_LABELS = 0.25, 20
_SHARPENING = 0.7
_PRIOR_LABELS = 10
_ROUNDS = 25


def can_adapt(labels: Sequence[str], settings: Settings) -> bool:
    is_default = settings.method == "best" and not settings.encoder
    return is_default and 0 < len(labels) <= MOST_LABELS and {*labels} <= {*ready_made_topics()}


def adapt_model(sites: Sequence[SiteText], labels: Sequence[str]) -> Model:
    base = ready_made_model()
    classes = np.array([base.classes.index(label) for label in labels])
    truth = np.eye(len(base.classes))[classes]
    trust = _trust(truth.sum(axis=0))
    prior = np.log1p(truth.sum(axis=0) / _PRIOR_LABELS)
    start = trust * np.log(np.array([base.probabilities(site) for site in sites]).clip(1e-30))

    parts: list[_Meanings | _Terms] = [_Meanings(sites)]
    parts += [_Terms(sites, classes, *block) for block in BEST_BLOCKS]
    pulls = _fit(np.asarray(sum(part.likeness() for part in parts)), start + prior, truth)

    sharpness = trust**-_SHARPENING  # Less trust in the ready-made scores is not more doubt.
    blocks = [replace(block, weights=sharpness * trust * block.weights) for block in base.blocks]
    blocks += [part.block(sharpness * pulls) for part in parts]
    bias = sharpness * (trust * base.bias + prior)
    # Rounded as in a model file, so that saving a model changes no answer.
    rounded = [
        replace(block, scales=block.scales.astype("f2"), weights=block.weights.astype("f2"))
        for block in blocks
    ]
    return with_subtopics(
        replace(base, source="", blocks=rounded, bias=bias.astype("f2").astype(float))
    )


def _trust(counts: Floats) -> float:
    """The weight of the ready-made scores. It falls only as labels cover many of the topics."""
    spread = len(counts) * np.sqrt(counts).mean() ** 2
    return float(_LEAST_TRUST + (1 - _LEAST_TRUST) / (1 + spread / _HALF_TRUST_LABELS))


def _fit(likeness: Floats, start: Floats, truth: Floats) -> Floats:
    """How hard each labelled site pulls its likes to each class.

    Each round is a Newton step with the most curvature that a softmax can have, so none overshoots.
    """
    curvature = cho_factor(np.eye(len(truth)) + likeness / 2)
    pulls = np.zeros_like(truth)
    for _ in range(_ROUNDS):
        gains = likeness @ pulls
        pulls = cho_solve(curvature, gains / 2 + truth - softmax(start + gains))
    return pulls


class _Terms:
    """The sites' own terms, as `train` reads them."""

    def __init__(
        self,
        sites: Sequence[SiteText],
        classes: weighting.Classes,
        reader: AnyReader,
        weight: float,
    ) -> None:
        terms, counts = weighting.count_matrix(map(reader.count_site, sites))
        scales = best_scales(counts, classes, None)
        kept = np.flatnonzero(scales)
        self._block = Block(reader, [terms[i] for i in kept], scales[kept], np.empty(0))
        self._vectors = weighting.unit_vectors(counts[:, kept], scales[kept])
        self._weight = _TERMS * weight**2

    def likeness(self) -> Floats:
        return np.asarray(self._weight * (self._vectors @ self._vectors.T).toarray())

    def block(self, pulls: Floats) -> Block:
        return replace(self._block, weights=self._weight * (self._vectors.T @ pulls))


class _Meanings:
    """What the sites say in English. A label reaches sites that say the like in other words."""

    def __init__(self, sites: Sequence[SiteText]) -> None:
        known = dictionary()
        terms, counts = weighting.count_matrix(map(Translation().count_site, sites))
        columns = np.array([known.index[term] for term in terms], int)[counts.indices]
        counts = csr_array((counts.data, columns, counts.indptr), (len(sites), len(known.words)))
        self._vectors = weighting.unit_vectors(counts, known.rarity, _SLACK)
        self._of_words = known.unit_vectors()
        self._of_words -= self._of_words.mean(axis=0)
        self._of_sites = self._vectors @ self._of_words

    def likeness(self) -> Floats:
        words = (self._vectors @ self._vectors.T).toarray()
        return np.asarray(_WORDS * words + _MEANING * self._of_sites @ self._of_sites.T)

    def block(self, pulls: Floats) -> Block:
        weights = _WORDS * (self._vectors.T @ pulls)
        weights += _MEANING * self._of_words @ (self._of_sites.T @ pulls)
        return Block(Translation(), dictionary().words, dictionary().rarity, weights, slack=_SLACK)
