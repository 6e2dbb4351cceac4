"""Decisions that are worth a person's look: unsure ones, with many pages at stake."""

import shlex
from collections.abc import Iterable, Sequence

from msgspec import Struct

from sitewalk.boundary.scope import Rule, Scope


class Doubt(Struct, frozen=True, kw_only=True):
    """Stores keep this by field name: never rename one."""

    prefix: str
    include: bool
    """What the walk decided."""
    confidence: float
    pages: int
    """Those that would change sides. Outside the site, only the linked ones can be counted."""
    reason: str

    def command(self, *flags: str) -> str:
        """The command that overturns the decision. `flags` name the site and its store."""
        is_plain = not self.prefix.startswith(("-", "www."))
        typed = self.prefix if is_plain else f"http://{self.prefix}"
        return shlex.join(["sitewalk", "exclude" if self.include else "include", typed, *flags])


def unsettled(doubts: Iterable[Doubt] | None, corrections: Sequence[Rule]) -> list[Doubt]:
    """A correction that covers a doubt settles it, whether it agrees or not."""
    scope = Scope(corrections)
    return [doubt for doubt in doubts or () if scope.rule_for(f"http://{doubt.prefix}") is None]
