"""The walk's findings as rules and verdicts, each with a reason that a person can check."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from sitewalk.boundary.guided.evidence import Judgement
from sitewalk.boundary.guided.neighbours import Neighbours
from sitewalk.boundary.guided.places import domain_of, is_within
from sitewalk.boundary.guided.sampler import Sampler
from sitewalk.boundary.guided.sections import Section, Sections
from sitewalk.boundary.guided.site_scope import Roots
from sitewalk.boundary.guided.words import only_divides
from sitewalk.boundary.scope import Rule, Scope
from sitewalk.boundary.walk import Verdict
from sitewalk.web.urls import place

_MAX_UNREAD = 10
_ENTRIES_OF_A_LIST = 4
_SUREST = 0.99


def write_rules(
    roots: Roots, sampler: Sampler, neighbours: Neighbours, unread: float
) -> dict[Section, Rule]:
    """`unread` is the confidence in leaving something out without a look."""
    rules = {root: _including(root, joined, sampler.sections) for root, joined in roots.items()}
    for section in sampler.sections:
        is_nested = section.parent and section.is_site and section.site_around() in roots
        if is_nested and section.judgement and section not in roots:
            rules[section] = _excluding(section, section.judgement)
    for section, rule in _neighbouring(roots, sampler, neighbours, unread):
        # Beside the site, a rule only names a neighbour. One that another covers adds nothing.
        covers = (step for step in section.lineage() if step in rules)
        if not any(step in roots or not _is_above(step, roots) for step in covers):
            rules.setdefault(section, rule)
    return rules


def spell_out(rules: Mapping[Section, Rule], sections: Sections, met: Iterable[str]) -> list[Rule]:
    """A site that a parameter names needs a rule for each way in which `met` has its URLs."""
    forms: dict[Section, set[str]] = {section: set() for section in rules if section.parameter}
    for url in met if forms else ():
        script, _, query = place(url).partition("?")
        for section in filter(forms.__contains__, sections.known_down_to(url)):
            parameters, own = query.split("&"), section.parameter
            if own != parameters[0]:
                own = f"*&{own}" if own == parameters[-1] else f"*&{own}&*"
            forms[section].add(f"{script}?{own}")
    return [
        replace(rule, prefix=prefix)
        for section, rule in rules.items()
        for prefix in sorted(forms.get(section) or [rule.prefix])
    ]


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
        grounds = f"holds {section.children_that_are_sites} other sites and no page of this one"
        entries = [rule.confidence for rule in rules if is_within(rule.prefix, prefix)]
        rules = [rule for rule in rules if not is_within(rule.prefix, prefix)]
        rules.append(rule_of(section, False, grounds, min(entries, default=_SUREST)))
    return rules


def narrow(rules: list[Rule], home: str, sections: Sections, pages: Iterable[str]) -> list[Rule]:
    """A site that keeps to one directory of a host with no front page does not claim the host.

    `pages` has every URL that gave a page, or may yet give one.
    """
    scope, (host, *path) = Scope(rules), sections.down_to(home)
    wide = scope.rule_for(home)
    if host.front or not wide or wide.prefix != f"{host.prefix}/":
        return rules
    claimed = [url for url in pages if scope.rule_for(url) is wide]
    holding = [step for step in path if step.is_directory and all(map(step.holds, claimed))]
    if len(claimed) < 2 or not holding:
        return rules
    # Another version or language may be added beside this one.
    section = next((step for step in holding[::-1] if not only_divides(step.name)), holding[0])
    grounds = "holds every page of the site, and its host showed no front page"
    narrowed = rule_of(section, True, grounds, wide.confidence)
    return [narrowed if rule is wide else rule for rule in rules]


def verdict_for(url: str, scope: Scope, sections: Sections, unread: float) -> Verdict:
    rule = scope.rule_for(url)
    if rule is None:
        return Verdict(False, "Out: it lies outside every part of the site", unread)
    for section in sections.down_to(url) if rule.include else ():
        # A directory that looked like a site and was kept has a reason of its own.
        judgement, is_below = section.judgement, len(section.prefix) >= len(rule.prefix)
        if is_below and judgement and judgement.looks_apart and section.sample:
            reason = f"In: {_prefix(section)} {judgement.grounds()}"
            return Verdict(True, reason, min(rule.confidence, judgement.confidence))
    return Verdict(rule.include, rule.reason, rule.confidence)


def _including(root: Section, joined: Judgement | None, sections: Sections) -> Rule:
    if joined:
        return rule_of(root, True, joined.grounds(), joined.confidence)
    if root.judgement:
        grounds = f"is a site of its own: it {root.judgement.grounds()}"
        return rule_of(root, True, grounds, root.judgement.confidence)
    grounds = "is the seed's host, and no directory above the seed is a site of its own"
    on_the_way = (s.judgement for s in sections.down_to_seed() if s.has_pages)
    confidence = min((j.confidence for j in on_the_way if j), default=_SUREST)
    return rule_of(root, True, grounds, confidence)


def _excluding(section: Section, judgement: Judgement) -> Rule:
    return rule_of(section, False, judgement.grounds(), judgement.confidence)


def _prefix(section: Section) -> str:
    return section.prefix if section.parameter else f"{section.prefix}/"


def rule_of(section: Section, include: bool, grounds: str, confidence: float) -> Rule:
    prefix = _prefix(section)
    reason = f"{'In' if include else 'Out'}: {prefix} {grounds}"
    return Rule(prefix=prefix, include=include, reason=reason, confidence=confidence)


def _neighbouring(
    roots: Roots, sampler: Sampler, neighbours: Neighbours, unread: float
) -> Iterator[tuple[Section, Rule]]:
    for root in roots:
        for section in root.lineage()[:-1]:
            if section.is_site:
                grounds = f"lies around {_prefix(root)}, which is a site of its own"
                confidence = root.judgement.confidence if root.judgement else _SUREST
                yield section, rule_of(section, False, grounds, confidence)
    for neighbour in neighbours.probed.values():
        section, judgement = neighbour.section, neighbour.judgement
        if judgement and judgement.is_separate:
            yield section, _excluding(section, judgement)
        elif neighbour.fingerprint is None and not neighbour.leads_back:
            grounds = "is in the site's navigation, but no page of it was read"
            yield section, rule_of(section, False, grounds, unread)
    domains = {domain_of(root.prefix) for root in roots}
    linked = [
        section
        for section in sampler.waiting
        if domain_of(section.prefix) in domains
        and (section.parent is None or _is_beside(section, roots))
        and not _is_above(section, roots)
        and not neighbours.is_alias(section.front_url)
    ]
    linked.sort(key=lambda section: (-len(sampler.waiting[section]), section.prefix))
    for section in linked[:_MAX_UNREAD]:
        what = "a directory beside the site" if section.parent else "another host"
        yield (
            section,
            rule_of(section, False, f"is {what}, which the site only links to", unread),
        )


def _is_beside(section: Section, roots: Roots) -> bool:
    """Whether it may be a neighbouring site, and not just a part of the site around ours."""
    parent = section.parent
    if parent is None or section.parameter or not _is_above(parent, roots):
        return False
    return not (parent.is_site and parent.front) or section.name[0] in "~@"


def _is_above(section: Section, roots: Roots) -> bool:
    return any(section in root.lineage()[:-1] for root in roots)
