"""What is decided about one page."""

from typing import NamedTuple

import numpy as np

from sitewalk.options import Kind

SURE = 0.99
# What the weights claim, and how often such calls were right on applications left out of the fit.
# `benchmarks.content` prints the check.
_CLAIMED = (0.35, 0.55, 0.65, 0.75, 0.85, 0.97, SURE, 1)
_MEASURED = (0.15, 0.2, 0.44, 0.77, 0.85, 0.95, 0.97, 1)


class Judgement(NamedTuple):
    kind: Kind
    reason: str
    chance: float = 1 - SURE
    """That it is content."""
    copy_of: str | None = None
    otherwise: Kind = "content"
    """Its next likeliest kind."""
    has_news: bool = True
    """It has some text, picture or title that no likelier page has."""
    notice: str = ""
    """What it shows in place of its text, as other pages do."""

    @property
    def confidence(self) -> float:
        claimed = self.chance if self.kind == "content" else 1 - self.chance
        return round(float(np.interp(claimed, _CLAIMED, _MEASURED)), 2)

    def corrected(self, kind: Kind, reason: str) -> "Judgement":
        copy_of = self.copy_of if kind == "copy" else None
        return Judgement(kind, reason, float(kind == "content"), copy_of)
