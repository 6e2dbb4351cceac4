"""Picks the few judgements that a person should look at."""

from collections import Counter
from collections.abc import Iterable, Mapping

from sitewalk.boundary.doubts import Doubt
from sitewalk.boundary.guided.places import spot
from sitewalk.boundary.guided.rules import rule_of
from sitewalk.boundary.guided.sections import Section, Sections
from sitewalk.boundary.scope import Rule, Scope

_SURE, _FAIRLY_SURE = 0.96, 0.9
_MOST = 3
_FEWEST_PAGES = 2
_SHARE_AT_STAKE, _LARGE_SHARE = 0.05, 0.5


def find_doubts(
    rules: Mapping[Section, Rule], scope: Scope, sections: Sections, home: str, met: Iterable[str]
) -> tuple[Doubt, ...]:
    """`rules` has the walk's rules that rest on a judgement, and `met` every URL of a page."""
    unsure = {section: rule for section, rule in rules.items() if rule.confidence < _SURE}
    for section in sections:
        kept = section.judgement
        if kept and kept.confidence < _SURE and section.has_pages and not section.is_site:
            unsure.setdefault(section, rule_of(section, True, kept.grounds(), kept.confidence))
    # The home page cannot be excluded: there, the site around it is what is in doubt.
    unsure = {s: rule for s, rule in unsure.items() if not (rule.include and s.holds(home))}
    if not unsure:
        return ()
    size, at_stake = 0, Counter[Section]()
    for url in {spot(url): url for url in sorted(met)}.values():
        is_inside = scope.contains(url)
        size += is_inside
        at_stake.update(
            section
            for section in sections.known_down_to(url)
            if section in unsure and unsure[section].include == is_inside
        )
    doubts = [
        Doubt(
            prefix=rule.prefix,
            include=rule.include,
            confidence=rule.confidence,
            pages=at_stake[section],
            reason=rule.reason,
        )
        for section, rule in unsure.items()
        if at_stake[section] >= max(_FEWEST_PAGES, _share_that_matters(section, rule) * size)
    ]
    doubts.sort(key=lambda doubt: (doubt.pages * (doubt.confidence - 1), doubt.prefix))
    return tuple(doubts[:_MOST])


def _share_that_matters(section: Section, rule: Rule) -> float:
    if rule.confidence >= _FAIRLY_SURE:
        return _LARGE_SHARE
    # If the seed's own section is a site, all the rest was crawled in error.
    return 0 if section.holds_seed else _SHARE_AT_STAKE
