"""Writes into a crawl's result what it left unfetched, so that nothing is dropped in silence."""

from collections.abc import Iterable

from msgspec.structs import replace

from sitewalk.boundary.scope import Scope
from sitewalk.boundary.walk import Corrections
from sitewalk.crawling.finding import Finding
from sitewalk.crawling.sampling.pattern import Pattern
from sitewalk.store.model import Decision, SkippedPattern
from sitewalk.web.fetch import Outcome


def with_skipped(
    finding: Finding, given_up: Iterable[Pattern], corrections: Corrections
) -> Finding:
    site, decisions = finding.site, list(finding.decisions)
    scope = Scope([*site.rules, *corrections.get(site.home, ())])
    met = {decision.url for decision in decisions}
    patterns = []
    for pattern in given_up:
        if urls := sorted(
            {url for url in pattern.waiting if url not in met and scope.contains(url)}
        ):
            name, (kind, reason) = pattern.shape.pattern, pattern.verdict()
            why = f"No page: it was skipped, because URLs like {name} add nothing"
            decisions += [Decision(url=url, outcome=Outcome.SKIPPED, reason=why) for url in urls]
            met.update(urls)
            patterns.append(
                SkippedPattern(
                    pattern=name,
                    kind=kind,
                    fetched=pattern.fetched,
                    skipped=len(urls),
                    reason=reason,
                )
            )
    patterns.sort(key=lambda pattern: (-pattern.skipped, pattern.pattern))
    return Finding(replace(site, patterns=tuple(patterns)), decisions)
