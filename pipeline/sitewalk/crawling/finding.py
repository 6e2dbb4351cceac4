"""What a crawl found, and how the user's corrections change it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, Scope
from sitewalk.boundary.walk import Verdict
from sitewalk.store.model import Decision, StoredSite
from sitewalk.web.fetch import Outcome

BEYOND_THE_RULES = "Out: it lies outside every prefix of the site"


class Finding(NamedTuple):
    site: StoredSite
    decisions: list[Decision]


def corrected(finding: Finding, corrections: Sequence[Rule]) -> Finding:
    """Apply exactly these corrections, undoing any others. The home page always stays in."""
    site = finding.site
    found, scope = Scope(site.rules), Scope([*site.rules, *corrections])

    def correct(decision: Decision) -> Decision:
        if decision.outcome is not Outcome.PAGE or decision.url == site.home:
            return decision
        own = decision.overruled or Verdict(decision.in_site, decision.reason, decision.confidence)
        rule = scope.rule_for(decision.url) if corrections else None
        if rule and rule.is_correction:
            return _with(decision, verdict_of(rule), overruled=own)
        if decision.overruled is None:
            return decision
        # A walk with rules obeyed the correction too, so its rules say what it would have said.
        return _with(decision, verdict_of(found.rule_for(decision.url)) if site.rules else own)

    decisions = [correct(decision) for decision in finding.decisions]
    return Finding(replace(site, pages=sum(d.in_site for d in decisions)), decisions)


def verdict_of(rule: Rule | None) -> Verdict:
    if rule is None:
        return Verdict(False, BEYOND_THE_RULES, 1.0)
    return Verdict(rule.include, rule.reason, rule.confidence)


def _with(decision: Decision, verdict: Verdict, overruled: Verdict | None = None) -> Decision:
    return replace(decision, **verdict._asdict(), overruled=overruled)
