"""The walk's state as a boundary: a home page, rules and verdicts."""

import re
from collections.abc import Iterator, Mapping

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.neighbours import Neighbours, are_related
from sitewalk.boundary.guided.places import spot
from sitewalk.boundary.guided.sections import Section
from sitewalk.boundary.guided.survey import Survey
from sitewalk.boundary.scope import Rule, Scope
from sitewalk.boundary.walk import Verdict

_UNSAMPLED_NEIGHBOURS = 10
_UNSAMPLED_CONFIDENCE = 0.8
_HOME_NAME = re.compile(r"(?:home|index|main|welcome|start|default)\b", re.I)
_OUTSIDE = Verdict(False, "Out: it lies outside every part of the site", 0.9)

Roots = Mapping[Section, Judgement | None]


def write_rules(roots: Roots, survey: Survey, neighbours: Neighbours) -> list[Rule]:
    rules = {section: _including(section, joined) for section, joined in roots.items()}
    for section in survey.sections:
        is_nested = section.parent and section.is_site and section.site_around() in roots
        if is_nested and section.judgement and section not in rules:
            rules[section] = _rule(section, False, section.judgement)
    for section, rule in _neighbouring(roots, survey, neighbours):
        if not any(step in roots for step in section.lineage()):
            rules.setdefault(section, rule)
    return sorted(rules.values(), key=lambda rule: rule.prefix)


def _including(root: Section, joined: Judgement | None) -> Rule:
    if judgement := joined or root.judgement:
        return _rule(root, True, judgement)
    reason = f"In: {root.prefix}/ is the seed's host, and no directory above the seed stands apart"
    return Rule(prefix=f"{root.prefix}/", include=True, reason=reason, confidence=0.95)


def _rule(section: Section, include: bool, judgement: Judgement) -> Rule:
    verb = "In: {}/ " + ("is a site of its own: it " if judgement.is_separate else "")
    reason = (verb if include else "Out: {}/ ").format(section.prefix) + judgement.grounds()
    return Rule(
        prefix=f"{section.prefix}/", include=include, reason=reason, confidence=judgement.confidence
    )


def _neighbouring(
    roots: Roots, survey: Survey, neighbours: Neighbours
) -> Iterator[tuple[Section, Rule]]:
    def unsampled(section: Section, clause: str) -> tuple[Section, Rule]:
        prefix = f"{section.prefix}/"
        reason = f"Out: {prefix} {clause}"
        return section, Rule(
            prefix=prefix, include=False, reason=reason, confidence=_UNSAMPLED_CONFIDENCE
        )

    above = {step: root for root in roots for step in root.lineage()[:-1]}
    for section, root in above.items():
        if section.is_site:
            yield unsampled(section, f"lies above {root.prefix}/, which is a site of its own")
    for neighbour in neighbours.probed.values():
        if neighbour.judgement and neighbour.judgement.is_separate:
            yield neighbour.section, _rule(neighbour.section, False, neighbour.judgement)
        elif neighbour.section.prefix not in neighbours.aliases and not neighbour.look:
            yield unsampled(neighbour.section, "is in the site's navigation, but gave no page")
    near = [
        section
        for section, urls in survey.waiting.items()
        if urls
        and section not in above
        and not any(step in roots for step in section.lineage())
        and any(are_related(section.prefix, root.prefix) for root in roots)
    ]
    near.sort(key=lambda section: (-len(survey.waiting[section]), section.prefix))
    for section in near[:_UNSAMPLED_NEIGHBOURS]:
        where = "lies beside the site" if section.parent else "is another host"
        yield unsampled(section, f"{where}, and is linked but not shown to share its navigation")


def judge_page(url: str, scope: Scope, survey: Survey) -> Verdict:
    rule = scope.rule_for(url)
    if rule is None:
        return _OUTSIDE
    if rule.include:
        # A directory that looked like a site and was kept deserves its own reason.
        for section in survey.sections.down_to(url):
            judgement = section.judgement
            is_below = len(section.prefix) >= len(rule.prefix)
            if is_below and judgement and judgement.weight_for_separate >= 2 and section.sample:
                reason = f"In: {section.prefix}/ {judgement.grounds()}"
                return Verdict(True, reason, min(rule.confidence, judgement.confidence))
    return Verdict(rule.include, rule.reason, rule.confidence)


def main_root(roots: Roots) -> Section:
    """The same root whichever of them held the seed."""
    return min(
        roots,
        key=lambda r: (
            r.prefix.partition("/")[0].count("."),
            r.prefix.count("/"),
            len(r.prefix),
            r.prefix,
        ),
    )


def front_page(root: Section, pages: Mapping[str, int]) -> str | None:
    """The root's front page, unless it leads nowhere."""
    return root.front.url if root.front and pages.get(root.front.url) else None


def likeliest_home(root: Section, pages: Mapping[str, int]) -> str:
    """Of a site's pages, each with its number of links, the one to stand in for a front page."""
    name = root.prefix.rpartition("/")[2].lstrip("~@").lower()

    def rank(url: str) -> tuple[object, ...]:
        location = spot(url)
        stem = location.rpartition("/")[2].partition(".")[0].lower()
        is_named = bool(_HOME_NAME.match(stem)) or (len(stem) > 2 and name.startswith(stem))
        depth = location.count("/") + location.count("?")
        return (
            not pages[url],
            not root.holds(url),
            depth,
            not is_named,
            stem != "en",
            -pages[url],
            location,
        )

    return min(pages, key=rank)
