"""Why a URL is in a site or out of it."""

from sitewalk.boundary.scope import Scope
from sitewalk.crawling.finding import BEYOND_THE_RULES
from sitewalk.results import Explanation
from sitewalk.stages.kinds import judged
from sitewalk.store.history import history_of
from sitewalk.store.lookup import decision_on, find_site, site_holding, smallest
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import looks_like_file, place

_FEW = 50


class _Inquiry:
    """Reads a site's decisions one by one, unless very many are asked for."""

    def __init__(self, store: Store, site: StoredSite) -> None:
        self.store, self.site = store, site
        self.scope = Scope([*site.rules, *store.corrections().get(site.home, ())])
        self._all: dict[str, Decision] | None = None
        self._asked = 0
        if site.boilerplate is None:
            self._read_all()

    def decision(self, url: str) -> Decision | None:
        self._asked += 1
        if self._all is None and self._asked < _FEW:
            found = decision_on(self.store, self.site, url)
            if not (found and found.in_site and found.kind is None):
                return found
        return (self._all or self._read_all()).get(url)

    def _read_all(self) -> dict[str, Decision]:
        self.site, decisions = judged(self.store, self.site)
        self._all = {decision.url: decision for decision in decisions}
        return self._all


def site_to_ask(store: Store, candidates: list[str]) -> StoredSite:
    """The site that holds the URL, else one that met it, links to it or shares its host."""
    if holder := site_holding(store, candidates[0]):
        return holder
    for url in candidates:
        if met := [site for site, _ in store.sites_that_met(url)]:
            return smallest(met)
    sites = store.sites()
    if len(sites) > 1:
        for url in candidates:
            neighbourhood = store.neighbours(url)
            for source in neighbourhood.into if neighbourhood else ():
                if linking := [s for s, d in store.sites_that_met(source) if d.in_site]:
                    return smallest(linking)
        host = place(candidates[0]).partition("/")[0]
        if nearby := [site for site in sites if place(site.home).startswith(f"{host}/")]:
            return smallest(nearby)
    return find_site(store, None)


def explanation_of(store: Store, site: StoredSite, candidates: list[str]) -> Explanation:
    """`candidates` are the spellings of one URL, the likeliest first."""
    view = _Inquiry(store, site)
    decisions = map(view.decision, candidates)
    decision = next((found for found in decisions if found), None)
    if decision is None:
        return _explain_unfetched(view, candidates)
    end = (decision.same_as and view.decision(decision.same_as)) or decision
    in_site, reason, confidence = end.in_site, end.reason, end.confidence
    if end.outcome is not Outcome.PAGE:
        in_site, why, confidence = _by_rules(view, end.same_as or end.url)
        in_site &= end.outcome is Outcome.FILE
        reason = f"{end.reason}. By its address: {why}" if view.site.rules else end.reason
    if end is not decision:
        reason = f"{reason.rstrip('.')} ({decision.reason.removeprefix('No page: ')})"
    change = None if decision.in_site else history_of(view.site).changes.get(decision.url)
    if change and change.what == "gone":
        fate = f"moved to {change.moved_to}" if change.moved_to else "gone"
        reason = f"{reason.rstrip('.')}. It was a page of the site, and has {fate}"
    return Explanation(
        url=decision.url,
        site=view.site.home,
        in_site=in_site,
        reason=reason,
        confidence=confidence,
        outcome=decision.outcome.value,
        same_as=decision.same_as,
        linked_from=_linking_page(view, decision.url, decision.same_as),
        kind=end.kind,
        kind_reason=end.kind_reason or None,
        copy_of=end.copy_of,
        kind_confidence=end.kind_confidence,
    )


def _explain_unfetched(view: _Inquiry, candidates: list[str]) -> Explanation:
    url = next((u for u in candidates if view.store.neighbours(u)), candidates[0])
    source = _linking_page(view, url)
    in_site, reason, confidence = _by_rules(view, url)
    if looks_like_file(url):
        note = "Its name shows a file, so it was not requested"
    elif source is None:
        note = "It was not fetched, and no fetched page links to it"
    elif in_site and view.site.stopped != "complete":
        note = f"It was not fetched, because the crawl stopped at {view.site.stopped}"
    else:
        note = "It was not fetched"
    return Explanation(
        url=url,
        site=view.site.home,
        in_site=in_site,
        reason=f"{reason.rstrip('.')}. {note}",
        confidence=confidence,
        outcome="not-fetched",
        same_as=None,
        linked_from=source,
    )


def _by_rules(view: _Inquiry, url: str) -> tuple[bool, str, float]:
    rule = view.scope.rule_for(url)
    if rule:
        return rule.include, rule.reason, rule.confidence
    if view.site.rules:
        return False, BEYOND_THE_RULES, 1.0
    return False, f"Out: the {view.site.walk} walk judges only the pages that it visits", 0.5


def _linking_page(view: _Inquiry, url: str, end: str | None = None) -> str | None:
    """The graph draws a link to a redirect as one to its `end`, so the pages are read."""
    neighbourhood = view.store.neighbours(end or url)
    if not neighbourhood or not neighbourhood.into:
        return None
    sources = sorted(neighbourhood.into, key=len)
    others = []
    for source in sources:
        page = next(view.store.pages([source]), None)
        if page and (url in page.links or url in page.hints.related):
            if (decision := view.decision(source)) and decision.in_site:
                return source
            others.append((decision is None, source))
    return min(others, key=lambda other: other[0])[1] if others else None if end else sources[0]
