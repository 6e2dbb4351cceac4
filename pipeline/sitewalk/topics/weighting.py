"""How much each term counts, and which terms are kept. Matrices have a row for each site."""

from array import array
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import entr

from sitewalk.topics.model import Floats

Classes = NDArray[np.intp]


def count_matrix(sites: Iterable[Mapping[str, float]]) -> tuple[list[str], csr_array]:
    columns: dict[str, int] = {}
    indices, values, starts = array("i"), array("f"), array("i", [0])
    for counts in sites:
        indices.extend([columns.setdefault(term, len(columns)) for term in counts])
        values.extend(counts.values())
        starts.append(len(indices))
    parts = np.asarray(values), np.asarray(indices), np.asarray(starts)
    return list(columns), csr_array(parts, shape=(len(starts) - 1, len(columns)))


def site_frequency(counts: csr_array) -> NDArray[np.intp]:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def idf(counts: csr_array) -> Floats:
    """Zero for a term that no site has."""
    frequency = site_frequency(counts)
    return np.asarray((np.log((1 + counts.shape[0]) / (1 + frequency)) + 1) * (frequency > 0))


def entropy_weights(counts: csr_array) -> Floats:
    """The paper's: 1 for a term of one site, 0 for one that is spread evenly over all."""
    size = counts.shape[1]
    totals = np.bincount(counts.indices, counts.data, size)
    entropy = np.bincount(counts.indices, entr(counts.data / totals[counts.indices]), size)
    return np.asarray((1 - entropy / np.log(max(counts.shape[0], 2))).clip(0) * (totals > 0))


def information_gain(counts: csr_array, classes: Classes) -> Floats:
    """What learning whether a site has the term tells of its class, in nats."""
    sites = len(classes)
    having = site_frequency(counts)
    gain = entr(having / sites) + entr(1 - having / sites)
    for label in np.unique(classes):
        size = np.count_nonzero(classes == label)
        within = site_frequency(counts[classes == label])
        gain += entr(size / sites) - entr(within / sites) - entr((size - within) / sites)
    return np.asarray(gain)


def class_focus(counts: csr_array, classes: Classes) -> Floats:
    """Near 1 for a term of many sites in one class and none in others, near 0 for a common one."""
    labels, sizes = np.unique(classes, return_counts=True)
    totals, entropy = np.zeros((2, counts.shape[1]))
    for label, size in zip(labels, sizes, strict=True):
        rate = site_frequency(counts[classes == label]) * sizes.mean() / size + 0.3
        totals += rate
        entropy += entr(rate)
    focus = 1 - (entropy / totals + np.log(totals)) / np.log(max(len(labels), 2))
    return np.asarray(focus.clip(0) + 0.01)


def keep_best(scales: Floats, merit: Floats | NDArray[np.intp], count: int) -> Floats:
    """`scales`, with zero for all but the `count` terms of most merit."""
    kept = np.zeros_like(scales)
    best = np.argsort(-np.round(merit, 12), kind="stable")[:count]
    kept[best] = scales[best]
    return kept


def unit_vectors(counts: csr_array, scales: Floats, slack: float = 0) -> csr_array:
    """As `Block.vector`, for many sites."""
    vectors = counts.astype(float)
    vectors.data = np.log1p(vectors.data) * scales[vectors.indices]
    vectors.eliminate_zeros()
    lengths = np.hypot(np.sqrt(vectors.power(2).sum(axis=1)), slack)
    vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
    return vectors
