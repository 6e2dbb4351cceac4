"""What an audit finds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["error", "warning", "notice"]

CHAIN = "redirect-chain"
ORPHAN = "orphan"
LOST = "lost-address"
UNCHECKED = "could-not-check"
_MANY = 10


@dataclass(frozen=True, kw_only=True)
class Problem:
    problem: str
    """`broken-link`, `-file`, `-image`, `-stylesheet`, `-script`, `-font`, `-media` or `-fragment`;
    `lost-address`, `redirect-chain`, `orphan` or `could-not-check`."""
    severity: Severity
    """`error` for what is broken, `notice` for what could not be checked, else `warning`."""
    url: str
    """Where the link points, before any redirect."""
    found_on: list[str]
    """Every page that holds it, content first."""
    detail: str
    """What happened. For a lost address, the URL at which its text now lives."""
    text: str = ""
    """What the link says, or the image's `alt`. Several are joined by ` | `."""
    in_template: bool = False
    redirects: list[str] = field(default_factory=list)
    """Where each redirect leads, in turn."""


class Problems(list[Problem]):
    """What a check found."""

    is_conclusive = True
    """False if much of the site was not crawled, or its server did not answer."""
    known = 0
    """How many were left out because `since` has them."""
    ignored = 0


@dataclass(frozen=True)
class Audit:
    problems: list[Problem]
    """Those that need action first."""
    notes: list[str]
    """What was not looked at, and how to have it checked."""
    failure: str | None = None
    """Why the check could not do its job."""

    def count(self, severity: Severity) -> int:
        return sum(problem.severity == severity for problem in self.problems)


def severity_of(problem: str) -> Severity:
    return (
        "notice" if problem == UNCHECKED else "warning" if problem in (CHAIN, ORPHAN) else "error"
    )


def grouped(problems: Sequence[Problem]) -> list[list[Problem]]:
    """For a reader, those with one cause: a refusal, or a button that fails on every page."""
    groups: dict[tuple[str, ...], list[Problem]] = defaultdict(list)
    for each in problems:
        groups[each.problem, each.detail, "" if each.severity == "notice" else each.text].append(
            each
        )
    places = {id(problem): place for place, problem in enumerate(problems)}
    arranged: list[list[Problem]] = []
    for group in groups.values():
        is_one = group[0].severity == "notice" or (len(group) >= _MANY and group[0].in_template)
        arranged += [group] if is_one else [[problem] for problem in group]
    return sorted(arranged, key=lambda group: places[id(group[0])])
