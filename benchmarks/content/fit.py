"""Fits the weights of the kinds: python -m benchmarks.content.fit FOLDER...

It rewrites content/kinds/weights.json. The crawls that it learns from depend on the weights, so run
it twice after a change to the signals.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from msgspec import json
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.content.captures import captured_sites
from benchmarks.content.made import made_sites
from sitewalk.content.kinds import weighing
from sitewalk.content.kinds.exact import exact_kinds
from sitewalk.content.kinds.signals import OF_THE_PAGE
from sitewalk.content.kinds.weighing import SCOPES, SIGNALS, Evidence, Weights

# The weights are drawn to these values, and keep at least half of them. The data alone would drop a
# signal that these applications happen not to need.
RANKING = np.repeat([0, 1.2], [1, len(OF_THE_PAGE)])
WEIGHING = np.append(0, np.outer([0.7, 0.2, 0.05], [signal.prior for signal in SIGNALS]))
PULL = 0.05
MADE_SITES_WEIGH = 6
"""Together, as much as so many applications."""


class Example:
    """One crawl of a site. Each family weighs the same, and in it a large pattern little more."""

    def __init__(self, site, model):
        self.family, self.evidence = site.family, Evidence(model, model.pages.values())
        labels = site.labels([case.page.url for case in self.evidence.cases])
        self.is_content = np.array([bool(label) for label in labels])
        groups = 2 * self.evidence.patterns + self.is_content
        shares = (
            np.array([label is not None for label in labels]) / np.bincount(groups)[groups] ** 0.3
        )
        for side in (self.is_content, ~self.is_content):
            shares[side] /= max(shares[side].sum(), 5)
        self.shares = shares
        self.pairs, self.pair_shares = self._pairs()

    def _pairs(self):
        """For each page that repeats a page of content, how their signals differ."""
        evidence = self.evidence
        found = evidence.passages.borrowing(1 - self.is_content, evidence.ranks, ~self.is_content)
        is_pair = (found.source >= 0) & self.is_content[found.source] & ~self.is_content
        rows = evidence.for_ranking()
        shares = self.shares * found.from_source / (evidence.passages.overlap.size + 1)
        return (rows[found.source] - rows)[is_pair], shares[is_pair]


def examples_of(sites):
    """Each site as a default crawl leaves it, and with every URL fetched."""
    crawls = ({}, {"every_url": True})
    real = [Example(site, site.model(**options)) for site in sites for options in crawls]
    return [*real, *(Example(site, site.model(every_url=True)) for site in made_sites())]


def fit(examples):
    sizes = Counter(example.family for example in examples)
    sizes["made"] /= MADE_SITES_WEIGH
    shares = np.concatenate([example.shares / sizes[example.family] for example in examples])
    is_content = np.concatenate([example.is_content for example in examples])

    pairs = np.vstack([example.pairs for example in examples])
    pair_shares = np.concatenate([e.pair_shares / sizes[e.family] for e in examples])
    alone = np.vstack([example.evidence.for_ranking() for example in examples])
    both = np.vstack([alone, pairs]), np.concatenate([is_content, np.ones(len(pairs))])
    has_bias = np.arange(len(both[0])) < len(alone)
    _, *ranking = _regress(*both, np.concatenate([shares, 3 * pair_shares]), has_bias, RANKING)
    first = _named(OF_THE_PAGE, ranking)
    rows = np.vstack([np.hstack(example.evidence.in_scopes(first)) for example in examples])
    is_weighed = [not signal.only_ranks for signal in SIGNALS] * len(SCOPES)
    is_open = np.concatenate([_left_open(example.evidence) for example in examples])
    bias, *weights = _regress(rows * is_weighed, is_content, shares * is_open)
    scopes = zip(SCOPES, np.split(np.array(weights) * is_weighed, len(SCOPES)), strict=True)
    return Weights(first, bias=round(float(bias), 3), **{s: _named(SIGNALS, w) for s, w in scopes})


def _left_open(evidence):
    exact = exact_kinds(evidence.cases)
    return [case.page.url not in exact for case in evidence.cases]


def _regress(rows, is_content, shares, has_bias=True, prior=WEIGHING):
    """Logistic regression with no negative weight, which scikit-learn does not offer."""
    rows = np.column_stack([np.ones(len(rows)) * has_bias, rows])
    is_weight = np.arange(rows.shape[1]) > 0

    def loss(weights):
        odds, penalised = rows @ weights, (weights - prior) * is_weight
        value = shares @ (np.logaddexp(0, odds) - is_content * odds)
        slope = rows.T @ (shares * (expit(odds) - is_content))
        return value + PULL * penalised @ penalised, slope + 2 * PULL * penalised

    bounds = [(None, None), *((centre / 2, None) for centre in prior[1:])]
    return minimize(loss, np.zeros(rows.shape[1]), jac=True, bounds=bounds).x


def _named(signals, weights):
    pairs = zip(signals, np.round(weights, 3).tolist(), strict=True)
    return {signal.name: weight for signal, weight in pairs if weight}


def main():
    weights = fit(examples_of(list(captured_sites(sys.argv[1:]))))
    path = Path(weighing.__file__).with_name("weights.json")
    path.write_bytes(json.format(json.encode(weights)) + b"\n")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
