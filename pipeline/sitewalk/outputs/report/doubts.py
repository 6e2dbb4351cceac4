"""The calls that sitewalk was least sure of, each with the command that overturns it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sitewalk.boundary.doubts import overturning
from sitewalk.boundary.scope import Rule, Scope, correction
from sitewalk.errors import InputError
from sitewalk.outputs.report.neighbours import Neighbour
from sitewalk.outputs.view import SiteView
from sitewalk.results import Site
from sitewalk.stages.commands import flags_for
from sitewalk.stages.conclude import describe
from sitewalk.web.urls import place

_SHOWN = 6


class Call(NamedTuple):
    subject: str
    """A prefix or a pattern."""
    verdict: str
    """`in`, `out`, or a kind of page."""
    confidence: float
    pages: int
    reason: str
    command: str


def calls_in(site: Site) -> list[Call]:
    """Its doubts about the boundary, then those about kinds."""
    return [
        *(
            Call(d.prefix, "in" if d.include else "out", d.confidence, d.pages, d.reason, d.command)
            for d in site.doubts
        ),
        *(
            Call(d.pattern, d.kind, d.confidence, d.pages, d.reason, d.command)
            for d in site.kind_doubts
        ),
    ]


def calls_of(view: SiteView, neighbours: Sequence[Neighbour]) -> list[Call]:
    """If the walk measured no doubts, its closest calls stand for them, the most linked first."""
    calls = calls_in(describe(view.store, view.site))
    if view.site.doubts is not None:
        return calls
    links = {neighbour.prefix: neighbour.links for neighbour in neighbours}
    rules = sorted(_judgements(view), key=lambda r: (r.confidence, -links.get(r.prefix, 0)))
    return [*islice(_closest(view, [r for r in rules if r.confidence < 1]), _SHOWN), *calls]


def _closest(view: SiteView, rules: Sequence[Rule]) -> Iterator[Call]:
    corrections = [rule for rule in view.scope.rules() if rule.is_correction]
    for rule in rules:
        try:
            opposite = correction(f"http://{rule.prefix}", include=not rule.include)
        except InputError:
            continue
        after = Scope([*corrections, opposite])
        if rule.include and after.rule_for(view.home) is opposite:
            continue  # The home page cannot be excluded.
        other_side = (page for page in view.fetched if page.in_site == rule.include)
        near = (page for page in other_side if opposite.prefix.removesuffix("/") in page.url)
        moves = sum(after.rule_for(page.url) is opposite for page in near)
        command = overturning(rule.prefix, rule.include, flags_for(view.store, view.site))
        yield Call(
            rule.prefix,
            "in" if rule.include else "out",
            rule.confidence,
            moves,
            rule.reason,
            command,
        )


def _judgements(view: SiteView) -> list[Rule]:
    if view.site.rules:
        return [rule for rule in view.scope.rules() if not rule.is_correction]
    return [
        Rule(prefix=place(d.url), include=d.in_site, reason=d.reason, confidence=d.confidence)
        for d in view.fetched
        if d.overruled is None
    ]
