"""Signals give evidence, and the evidence adds up to a judgement with a reason."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

Case = TypeVar("Case")
_THIN = 1.0
_UNREMARKABLE = 1.5
_DECISIVE = 4.0


class Evidence(NamedTuple):
    weight: float
    """Above zero it speaks for a separate site, below zero for one site."""
    clause: str
    """Completes "The section …"."""


class Judgement(NamedTuple):
    score: float
    evidence: tuple[Evidence, ...] = ()

    @property
    def is_separate(self) -> bool:
        return self.score > 0

    @property
    def is_thin(self) -> bool:
        return abs(self.score) < _THIN

    @property
    def confidence(self) -> float:
        """Grows with the margin. It orders decisions, and is not a measured probability."""
        return min(0.99, round(1 / (1 + math.exp(-abs(self.score))), 2))

    @property
    def looks_apart(self) -> bool:
        """Whether anything weighty speaks for a separate site, whatever outweighs it."""
        return sum(weight for weight, _ in self.evidence if weight > 0) >= 2

    @property
    def is_doubtful(self) -> bool:
        """Whether more pages might reverse it."""
        return (-_DECISIVE if self.looks_apart else -_UNREMARKABLE) < self.score < _DECISIVE

    def grounds(self) -> str:
        """The strongest evidence for the outcome and against it, to follow a section's name."""
        ranked = sorted(self.evidence, key=lambda evidence: -abs(evidence.weight))
        agreeing = [clause for weight, clause in ranked if (weight > 0) == self.is_separate]
        opposed = [clause for weight, clause in ranked if (weight > 0) != self.is_separate]
        text = _listed(agreeing[:3]) or "shows too little to change the default"
        if opposed:
            text += f", though it {opposed[0]}"
        return text + (" (the evidence is thin)" if self.is_thin else "")


def weigh(
    case: Case, signals: Iterable[Callable[[Case], Evidence | None]], start: float
) -> Judgement:
    """A signal that has nothing to say returns None."""
    evidence = tuple(found for signal in signals if (found := signal(case)))
    return Judgement(start + sum(weight for weight, _ in evidence), evidence)


def _listed(clauses: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))
