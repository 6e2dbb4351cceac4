"""What is decided about one page."""

from typing import NamedTuple

from sitewalk.options import Kind

SURE = 0.99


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
        return round(self.chance if self.kind == "content" else 1 - self.chance, 2)

    def corrected(self, kind: Kind, reason: str) -> "Judgement":
        copy_of = self.copy_of if kind == "copy" else None
        return Judgement(kind, reason, float(kind == "content"), copy_of)
