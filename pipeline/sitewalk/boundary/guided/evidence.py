"""Signals give evidence, and its fitted weights add up to a judgement with a reason."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

Case = TypeVar("Case")
Weights = Mapping[str, float]
"""Log-odds of a separate site, by the name of the evidence."""

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_THIN = 1.0
_UNREMARKABLE = 2.0
_DECISIVE = 3.5
_LOOKS_APART = 2.0


class Evidence(NamedTuple):
    name: str
    side: int
    """1 speaks for a separate site, and -1 for one site. With 0, the fit chooses."""
    clause: str = ""
    """Completes "The section …"."""
    is_conclusive: bool = False
    """It is weighed alone, because it explains whatever else the pages show."""


def apart(name: str, clause: str, *, is_conclusive: bool = False) -> Evidence:
    return Evidence(name, 1, clause, is_conclusive)


def together(name: str, clause: str, *, is_conclusive: bool = False) -> Evidence:
    return Evidence(name, -1, clause, is_conclusive)


def gather(case: Case, signals: Iterable[Callable[[Case], Evidence | None]]) -> list[Evidence]:
    """A signal that has nothing to say returns None."""
    return [found for signal in signals if (found := signal(case))]


def counted(evidence: list[Evidence]) -> list[Evidence]:
    """The first conclusive piece, or else all of it."""
    return next(([piece] for piece in evidence if piece.is_conclusive), evidence)


def chance(log_odds: float) -> float:
    return min(0.99, round(1 / (1 + math.exp(-log_odds)), 2))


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
    settled_by: str = ""
    """The name of the conclusive evidence, if there is any."""

    @property
    def is_separate(self) -> bool:
        return self.score > 0

    @property
    def is_thin(self) -> bool:
        return abs(self.score) < _THIN

    @property
    def confidence(self) -> float:
        """The chance that it is right."""
        return chance(abs(self.score))

    @property
    def looks_apart(self) -> bool:
        """Whether anything weighty speaks for a separate site, whatever outweighs it."""
        return sum(weight for weight, _ in self.clauses if weight > 0) >= _LOOKS_APART

    @property
    def is_doubtful(self) -> bool:
        """Whether more pages might reverse it."""
        low = -_DECISIVE if self.looks_apart else -_UNREMARKABLE
        return not self.settled_by and low < self.score < _DECISIVE

    def grounds(self) -> str:
        """The strongest evidence for the outcome and against it, to follow a section's name."""
        agreeing = [clause for weight, clause in self.clauses if (weight > 0) == self.is_separate]
        opposed = [clause for weight, clause in self.clauses if (weight > 0) != self.is_separate]
        text = _listed(agreeing[:3]) or "shows too little to change the default"
        if opposed:
            text += f", though it {opposed[0]}"
        return text + (" (the evidence is thin)" if self.is_thin else "")


def weigh(evidence: list[Evidence], weights: Weights) -> Judgement:
    deciding = counted(evidence)
    score = sum(weights.get(piece.name, 0) for piece in deciding)
    first = deciding[0] if deciding[0].is_conclusive else None
    spoken = [p for p in evidence if p.clause and weights.get(p.name) and not p.is_conclusive]
    clauses = sorted(((weights[p.name], p.clause) for p in spoken), key=lambda c: -abs(c[0]))
    if first:
        return Judgement(score, ((score, first.clause), *clauses), first.name)
    return Judgement(score, tuple(clauses))


def _listed(clauses: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))
