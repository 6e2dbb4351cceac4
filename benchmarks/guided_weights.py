"""Fits the guided walk's weights, and writes them into the package.

    python -m benchmarks.guided_weights DATA

DATA is a folder of webs (see benchmarks/webs.py). Each task is crawled by a walk that knows the
truth, so the examples do not depend on any earlier weights. More come from made webs.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.made_sites import real_sites
from benchmarks.made_webs import MadeWeb, made_webs
from benchmarks.truth import Truth
from benchmarks.webs import Web, web_folders
from sitewalk.boundary.guided.evidence import WEIGHTS_FILE, Evidence, Judgement, counted, gather
from sitewalk.boundary.guided.judge import UNSAMPLED, Judge, nesting_evidence
from sitewalk.boundary.guided.nesting import Nesting
from sitewalk.boundary.guided.signals import bridges

ROUNDS = 6
WORTH_OF_A_REAL_EXAMPLE = 3
PENALTY = 0.2
"""Of the squared weights. Conclusive evidence stands alone, and needs far less."""
PARTS_OF_A_REAL_WEB, PARTS_OF_A_MADE_WEB = 40, 3
"""What a web's parts of one kind weigh in all, so that thousands cannot outvote the rest."""

Case = Nesting | bridges.Pair


class Example(NamedTuple):
    evidence: tuple[Evidence, ...]
    is_separate: bool
    weight: float
    sources: frozenset[str]


@dataclass(frozen=True, slots=True)
class _Open(Judgement):
    @property
    def is_doubtful(self) -> bool:
        return True


class Teacher(Judge):
    """Gives the true answer but always asks for more pages, and keeps each case that it sees."""

    def __init__(self, truth: Truth) -> None:
        super().__init__({})
        self.cases: list[tuple[Case, bool]] = []
        self._truth = truth

    def nested(self, case: Nesting) -> Judgement:
        is_separate = self._truth.nested(case)
        if is_separate is None:
            return Judgement(9 if case.is_account or case.listed_in or case.inner.front else -9)
        self.cases.append((case, is_separate))
        signs = tuple((1.0, piece.clause) for piece in nesting_evidence(case) if piece.side > 0)
        return _Open(2.5 if is_separate else -2.5, signs)

    def beside(self, pair: bridges.Pair) -> Judgement:
        is_separate = self._truth.beside(pair)
        if is_separate is not None:
            self.cases.append((pair, is_separate))
        return _Open(-2.5 if is_separate is False else 2.5)


def subject_of(case: Case) -> tuple[str, str]:
    if isinstance(case, Nesting):
        return case.outer.prefix, case.inner.prefix
    return case.ours.prefix, f"beside {case.theirs.prefix}"


def evidence_of(case: Case) -> list[Evidence]:
    return nesting_evidence(case) if isinstance(case, Nesting) else gather(case, bridges.SIGNALS)


def examples_of(web: Web) -> Iterator[Example]:
    """A section counts once, shared among the different things that its pages showed in turn."""
    truth = Truth(web)
    teacher = Teacher(truth)
    shown: dict[tuple[object, bool], set[tuple[Evidence, ...]]] = defaultdict(set)
    for task in web.tasks:
        for rule in web.walk(task.seed, teacher).site.rules:
            is_beyond = truth.beyond(task, rule.prefix)
            if rule.reason.endswith("not sampled") and is_beyond is not None:
                shown[(task.pages, rule.prefix), is_beyond].add((UNSAMPLED,))
    last: dict[tuple[object, bool], tuple[Evidence, ...]] = {}
    for case, is_separate in teacher.cases:
        view = tuple(piece._replace(clause="") for piece in counted(evidence_of(case)))
        # Where the walk always takes a sample, it never acts on a first look.
        if isinstance(case, bridges.Pair) or case.holds_seed:
            last[subject_of(case), is_separate] = view
        elif case.inner or view[0].name != "unseen":
            shown[subject_of(case), is_separate].add(view)
    for key, view in last.items():
        shown[key].add(view)
    most = PARTS_OF_A_MADE_WEB if isinstance(web, MadeWeb) else PARTS_OF_A_REAL_WEB
    worth = 1 if isinstance(web, MadeWeb) else WORTH_OF_A_REAL_EXAMPLE
    kinds = {key: _kind(views) for key, views in shown.items() if not key[1]}
    counts = Counter(kinds.values())
    for key, views in shown.items():
        weight = worth * (min(1, most / counts[kinds[key]]) if key in kinds else 1)
        yield from (Example(view, key[1], weight / len(views), web.sources) for view in views)


def _kind(views: Iterable[tuple[Evidence, ...]]) -> tuple[bool, frozenset[str]]:
    """Parts are thinned out by kind, so that the rare ones that look like sites still count."""
    looks_apart = any(sum(piece.side > 0 for piece in view) >= 2 for view in views)
    alone = {view[0].name for view in views if view[0].is_conclusive}
    return looks_apart, frozenset(alone)


def training_examples(webs: Sequence[Web]) -> list[Example]:
    made = made_webs([site for web in webs for site in real_sites(web)], ROUNDS, "training")
    return [example for each in (webs, made) for web in each for example in examples_of(web)]


def fit(examples: Iterable[Example], left_out: Collection[str] = ()) -> dict[str, float]:
    """A logistic regression in which no evidence can count against its own side."""
    rows: dict[tuple[tuple[Evidence, ...], bool], float] = defaultdict(float)
    for example in examples:
        if example.sources.isdisjoint(left_out):
            rows[example.evidence, example.is_separate] += example.weight
    ordered = sorted(rows)
    pieces = sorted({piece for evidence, _ in ordered for piece in evidence})
    columns = {piece: column for column, piece in enumerate(pieces)}
    signed = np.zeros((len(ordered), len(pieces)))
    for row, (evidence, is_separate) in enumerate(ordered):
        signed[row, [columns[piece] for piece in evidence]] = 1 if is_separate else -1
    counts = np.array([rows[key] for key in ordered])
    penalty = np.array([PENALTY / (20 if piece.is_conclusive else 1) for piece in pieces])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signed @ weights
        value = counts @ np.logaddexp(0, -margins) + penalty @ weights**2 / 2
        return float(value), penalty * weights - signed.T @ (counts * expit(-margins))

    bounds = [{1: (0, None), -1: (None, 0), 0: (None, None)}[piece.side] for piece in pieces]
    best = minimize(loss, np.zeros(len(pieces)), jac=True, bounds=bounds, method="L-BFGS-B").x
    return {piece.name: round(float(w), 2) + 0.0 for piece, w in zip(pieces, best, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    weights = fit(training_examples(list(map(Web, web_folders(parser.parse_args().data)))))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {len(weights)} weights to {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
