"""Picks the few judgements that a person should look at."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from sitewalk.boundary.doubts import Doubt
from sitewalk.boundary.guided.places import spot
from sitewalk.boundary.guided.rules import rule_of
from sitewalk.boundary.guided.sections import Section, Sections
from sitewalk.boundary.scope import Rule, Scope

_MOST = 3
_FEWEST_PAGES = 2
_CLOSE, _FAIRLY_SURE, _SURE = 0.75, 0.9, 0.99
_RISK = 0.01
"""A judgement is a doubt if it is expected to misplace this share of the site."""
_OUTWEIGHED = -7.0
"""Below this score, a section's own name and menu are beyond doubt explained."""


def find_doubts(
    rules: Mapping[Section, Rule], scope: Scope, sections: Sections, home: str, met: Iterable[str]
) -> tuple[Doubt, ...]:
    """`rules` has the walk's rules that rest on a judgement, and `met` every URL of a page."""
    unsure = {section: rule for section, rule in rules.items() if rule.confidence < _SURE}
    unsure = dict(_kept_in(sections)) | unsure
    # The home page cannot be excluded: there, the site around it is what is in doubt.
    unsure = {s: rule for s, rule in unsure.items() if not (rule.include and s.holds(home))}
    if not unsure:
        return ()
    pages = Counter[tuple[Section, bool]]()
    size = 0
    for url in {spot(url): url for url in sorted(met)}.values():
        is_inside = scope.contains(url)
        size += is_inside
        pages.update((section, is_inside) for section in sections.known_down_to(url))
    unsure = {s: rule for s, rule in unsure.items() if pages[s, rule.include] >= _FEWEST_PAGES}
    doubts = [
        Doubt(
            prefix=rule.prefix,
            include=rule.include,
            confidence=rule.confidence,
            pages=pages[section, rule.include],
            reason=rule.reason,
        )
        for section, rule in _by_folder(_worth_a_look(unsure, pages, size), pages, home).items()
    ]
    doubts.sort(key=lambda doubt: (doubt.pages * (doubt.confidence - 1), doubt.prefix))
    return tuple(doubts[:_MOST])


def _kept_in(sections: Sections) -> Iterator[tuple[Section, Rule]]:
    for section in sections:
        kept = section.judgement
        if kept and section.has_pages and not section.is_site:
            is_disputed = kept.looks_apart and kept.score > _OUTWEIGHED
            if is_disputed or kept.confidence < _FAIRLY_SURE:
                yield section, rule_of(section, True, kept.grounds(), kept.confidence)


def _worth_a_look(
    unsure: Mapping[Section, Rule], pages: Mapping[tuple[Section, bool], int], size: int
) -> dict[Section, Rule]:
    """Sections side by side tend to be wrong together, so their pages count together."""
    together = Counter[tuple[Section | None, bool]]()
    for section, rule in unsure.items():
        together[section.parent or section, rule.include] += pages[section, rule.include]

    def matters(section: Section, rule: Rule) -> bool:
        # What is left out is never seen, and a seed's own site may be lost in the one around it.
        is_costly = not rule.include or section.holds_seed
        share = min(1, together[section.parent or section, rule.include] / max(1, size))
        if rule.confidence < (_FAIRLY_SURE if is_costly else _CLOSE):
            return True
        return share > 0.5 or (1 - rule.confidence) * share >= _RISK

    return {section: rule for section, rule in unsure.items() if matters(section, rule)}


def _by_folder(
    doubted: dict[Section, Rule], pages: Mapping[tuple[Section, bool], int], home: str
) -> dict[Section, Rule]:
    """Where there are too many to list, like sections become one doubt about their folder."""
    groups = defaultdict[tuple[Section, bool], list[Section]](list)
    for section, rule in doubted.items():
        for folder in section.lineage()[:-1]:
            groups[folder, rule.include].append(section)
    for (folder, include), group in sorted(groups.items(), key=lambda item: -item[0][0].depth):
        group = [section for section in group if section in doubted]
        own = [doubted[section] for section in group]
        if len(doubted) <= _MOST or len(group) < 2 or (include and folder.holds(home)):
            continue
        # The folder's command must move little else.
        if sum(pages[section, include] for section in group) < 0.8 * pages[folder, include]:
            continue
        least = min(own, key=lambda rule: (rule.confidence, rule.prefix))
        grounds = f"holds {len(own)} like sections, of which {least.reason.partition(': ')[2]}"
        doubted = {section: rule for section, rule in doubted.items() if section not in group}
        doubted[folder] = rule_of(folder, include, grounds, least.confidence)
    return doubted
