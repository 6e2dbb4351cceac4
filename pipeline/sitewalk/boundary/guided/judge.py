"""Puts sections to the signals."""

from collections.abc import Collection
from dataclasses import replace

from sitewalk.boundary.guided.evidence import Judgement, weigh
from sitewalk.boundary.guided.look import Look
from sitewalk.boundary.guided.nesting import PART_UNTIL_SHOWN, Nesting
from sitewalk.boundary.guided.sample import Sample
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.signals import bridges, pages, paths
from sitewalk.boundary.guided.words import is_in_a_division

SIGNAL_NAMES = tuple(s.__name__ for s in (*pages.SIGNALS, *paths.SIGNALS, *bridges.SIGNALS))


class Judge:
    def __init__(self, muted: Collection[str] = ()) -> None:
        self._by_url = [s for s in paths.SIGNALS if s.__name__ not in muted]
        self._nesting = [s for s in pages.SIGNALS if s.__name__ not in muted] + self._by_url
        self._bridges = [s for s in bridges.SIGNALS if s.__name__ not in muted]

    def nested(self, section: Section, around: Section) -> Judgement:
        """Is `section` a site of its own, or part of the site `around` it?"""
        case = _case(section, around)
        section.is_personal = case.is_account or case.listed_in is not None
        judgement = weigh(case, self._nesting if case.inner else self._by_url, PART_UNTIL_SHOWN)
        if judgement.is_separate and section.front and len(case.inner) > 1:
            # A front page that is plainly the site's yields only to a template used right below it.
            front = replace(case, inner=Sample(section.prefix, section.front, ()))
            if bool(front.shared_name) + front.shares_stylesheets + front.repeats_menu >= 2:
                near = [page for page in case.inner.pages[1:] if _speaks_for(section, page)]
                case = replace(case, inner=Sample(section.prefix, section.front, near))
                return weigh(case if len(near) > 1 else front, self._nesting, PART_UNTIL_SHOWN)
        return judgement

    def beside(self, ours: Sample, theirs: Sample) -> Judgement:
        """Are two sections that do not hold one another's pages separate sites, or one?"""
        return weigh(bridges.Pair(ours, theirs), self._bridges, bridges.SEPARATE_UNTIL_SHOWN)


def _case(section: Section, around: Section) -> Nesting:
    outer = around.sample
    if any(section.sample.holds(page.spot) for page in outer.pages if page is not outer.front):
        others = [page for page in outer.pages if not section.holds(page.url)]
        outer = Sample(around.prefix, around.front, others)
    between = section.lineage()[around.depth + 1 : -1]
    parent = section.parent or section
    return Nesting(
        inner=section.sample,
        outer=outer,
        is_within_personal=around.is_personal,
        is_within_project=around.depth > 0 or any(map(_is_built_apart, between)),
        siblings_that_are_sites=parent.children_that_are_sites,
        siblings_that_are_parts=parent.children_that_are_parts,
    )


def _is_built_apart(section: Section) -> bool:
    front = section.front
    return front is not None and any(map(section.sample.holds, front.local_stylesheets))


def _speaks_for(section: Section, page: Look) -> bool:
    is_near = page.anchored_at == section.depth or page.spot.count("/") == section.depth + 1
    has_template = bool(page.stylesheets or page.menu) or len(page.names) > 1
    return is_near and has_template and not is_in_a_division(page.spot, section.prefix)
