"""What a crawl's result does to the site that is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.boundary.scope import Scope
from sitewalk.crawling.finding import BEYOND_THE_RULES, Finding, corrected
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome

_BROKEN_OFF = ("interrupted", "max-time", "unreached")
_NO_EVIDENCE = {Outcome.UNREACHABLE, Outcome.BLOCKED, Outcome.FORBIDDEN, Outcome.NOT_ARCHIVED}
_UNASKED = {Outcome.SKIPPED, Outcome.FILE}  # A document is a file to a crawl without --documents.


class Replacement(NamedTuple):
    finding: Finding
    """The site as it is to be stored."""
    before: Finding | None = None
    spared: str | None = None
    """The home of another site that is to stay, although this one takes its seed."""
    is_refresh: bool = False

    def save(self, store: Store) -> None:
        site = self.finding.site
        if self.spared:
            store.save_seed(self.spared, self.spared)
        stored = self.before and (
            replace(self.before.site, seeds=site.seeds),
            self.before.decisions,
        )
        if self.finding == stored and not self.is_refresh:
            store.save_seed(site.home, site.seeds[0])
        else:
            store.save_site(*self.finding)


def replacement_for(
    store: Store,
    found: Finding,
    *,
    is_refresh: bool = False,
    is_forced: bool = False,
    is_for_list: bool = False,
) -> Replacement:
    """`found`, with whatever the stored site has that this crawl could not speak against."""
    site = found.site
    stored = store.site(site.home)
    stored = stored if stored and stored.home == site.home else store.site(site.seeds[0])
    if stored is None:
        return Replacement(found)
    if stored.home not in (site.home, site.seeds[0]) and site.is_pinned and not stored.is_pinned:
        is_its_page = any(s.home == stored.home for s, _ in store.sites_that_met(site.home))
        if not (is_for_list and is_its_page):
            return Replacement(found, spared=stored.home)
    before = Finding(stored, store.decisions(stored.home))
    if is_forced:
        return Replacement(found, before, is_refresh=is_refresh)
    kept = _reconciled(before, found, is_refresh, is_for_list)
    template = stored.template if kept.site.home == stored.home else None
    kept = Finding(
        replace(
            kept.site,
            seeds=site.seeds,
            template=template,
            changes=stored.changes,
            is_split=site.is_split or (stored.is_split and not is_refresh),
        ),
        kept.decisions,
    )
    kept = corrected(kept, store.corrections().get(kept.site.home, ()))
    return Replacement(kept, before, is_refresh=is_refresh)


def _reconciled(before: Finding, found: Finding, is_refresh: bool, is_for_list: bool) -> Finding:
    old, new = before.site, found.site
    members = {decision.url for decision in before.decisions if decision.in_site}
    is_less = new.fetched < old.fetched
    if is_for_list and not old.is_pinned and new.home in members:
        return _updated(before, found.decisions)  # It saw only the top of the site.
    if method_of(old) != method_of(new):  # The user asks for another opinion.
        return before if is_less and new.stopped in _BROKEN_OFF else found
    is_whole = new.stopped in ("complete", "needs-render") and not any(
        decision.url in members and decision.outcome in _NO_EVIDENCE for decision in found.decisions
    )
    if is_less and not is_whole and (old.home == new.home or not old.is_pinned):
        return _updated(before, found.decisions)
    if not new.rules or (is_whole and new.is_pinned and not old.is_pinned):
        return found
    unasked = {d.url for d in found.decisions if d.outcome in _UNASKED} & members
    # Another seed, or the index of a split archive, may have given pages that nothing links to.
    unmet_seeds = members.intersection(old.seeds).difference(d.url for d in found.decisions)
    if is_whole and (is_refresh or not (old.is_split or unasked or unmet_seeds)):
        return _joined(
            found, [d for d in before.decisions if d.url in unasked and d.kind == "content"]
        )
    return _joined(found, before.decisions)


def method_of(site: StoredSite) -> tuple[str, str, int]:
    return site.walk, site.features, site.random_seed


def _updated(before: Finding, news: Sequence[Decision]) -> Finding:
    """The stored site and its boundary, with the pages seen to be new, changed or gone."""
    site, scope = before.site, Scope(before.site.rules)
    decisions = {decision.url: decision for decision in before.decisions}
    for new in news:
        old = decisions.get(new.url)
        if old and old.outcome is Outcome.PAGE:
            if new.outcome is Outcome.PAGE:
                decisions[new.url] = replace(old, title=new.title, digest=new.digest)
            elif new.outcome is Outcome.BROKEN and new.url != site.home:
                decisions[new.url] = new
        elif site.rules and not (old and old.same_as) and new.outcome not in _NO_EVIDENCE:
            decisions[new.url] = (
                old if old and old.outcome is new.outcome else _by_rules(new, scope)
            )
    return before if list(decisions.values()) == before.decisions else _counted(site, decisions)


def _joined(found: Finding, earlier: Sequence[Decision]) -> Finding:
    """The new site, with the earlier pages inside its boundary on which it has no word."""
    scope = Scope(found.site.rules)
    decisions = {decision.url: decision for decision in found.decisions}
    for old in earlier:
        new = decisions.get(old.url)
        is_silent = new is None or new.outcome in _NO_EVIDENCE | _UNASKED
        if is_silent and (old.in_site or old.same_as) and scope.contains(old.url):
            decisions[old.url] = old
    return _counted(found.site, decisions)


def _by_rules(decision: Decision, scope: Scope) -> Decision:
    if decision.outcome is not Outcome.PAGE:
        return decision
    rule = scope.rule_for(decision.url)
    if rule is None:
        return replace(decision, in_site=False, reason=BEYOND_THE_RULES, overruled=None)
    return replace(
        decision,
        in_site=rule.include,
        reason=rule.reason,
        confidence=rule.confidence,
        overruled=None,
    )


def _counted(site: StoredSite, decisions: dict[str, Decision]) -> Finding:
    fetched = sum(decision.outcome is Outcome.PAGE for decision in decisions.values())
    return Finding(
        replace(site, fetched=fetched, kinds=None), [decisions[url] for url in sorted(decisions)]
    )
