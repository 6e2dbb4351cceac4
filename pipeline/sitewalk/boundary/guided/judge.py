"""Puts sections to the signals."""

from dataclasses import replace

from sitewalk.boundary.guided.evidence import (
    Evidence,
    Judgement,
    Weights,
    chance,
    fitted_weights,
    gather,
    weigh,
)
from sitewalk.boundary.guided.fingerprint import Fingerprint
from sitewalk.boundary.guided.nesting import Nesting
from sitewalk.boundary.guided.sample import Sample
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.signals import bridges, conventions, pages, paths
from sitewalk.boundary.guided.words import is_in_a_division

UNREAD = Evidence("unread", 1, explains=True)
"""Stands for whatever is left out without a look."""


class Judge:
    """Weighs the signals' evidence with the fitted weights."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._weights = fitted_weights() if weights is None else weights

    @property
    def unread_confidence(self) -> float:
        return chance(self._weights.get(UNREAD.name, 0))

    def nested(self, case: Nesting) -> Judgement:
        """Is a section a site of its own, or part of the site around it?"""
        return weigh(nesting_evidence(case), self._weights)

    def beside(self, pair: bridges.Pair) -> Judgement:
        """Are two sections that do not hold one another's pages separate sites, or one?"""
        return weigh(gather(pair, bridges.SIGNALS), self._weights)


def nesting_evidence(case: Nesting) -> list[Evidence]:
    shown = (*paths.SIGNALS, *pages.SIGNALS) if case.inner else ()
    return gather(case, (*conventions.SIGNALS, *shown))


def nesting_of(section: Section, around: Section, companion: Section | None = None) -> Nesting:
    outer = around.sample
    if any(section.sample.holds(page.spot) for page in outer.pages if page is not outer.front):
        others = [page for page in outer.pages if not section.holds(page.url)]
        outer = Sample(around.prefix, around.front, others)
    between = section.lineage()[around.depth + 1 : -1]
    parent = section.parent or section
    case = Nesting(
        inner=section.sample,
        outer=outer,
        holds_seed=section.holds_seed,
        is_within_personal=around.is_personal,
        is_within_project=around.depth > 0 or any(map(_is_built_apart, between)),
        siblings_that_are_sites=parent.children_that_are_sites,
        siblings_that_are_parts=parent.children_that_are_parts,
        surest_sibling=parent.surest_child,
        companion=(companion.prefix, companion.judgement)
        if companion and companion.judgement
        else None,
    )
    if section.front and len(case.inner) > 1:
        # A front page that is plainly the site's yields only to a template used right below it.
        front = replace(case, inner=Sample(section.prefix, section.front, ()))
        if front.parts_of_template >= 2:
            near = [page for page in case.inner.pages[1:] if _speaks_for(section, page)]
            if len(near) < 2:
                return front
            return replace(case, inner=Sample(section.prefix, section.front, near))
    return case


def _is_built_apart(section: Section) -> bool:
    front = section.front
    return front is not None and any(map(section.sample.holds, front.local_stylesheets))


def _speaks_for(section: Section, page: Fingerprint) -> bool:
    is_near = page.anchored_at == section.depth or page.spot.count("/") == section.depth + 1
    has_template = bool(page.stylesheets or page.menu) or len(page.names) > 1
    if section.parameter or (section.front and section.front.stylesheets == page.stylesheets):
        return has_template and (is_near or bool(section.parameter))
    return is_near and has_template and not is_in_a_division(page.spot, section.prefix)
