"""The walk's findings as rules and verdicts, each with a reason that a person can check."""

from collections.abc import Iterable, Iterator

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.extent import Roots
from sitewalk.boundary.guided.neighbours import Neighbours
from sitewalk.boundary.guided.places import domain_of, is_within
from sitewalk.boundary.guided.sections import Section, Sections
from sitewalk.boundary.guided.survey import Survey
from sitewalk.boundary.guided.words import only_divides
from sitewalk.boundary.scope import Rule, Scope
from sitewalk.boundary.walk import Verdict

_MAX_UNSAMPLED = 10
_ENTRIES_OF_A_LIST = 4
_UNSAMPLED_CONFIDENCE = 0.8
_HOST_CONFIDENCE = 0.95
_OUTSIDE = Verdict(False, "Out: it lies outside every part of the site", 0.9)


def write_rules(roots: Roots, survey: Survey, neighbours: Neighbours) -> list[Rule]:
    rules = {root: _including(root, joined) for root, joined in roots.items()}
    for section in survey.sections:
        is_nested = section.parent and section.is_site and section.site_around() in roots
        if is_nested and section.judgement and section not in roots:
            rules[section] = _excluding(section, section.judgement)
    for section, rule in _neighbouring(roots, survey, neighbours):
        # Beside the site, a rule only names a neighbour. One that another covers adds nothing.
        covers = (step for step in section.lineage() if step in rules)
        if not any(step in roots or not _is_above(step, roots) for step in covers):
            rules.setdefault(section, rule)
    return list(rules.values())


def shorten(rules: list[Rule], sections: Sections, members: Iterable[str]) -> list[Rule]:
    """One rule for a list of sites that holds no page of ours. It covers entries never seen."""
    scope = Scope(rules)
    lists = {
        section.prefix: section
        for section in sections
        if section.children_that_are_sites >= _ENTRIES_OF_A_LIST
        and not section.is_site
        and scope.contains(section.front_url)
    }
    for url in members if lists else ():
        for section in sections.down_to(url):
            lists.pop(section.prefix, None)
    for prefix, section in lists.items():
        grounds = f"holds {section.children_that_are_sites} sampled sites and no page of this one"
        rules = [rule for rule in rules if not is_within(rule.prefix, prefix)]
        rules.append(_rule(section, False, grounds, _HOST_CONFIDENCE))
    return rules


def narrow(rules: list[Rule], home: str, sections: Sections, met: Iterable[str]) -> list[Rule]:
    """A site that keeps to one directory of a host with no front page does not claim the host.

    `met` has every URL that was fetched or linked to.
    """
    scope, (host, *path) = Scope(rules), sections.down_to(home)
    wide = scope.rule_for(home)
    section = next((step for step in path if not only_divides(step.name)), None)
    if host.front or not section or not wide or wide.prefix != f"{host.prefix}/":
        return rules
    claimed = {url for url in met if scope.rule_for(url) is wide}
    if len(claimed) < 2 or not all(map(section.holds, claimed)):
        return rules
    grounds = "holds every page and link of the site, and its host showed no front page"
    narrowed = _rule(section, True, grounds, _UNSAMPLED_CONFIDENCE)
    return [narrowed if rule is wide else rule for rule in rules]


def verdict_for(url: str, scope: Scope, sections: Sections) -> Verdict:
    rule = scope.rule_for(url)
    if rule is None:
        return _OUTSIDE
    for section in sections.down_to(url) if rule.include else ():
        # A directory that looked like a site and was kept has a reason of its own.
        judgement, is_below = section.judgement, len(section.prefix) >= len(rule.prefix)
        if is_below and judgement and judgement.looks_apart and section.sample:
            reason = f"In: {section.prefix}/ {judgement.grounds()}"
            return Verdict(True, reason, min(rule.confidence, judgement.confidence))
    return Verdict(rule.include, rule.reason, rule.confidence)


def _including(root: Section, joined: Judgement | None) -> Rule:
    if joined:
        return _rule(root, True, joined.grounds(), joined.confidence)
    if root.judgement:
        grounds = f"is a site of its own: it {root.judgement.grounds()}"
        return _rule(root, True, grounds, root.judgement.confidence)
    grounds = "is the seed's host, and no directory above the seed is a site of its own"
    return _rule(root, True, grounds, _HOST_CONFIDENCE)


def _excluding(section: Section, judgement: Judgement) -> Rule:
    return _rule(section, False, judgement.grounds(), judgement.confidence)


def _unsampled(section: Section, grounds: str) -> tuple[Section, Rule]:
    return section, _rule(section, False, grounds, _UNSAMPLED_CONFIDENCE)


def _rule(section: Section, include: bool, grounds: str, confidence: float) -> Rule:
    prefix = f"{section.prefix}/"
    reason = f"{'In' if include else 'Out'}: {prefix} {grounds}"
    return Rule(prefix=prefix, include=include, reason=reason, confidence=confidence)


def _neighbouring(
    roots: Roots, survey: Survey, neighbours: Neighbours
) -> Iterator[tuple[Section, Rule]]:
    for root in roots:
        for section in root.lineage()[:-1]:
            if section.is_site:
                grounds = f"lies around {root.prefix}/, which is a site of its own"
                confidence = root.judgement.confidence if root.judgement else _HOST_CONFIDENCE
                yield section, _rule(section, False, grounds, confidence)
    for neighbour in neighbours.probed.values():
        section, judgement = neighbour.section, neighbour.judgement
        if judgement and judgement.is_separate:
            yield section, _excluding(section, judgement)
        elif neighbour.look is None and not neighbour.leads_back:
            yield _unsampled(section, "is in the site's navigation, but no page of it was read")
    domains = {domain_of(root.prefix) for root in roots}
    linked = [
        section
        for section in survey.waiting
        if domain_of(section.prefix) in domains
        and (section.parent is None or _is_beside(section, roots))
        and not _is_above(section, roots)
        and not neighbours.is_alias(section.front_url)
    ]
    linked.sort(key=lambda section: (-len(survey.waiting[section]), section.prefix))
    for section in linked[:_MAX_UNSAMPLED]:
        what = "a directory beside the site" if section.parent else "another host"
        yield _unsampled(section, f"is {what}, linked to but not sampled")


def _is_beside(section: Section, roots: Roots) -> bool:
    """Whether it may be a neighbouring site, and not just a part of the site around ours."""
    parent = section.parent
    if parent is None or not _is_above(parent, roots):
        return False
    return not (parent.is_site and parent.front) or section.name[0] in "~@"


def _is_above(section: Section, roots: Roots) -> bool:
    return any(section in root.lineage()[:-1] for root in roots)
