"""The decisions that the walk was least sure of, each with the command that overturns it."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from sitewalk.boundary.doubts import overturning, unsettled
from sitewalk.boundary.scope import Rule, Scope, correction
from sitewalk.errors import InputError
from sitewalk.outputs.report.neighbours import Neighbour
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import place

_SHOWN = 6


class Doubt(NamedTuple):
    rule: Rule
    command: str
    moves: int
    """How many fetched pages the command would put on the other side."""


def doubts_of(view: SiteView, neighbours: Sequence[Neighbour], flags: Sequence[str]) -> list[Doubt]:
    """The walk's own doubts. If it measured none, its closest calls, the most linked first.

    `flags` name the site and its store.
    """
    if view.site.doubts is not None:
        return list(_doubts(view, _measured(view), flags))
    links = {neighbour.prefix: neighbour.links for neighbour in neighbours}
    rules = sorted(_judgements(view), key=lambda r: (r.confidence, -links.get(r.prefix, 0)))
    return list(islice(_doubts(view, rules, flags), _SHOWN))


def _doubts(view: SiteView, rules: Sequence[Rule], flags: Sequence[str]) -> Iterator[Doubt]:
    corrections = [rule for rule in view.scope.rules() if rule.is_correction]
    for rule in takewhile(lambda rule: rule.confidence < 1, rules):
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
        yield Doubt(rule, overturning(rule.prefix, rule.include, flags), moves)


def _measured(view: SiteView) -> list[Rule]:
    return [
        Rule(prefix=d.prefix, include=d.include, reason=d.reason, confidence=d.confidence)
        for d in unsettled(view.site.doubts, [r for r in view.scope.rules() if r.is_correction])
    ]


def _judgements(view: SiteView) -> list[Rule]:
    if view.site.rules:
        return [rule for rule in view.scope.rules() if not rule.is_correction]
    return [
        Rule(prefix=place(d.url), include=d.in_site, reason=d.reason, confidence=d.confidence)
        for d in view.fetched
        if d.overruled is None
    ]
