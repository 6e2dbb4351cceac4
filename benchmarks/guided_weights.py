"""Fits the guided walk's weights, and writes them into the package.

    python -m benchmarks.guided_weights DATA...

Each DATA is a folder of webs (see benchmarks/webs.py). Each task is crawled by a walk that knows
the truth, so the examples do not depend on any earlier weights. More come from made webs.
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
from scipy.sparse import csr_array
from scipy.special import expit, huber

from benchmarks.made_sites import sites_to_mount
from benchmarks.made_webs import MadeWeb, made_webs
from benchmarks.truth import Truth
from benchmarks.webs import Web, webs_in
from sitewalk.boundary.guided.evidence import (
    DISCOUNT,
    WEIGHTS_FILE,
    Evidence,
    Judgement,
    gather,
    shares,
)
from sitewalk.boundary.guided.judge import UNREAD, Judge, nesting_evidence
from sitewalk.boundary.guided.nesting import Nesting
from sitewalk.boundary.guided.signals import bridges

ROUNDS = 6
WORTH_OF_A_REAL_EXAMPLE = 4
PRIOR = 1.0
"""What a weight is drawn towards, on its own side. Signals that overlap then share the credit."""
PENALTY, PENALTY_IF_IT_EXPLAINS, BEND = 0.7, 0.05, 1.0
"""The penalty grows as the square of the distance from the prior up to BEND, and then evenly."""
PARTS_OF_A_REAL_WEB, PARTS_OF_A_MADE_WEB = 40, 3
"""What a web's parts of one kind weigh in all, so that thousands cannot outvote the rest."""

_RARE = {"version", "version_name", "in_a_version", "translation", "module", "photos", "sequence"}
_RARE |= {"no_front_page", "in_an_account", "entrance", "lone_page", "follows_a_part"}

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


def taught(web: Web) -> tuple[list[tuple[Case, bool]], set[tuple[object, bool]]]:
    """The cases that the web's tasks meet, and the neighbours that they leave out unread."""
    truth = Truth(web)
    teacher, unread = Teacher(truth), set()
    for task in web.tasks:
        for rule in web.walk(task.seed, teacher).site.rules:
            is_beyond = truth.beyond(task, rule.prefix)
            if rule.reason.endswith("only links to") and is_beyond is not None:
                unread.add(((task.pages, rule.prefix), is_beyond))
    return teacher.cases, unread


def examples_of(web: Web) -> Iterator[Example]:
    """A section counts once, as its largest sample shows it. Some are also judged unread."""
    cases, unread = taught(web)
    shown = defaultdict(set, {key: {(UNREAD,)} for key in unread})
    last: dict[tuple[object, bool], Case] = {}
    largest: dict[tuple[object, bool], Nesting] = {}
    for case, is_separate in cases:
        key = subject_of(case), is_separate
        if isinstance(case, bridges.Pair) or case.holds_seed:
            last[key] = case
        elif case.inner:
            largest[key] = max(case, largest.get(key, case), key=lambda each: len(each.inner))
        elif case.is_account or case.is_among_sites:
            shown[key].add(_view(case))
    for key, case in [*last.items(), *largest.items()]:
        shown[key].add(_view(case))
    most = PARTS_OF_A_MADE_WEB if isinstance(web, MadeWeb) else PARTS_OF_A_REAL_WEB
    worth = 1 if isinstance(web, MadeWeb) else WORTH_OF_A_REAL_EXAMPLE
    kinds = {key: _kind(views) for key, views in shown.items() if not key[1]}
    counts = Counter(kinds.values())
    for key, views in shown.items():
        weight = worth * (min(1, most / counts[kinds[key]]) if key in kinds else 1)
        yield from (Example(view, key[1], weight / len(views), web.sources) for view in views)


def _view(case: Case) -> tuple[Evidence, ...]:
    return tuple(
        Evidence(piece.name, piece.side, explains=piece.explains) for piece in evidence_of(case)
    )


def _kind(views: Iterable[tuple[Evidence, ...]]) -> tuple[bool, frozenset[str]]:
    """Parts are thinned out by kind, so that the rare ones that look like sites still count."""
    looks_apart = any(sum(piece.side > 0 for piece in view) >= 2 for view in views)
    names = {piece.name for view in views for piece in view}
    return looks_apart, frozenset(names & _RARE)


def training_examples(webs: Sequence[Web]) -> list[Example]:
    made = made_webs(sites_to_mount(webs), ROUNDS, "training")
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
    whole, explained = np.zeros((2, len(ordered), len(pieces)))
    for row, (evidence, is_separate) in enumerate(ordered):
        for piece, share in zip(evidence, shares(evidence, 0), strict=True):
            (whole if share else explained)[row, columns[piece]] = 1 if is_separate else -1
    whole, explained = csr_array(whole), csr_array(explained)
    counts = np.array([rows[key] for key in ordered])
    prior = PRIOR * np.array([piece.side for piece in pieces])
    penalty = np.array([PENALTY_IF_IT_EXPLAINS if piece.explains else PENALTY for piece in pieces])

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        weights, discount = parameters[:-1], parameters[-1]
        margins = whole @ weights + discount * (explained @ weights)
        value = counts @ np.logaddexp(0, -margins) + penalty @ huber(BEND, weights - prior)
        errors = counts * expit(-margins)
        slope = penalty * (weights - prior).clip(-BEND, BEND)
        slope -= errors @ whole + discount * errors @ explained
        return float(value), np.append(slope, -errors @ (explained @ weights))

    bounds = [(0, None) if piece.side > 0 else (None, 0) for piece in pieces] + [(0, 1)]
    start = np.append(prior, 1)
    best = minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B").x
    names = [*(piece.name for piece in pieces), DISCOUNT]
    return {name: round(float(weight), 2) + 0.0 for name, weight in zip(names, best, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    webs = [web for folder in parser.parse_args().data for web in webs_in(folder)]
    weights = fit(training_examples(webs))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {len(weights)} weights to {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
