"""Signals give evidence, and its fitted weights add up to a judgement with a reason."""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

Case = TypeVar("Case")
Weights = Mapping[str, float]
"""Log-odds of a separate site, by the name of the evidence."""

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
DISCOUNT = "discount"
"""The name, among the weights, of the share that evidence keeps once it is explained."""
CARVE_ABOVE = math.log(2)
"""A page that is wrongly left out costs a user twice as much as one that is wrongly kept."""
_SUREST = 0.99
_THIN = 1.0
_UNREMARKABLE = 2.0
_DECISIVE = 3.5
_LOOKS_APART = 2.0


class Evidence(NamedTuple):
    name: str
    side: int
    """1 speaks for a separate site, and -1 for one site."""
    clause: str = ""
    """Completes "The section …"."""
    rests_on: float = _SUREST
    """The confidence of the earlier judgement that it repeats, if it repeats one."""
    explains: bool = False
    """It accounts for how the pages look, so the other evidence counts for less beside it."""


def apart(name: str, clause: str, rests_on: float = _SUREST) -> Evidence:
    return Evidence(name, 1, clause, rests_on)


def together(name: str, clause: str, rests_on: float = _SUREST) -> Evidence:
    return Evidence(name, -1, clause, rests_on)


def explaining(evidence: Evidence) -> Evidence:
    return evidence._replace(explains=True)


def shares(evidence: Sequence[Evidence], discount: float) -> list[float]:
    """How much of its weight each piece keeps."""
    is_explained = any(piece.explains for piece in evidence)
    return [discount if is_explained and not piece.explains else 1 for piece in evidence]


def gather(case: Case, signals: Iterable[Callable[[Case], Evidence | None]]) -> list[Evidence]:
    """A signal that has nothing to say returns None."""
    return [found for signal in signals if (found := signal(case))]


def chance(log_odds: float) -> float:
    return min(_SUREST, round(1 / (1 + math.exp(-log_odds)), 2))


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


@dataclass(frozen=True, slots=True)
class Judgement:
    score: float
    """The log-odds of a separate site."""
    clauses: tuple[tuple[float, str], ...] = ()
    """Each with its weight."""
    ceiling: float = _SUREST
    """It is no surer than the judgements that it rests on."""
    is_explained: bool = False

    @property
    def is_separate(self) -> bool:
        return self.score > CARVE_ABOVE

    @property
    def is_thin(self) -> bool:
        return abs(self.score - CARVE_ABOVE) < _THIN

    @property
    def confidence(self) -> float:
        """The chance that it is right. For a close call that keeps pages in, it is under half."""
        return min(self.ceiling, chance(self.score if self.is_separate else -self.score))

    @property
    def looks_apart(self) -> bool:
        """Whether anything weighty speaks for a separate site, whatever outweighs it."""
        return sum(weight for weight, _ in self.clauses if weight > 0) >= _LOOKS_APART

    @property
    def is_doubtful(self) -> bool:
        """Whether more pages might reverse it."""
        low = -_DECISIVE if self.looks_apart else -_UNREMARKABLE
        return low < self.score < CARVE_ABOVE + _UNREMARKABLE

    def grounds(self) -> str:
        """The strongest evidence for the outcome and against it, to follow a section's name."""
        agreeing = [clause for weight, clause in self.clauses if (weight > 0) == self.is_separate]
        opposed = [clause for weight, clause in self.clauses if (weight > 0) != self.is_separate]
        text = _listed(agreeing[:3]) or "shows too little of a site of its own"
        if opposed:
            text += f", though it {opposed[0]}"
        return text + (" (a close call)" if self.is_thin else "")


def weigh(evidence: list[Evidence], weights: Weights) -> Judgement:
    kept = zip(evidence, shares(evidence, weights.get(DISCOUNT, 1)), strict=True)
    weighed = [(weights.get(piece.name, 0) * share, piece) for piece, share in kept]
    weighed.sort(key=lambda each: -abs(each[0]))
    score = sum(weight for weight, _ in weighed)
    is_separate = score > CARVE_ABOVE
    # Without the evidence that repeats another judgement, the rest may still be sure enough.
    alone = sum(weights.get(piece.name, 0) for piece in evidence if piece.rests_on == _SUREST)
    borrowed = (piece.rests_on for piece in evidence if (piece.side > 0) == is_separate)
    ceiling = max(min(borrowed, default=_SUREST), chance(alone if is_separate else -alone))
    clauses = tuple((weight, piece.clause) for weight, piece in weighed if weight and piece.clause)
    return Judgement(score, clauses, ceiling, any(piece.explains for piece in evidence))


def _listed(clauses: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))
