"""Puts sections to the signals."""

from collections.abc import Collection

from sitewalk.boundary.guided.evidence import Judgement, weigh
from sitewalk.boundary.guided.nesting import PART_UNTIL_SHOWN, Nesting
from sitewalk.boundary.guided.sample import Sample
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.signals import bridges, pages, paths

SIGNAL_NAMES = tuple(s.__name__ for s in (*pages.SIGNALS, *paths.SIGNALS, *bridges.SIGNALS))
DECISIVE = 4.0


def is_doubtful(judgement: Judgement) -> bool:
    """Whether more pages might change the judgement."""
    if judgement.is_separate:
        return judgement.score < DECISIVE
    return judgement.score > -1.5 or (judgement.weight_for_separate >= 2 and judgement.score > -4)


class Judge:
    def __init__(self, muted: Collection[str] = ()) -> None:
        self._nesting = [s for s in (*pages.SIGNALS, *paths.SIGNALS) if s.__name__ not in muted]
        self._bridges = [s for s in bridges.SIGNALS if s.__name__ not in muted]

    def nested(self, section: Section, around: Section) -> Judgement:
        """Is `section` a site of its own, or part of the site `around` it?"""
        inner, outer = section.sample, around.sample
        if any(inner.holds(page.spot) for page in around.others):
            others = [page for page in around.others if not inner.holds(page.spot)]
            outer = Sample(around.prefix, around.front, others)
        case = self._case(section, around, inner, outer)
        section.is_account = case.is_account or case.listed_in is not None
        judgement = weigh(case, self._nesting, PART_UNTIL_SHOWN)
        if judgement.is_separate and section.front and section.others:
            # Under a front page that is plainly the site's, deeper pages speak only for themselves.
            alone = self._case(section, around, Sample(inner.prefix, section.front, ()), outer)
            if alone.shared_name and (alone.shares_stylesheets or alone.repeats_menu):
                near = [
                    p for p in section.others if p.url.count("/") == inner.prefix.count("/") + 3
                ]
                case = self._case(section, around, Sample(inner.prefix, section.front, near), outer)
                return weigh(case, self._nesting, PART_UNTIL_SHOWN)
        return judgement

    def beside(self, ours: Sample, theirs: Sample) -> Judgement:
        """Are two sections that do not hold one another's pages separate sites, or one?"""
        return weigh(bridges.Pair(ours, theirs), self._bridges, bridges.SEPARATE_UNTIL_SHOWN)

    @staticmethod
    def _case(section: Section, around: Section, inner: Sample, outer: Sample) -> Nesting:
        parent = section.parent or section
        if section.judgement is not None and section.is_settled:
            return Nesting(inner, outer, around.is_account)
        return Nesting(
            inner, outer, around.is_account, parent.separate_children, parent.other_children
        )
