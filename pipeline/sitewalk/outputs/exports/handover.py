"""What every other crawler needs of a site: rules, seeds, and a check of the result."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sitewalk.boundary.scope import Rule, Scope, prefixes_of
from sitewalk.content.plain import counted
from sitewalk.outputs.view import SiteView, deciding, reached
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import place

_MOST_SEEDS = 1_000
_EXAMPLES = 3


class Handover(NamedTuple):
    """Prefixes come without their last slash."""

    seeds: list[str]
    includes: list[str]
    excludes: dict[str, list[str]]
    """Each with the prefixes inside it that are in the site after all."""


def hand_over(view: SiteView) -> Handover:
    scope = view.scope
    if not view.site.rules:
        scope = Scope([*rules_for(view.fetched), *scope.rules()])
        view.warn(
            f"The {view.site.walk} walk makes no rules, so these were fitted to its verdicts on "
            f"{counted(len(view.fetched), 'page')}. For any other URL they are a guess; "
            "--walk guided finds real ones."
        )
    if any(d.outcome is Outcome.SKIPPED and scope.contains(d.url) for d in view.decisions.values()):
        view.warn(
            "The scope holds URLs without end, which this crawl skipped and another may not. "
            "`sitewalk report` lists them, and `sitewalk exclude` keeps them out."
        )
    handover = Handover(_seeds(view), [], {})
    sides = {rule.prefix.removesuffix("/"): rule.include for rule in deciding(scope.rules())}
    for prefix, is_in in sorted(sides.items()):
        if not is_in:
            handover.excludes[prefix] = []
        elif outer := next((p for p in prefixes_of(prefix) if p in handover.excludes), None):
            handover.excludes[outer].append(prefix)
        else:
            handover.includes.append(prefix)
    return handover


def replay(view: SiteView, admits: Callable[[str], bool]) -> str:
    """Put each fetched page to the exported rules. Warn of mistakes, and return the outcome."""
    wrong = [page for page in view.fetched if admits(page.url) != page.in_site]
    for is_in, fate in (
        (True, "of the site would be missed"),
        (False, "left out would be crawled"),
    ):
        if urls := [page.url for page in wrong if page.in_site == is_in]:
            examples = ", ".join(urls[:_EXAMPLES]) + (", ..." if len(urls) > _EXAMPLES else "")
            view.warn(f"With this scope, {counted(len(urls), 'page')} {fate}: {examples}")
    fetched = counted(len(view.fetched), "fetched page")
    return f"Replayed over {fetched}: {len(wrong):,} on the wrong side."


def rules_for(pages: Sequence[Decision]) -> list[Rule]:
    """The fewest prefixes that give these verdicts, each as long as it can be."""
    verdicts = {place(page.url).removesuffix("/"): page.in_site for page in pages}
    children: dict[str, set[str]] = defaultdict(set)
    for location in verdicts:
        trail = [prefix for prefix in prefixes_of(location) if not prefix.endswith("/")]
        for child, parent in zip(trail, [*trail[1:], ""], strict=True):
            children[parent].add(child)
    prefixes = sorted(set[str]().union(*children.values()), key=len)

    # For each prefix and the side that it inherits: how many rules it takes, and its own side.
    best: dict[tuple[str, bool], tuple[int, bool]] = {}
    for prefix in reversed(prefixes):
        sides = [verdicts[prefix]] if prefix in verdicts else [False, True]
        below = {side: sum(best[child, side][0] for child in children[prefix]) for side in sides}
        for inherited in (False, True):
            cost, _, side = min((below[s] + (s != inherited), s != inherited, s) for s in sides)
            best[prefix, inherited] = cost, side

    rules, waiting = [], [(host, False) for host in children[""]]
    while waiting:
        prefix, inherited = waiting.pop()
        side = best[prefix, inherited][1]
        if side != inherited:
            rules.append(Rule(prefix=prefix, include=side, reason=""))
        waiting += [(child, side) for child in children[prefix]]
    return rules


def _seeds(view: SiteView) -> list[str]:
    """Home, and a way into each part of the site that no link leads to from home."""
    seeds: list[str] = []
    covered: set[str] = set()
    for url in [view.home, *sorted((page.url for page in view.members), key=len)]:
        if url not in covered:
            seeds.append(url)
            covered |= reached(view.links, url, avoiding=covered)
    if len(seeds) > _MOST_SEEDS:
        view.warn(
            f"Links do not join this site: it needs {len(seeds):,} seeds, and {_MOST_SEEDS:,} "
            "are listed. Give the crawler the `urls` export as well."
        )
    return seeds[:_MOST_SEEDS]
