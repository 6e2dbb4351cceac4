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
        return overturning(self.prefix, self.include, flags)


def overturning(prefix: str, include: bool, flags: Iterable[str]) -> str:
    """The command that overturns a decision. `flags` name the site and its store."""
    typed = f"http://{prefix}" if prefix.startswith(("-", "www.")) else prefix
    return shlex.join(["sitewalk", "exclude" if include else "include", typed, *flags])


def unsettled(doubts: Iterable[Doubt] | None, corrections: Sequence[Rule]) -> list[Doubt]:
    """A correction that covers a doubt settles it, whether it agrees or not."""
    scope = Scope(corrections)
    return [doubt for doubt in doubts or () if scope.rule_for(f"http://{doubt.prefix}") is None]
