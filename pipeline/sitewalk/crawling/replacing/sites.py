"""What a crawl's result does to the site that is stored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, Scope, merged
from sitewalk.crawling.finding import BEYOND_THE_RULES, Finding, corrected
from sitewalk.crawling.past import Relocation, predecessors, respelt
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import place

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
    corrections: Sequence[Rule] | None = None
    """None if those stored at its home are still right."""
    superseded: Sequence[str] = ()
    """The homes under which it was stored before it moved."""
    label: str | None = None
    """The user's topic, if it is to be carried from one of those."""

    def save(self, store: Store) -> None:
        """In an order in which a kill loses no correction."""
        site = self.finding.site
        if self.spared:
            store.save_seed(self.spared, self.spared)
        if self.corrections is not None:
            store.save_corrections(site.home, self.corrections)
        if self.label:
            store.save_label(site.home, self.label)
        stored = self.before and (
            replace(self.before.site, seeds=site.seeds),
            self.before.decisions,
        )
        if self.finding == stored and not self.is_refresh:
            store.save_seed(site.home, site.seeds[-1])
        else:
            store.save_site(*self.finding)
        for home in self.superseded:
            store.drop_site(home)


def replacement_for(
    store: Store,
    found: Finding,
    given: Sequence[Rule] = (),
    *,
    is_refresh: bool = False,
    is_forced: bool = False,
    is_for_list: bool = False,
) -> Replacement:
    """`found`, with whatever the stored site has that this crawl could not speak against.

    `given` are new corrections.
    """
    site, seed = found.site, found.site.seeds[0]
    aliases = [decision.url for decision in found.decisions if decision.same_as == site.home]
    earlier = predecessors(store, seed, site.home, aliases)
    if (is_for_list or site.is_split) and not is_refresh:  # Two rows may name both schemes.
        earlier = [each for each in earlier if each.home == site.home or seed in each.seeds]
    stored = earlier[0] if earlier else store.site(seed)
    if stored and _is_a_section_of(stored, site, aliases):
        is_its_page = any(s.home == stored.home for s, _ in store.sites_that_met(site.home))
        if not (is_for_list and is_its_page):
            return Replacement(found, spared=stored.home, corrections=given or None)
    if stored is None:
        return Replacement(found, corrections=given or None)

    before = Finding(stored, store.decisions(stored.home))
    kept = found if is_forced else _reconciled(before, found, is_for_list)
    moved = [
        each for each in earlier if each.home != kept.site.home and kept.site.home == site.home
    ]
    corrections = store.corrections()
    own = corrections.get(kept.site.home, [])
    rules = merged(
        *(_carried(store, corrections.get(old.home, ()), old, kept) for old in moved), own, given
    )
    is_heir = kept.site.home == stored.home or stored in moved
    if is_heir:
        kept = Finding(_inheriting(kept.site, stored, site, is_forced), kept.decisions)
    former = {*kept.site.former_homes, *(each.home for each in moved)} - {kept.site.home}
    seeds = dict.fromkeys(url for each in moved for url in each.seeds if url != seed)
    kept = Finding(
        replace(kept.site, seeds=(*seeds, seed), former_homes=tuple(sorted(former))), kept.decisions
    )
    return Replacement(
        corrected(kept, rules),
        before,
        is_refresh=is_refresh,
        corrections=None if rules == own else rules,
        superseded=[each.home for each in moved],
        label=_carried_label(store, kept.site, moved),
    )


def _is_a_section_of(stored: StoredSite, site: StoredSite, aliases: Sequence[str]) -> bool:
    is_at_its_home = place(stored.home) in map(place, (site.home, *site.seeds, *aliases))
    return site.is_pinned and not stored.is_pinned and not is_at_its_home


def _inheriting(
    kept: StoredSite, stored: StoredSite, found: StoredSite, is_forced: bool
) -> StoredSite:
    settings = found.settings if is_forced or found.settings else stored.settings
    return replace(
        kept,
        template=stored.template,
        changes=stored.changes,
        history=stored.history,
        seen=stored.seen,
        former_homes=stored.former_homes,
        settings=settings,
        is_split=found.is_split or stored.is_split,
    )


def _carried(store: Store, rules: Sequence[Rule], old: StoredSite, new: Finding) -> Iterator[Rule]:
    """Each rule at its likeliest new address, and at any other to which the pages still link."""
    move = Relocation.between(old.home, new.site.home)
    members = [decision.url for decision in new.decisions if decision.in_site]
    for first, *others in map(move.spellings_of, rules):
        yield first
        for rule in others:
            if any(any(map(rule.covers, page.links)) for page in store.pages(members)):
                yield rule


def _carried_label(store: Store, new: StoredSite, moved: Sequence[StoredSite]) -> str | None:
    labels = store.labels() if moved else {}
    return next((labels[site.home] for site in (new, *moved) if site.home in labels), None)


def _reconciled(before: Finding, found: Finding, is_for_list: bool) -> Finding:
    old, new = before.site, found.site
    members = {decision.url for decision in before.decisions if decision.in_site}
    is_less = new.fetched < old.fetched
    if is_for_list and not old.is_pinned and new.home in members:
        return _updated(before, found)  # It saw only the top of the site.
    if method_of(old) != method_of(new):  # The user asks for another opinion.
        return before if is_less and new.stopped in _BROKEN_OFF else found
    is_whole = new.stopped in ("complete", "needs-render")
    if (
        is_less
        and not is_whole
        and (old.home == new.home or not (old.is_pinned or _has_moved(old, found)))
    ):
        return _updated(before, found)
    if not new.rules or (is_whole and new.is_pinned and not old.is_pinned and not is_for_list):
        return found
    earlier = (d for d in before.decisions if d.in_site or (d.same_as and not is_whole))
    return _joined(found, [d for d in earlier if respelt(d.url, old.home, new.home) == d.url])


def _has_moved(old: StoredSite, found: Finding) -> bool:
    home = found.site.home
    return place(old.home) == place(home) or any(
        d.url == old.home and d.same_as == home for d in found.decisions
    )


def method_of(site: StoredSite) -> tuple[str, str, int]:
    return site.walk, site.features, site.random_seed


def _updated(before: Finding, found: Finding) -> Finding:
    """The stored site and its boundary, with the pages seen to be new, changed or gone."""
    site, scope, run = before.site, Scope(before.site.rules), found.site
    if run.stopped == "unreached" and run.is_pinned == site.is_pinned:
        site = replace(
            site, stopped=run.stopped, unreached=run.unreached, is_signed_out=run.is_signed_out
        )
    decisions = {decision.url: decision for decision in before.decisions}
    for new in found.decisions:
        old = decisions.get(new.url)
        if old and old.outcome is Outcome.PAGE:
            if new.outcome is Outcome.PAGE:
                decisions[new.url] = replace(old, title=new.title, digest=new.digest)
            elif (new.outcome is Outcome.BROKEN or new.same_as) and new.url != site.home:
                decisions[new.url] = new
        elif site.rules and not (old and old.same_as) and new.outcome not in _NO_EVIDENCE:
            decisions[new.url] = (
                old if old and old.outcome is new.outcome else _by_rules(new, scope)
            )
    is_same = list(decisions.values()) == before.decisions
    return Finding(site, before.decisions) if is_same else _counted(site, decisions)


def _joined(found: Finding, earlier: Sequence[Decision]) -> Finding:
    """The new site, with the earlier pages inside its boundary on which it has no word."""
    scope = Scope(found.site.rules)
    decisions = {decision.url: decision for decision in found.decisions}
    for old in earlier:
        new = decisions.get(old.url)
        is_silent = new is None or new.outcome in _NO_EVIDENCE | _UNASKED
        if is_silent and scope.contains(old.url):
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
