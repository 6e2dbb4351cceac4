"""Gives each page of a site its kind, and chooses its key pages, from the stored pages alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, Scope, correction
from sitewalk.crawling.finding import Finding
from sitewalk.options import Kind
from sitewalk.stages.site_model import learn_boilerplate, model_of
from sitewalk.store.links import aliases_in
from sitewalk.store.model import Decision, StoredKindDoubt, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome

if TYPE_CHECKING:
    from sitewalk.content.kinds import Judgement
    from sitewalk.content.site import SiteModel

STORED_KEY_PAGES = 50
_DAMAGED = "its stored copy is damaged"
_WALLED = "show only a title and the same notice"


def judged(store: Store, site: StoredSite) -> Finding:
    """A stored site with its kinds and template. What it lacks of them is worked out now."""
    finding = Finding(site, store.decisions(site.home))
    if site.kinds is None or any(d.in_site and d.kind is None for d in finding.decisions):
        finding = with_kinds(store, finding, may_merge=False)
    elif site.boilerplate is None:
        site = replace(site, boilerplate=learn_boilerplate(store, finding.decisions))
        finding = Finding(site, finding.decisions)
    else:
        return finding
    store.save_kinds(*finding)
    return finding


def judged_site(store: Store, site: StoredSite) -> StoredSite:
    """The site of `judged`, without reading its decisions when it lacks nothing."""
    return site if site.boilerplate is not None else judged(store, site).site


def judge_the_rest(store: Store) -> None:
    for site in store.sites():
        judged_site(store, site)


def with_kinds(store: Store, finding: Finding, *, may_merge: bool = True) -> Finding:
    """`may_merge` lets a second address of the home page become an alias of it."""
    site, decisions = finding
    rules = store.corrections().get(site.home, [])
    model = model_of(store, finding)
    kinds = _kinds(model, rules, decisions)
    if may_merge and (twin := _twin_of_home(model, kinds)):
        reason = f"No page: it shows the same page as {site.home}"
        alias = Decision(url=twin, outcome=Outcome.REDIRECT, reason=reason, same_as=site.home)
        decisions = [
            alias if d.url == twin else replace(d, same_as=site.home) if d.same_as == twin else d
            for d in decisions
        ]
        site = replace(site, pages=site.pages - 1, fetched=site.fetched - 1)
        model.aliases |= aliases_in(decisions)
        del model.pages[twin]
        kinds = _kinds(model, rules, decisions)

    def with_kind(decision: Decision) -> Decision:
        if not decision.in_site:
            if decision.kind is None:
                return decision
            return replace(decision, kind=None, kind_reason="", kind_confidence=None, copy_of=None)
        if (found := kinds.get(decision.url)) is None:
            return replace(decision, kind=decision.kind or "content", kind_reason=_DAMAGED)
        is_filtered = found.kind != "content" and "&" in decision.url.partition("?")[2]
        return replace(
            decision,
            can_be_key=decision.can_be_key and not is_filtered,
            kind=found.kind,
            kind_reason=found.reason,
            kind_confidence=found.confidence,
            copy_of=found.copy_of,
            is_noindex=model.pages[decision.url].is_noindex,
        )

    decisions = sorted(map(with_kind, decisions), key=lambda decision: decision.url)
    counts = Counter(decision.kind for decision in decisions)
    site = replace(
        site,
        kinds={kind: counts[kind] for kind in get_args(Kind)},
        key_pages=tuple(islice(_key_pages(store, model, kinds, decisions), STORED_KEY_PAGES)),
        boilerplate=learn_boilerplate(store, decisions),
        kind_doubts=tuple(_doubts(model, kinds)),
        warnings=(*(w for w in site.warnings if _WALLED not in w), *_warnings(kinds)),
    )
    return Finding(site, decisions)


def key_pages_of(store: Store, site: StoredSite, top: int) -> list[tuple[str, str]]:
    """Each URL with its reason, home first. `top=0` gives them all."""
    if 0 < top <= STORED_KEY_PAGES:
        return list(judged_site(store, site).key_pages[:top])
    finding = judged(store, site)
    model = model_of(store, finding)
    kinds = _kinds(model, store.corrections().get(site.home, []), finding.decisions)
    return list(islice(_key_pages(store, model, kinds, finding.decisions), top or None))


def _kinds(
    model: "SiteModel", rules: Iterable[Rule], decisions: Iterable[Decision]
) -> dict[str, "Judgement"]:
    from sitewalk.content.kinds import judge_pages

    excluded = {d.url for d in decisions if not d.in_site and d.url != model.home}
    kinds = judge_pages(model, model.pages.values())
    if originals := excluded.intersection(j.copy_of for u, j in kinds.items() if u not in excluded):
        kinds = judge_pages(model, [p for p in model.pages.values() if p.url not in originals])
    kinds = {url: found for url, found in kinds.items() if url not in excluded}
    if scope := (given := [rule for rule in rules if rule.kind]) and Scope(given):
        for url, found in kinds.items():
            if url != model.home and (rule := scope.rule_for(url)) and rule.kind:
                kinds[url] = found.corrected(rule.kind, f"you gave this kind to {rule.prefix}")
    return kinds


def _doubts(model: "SiteModel", kinds: Mapping[str, "Judgement"]) -> Iterator[StoredKindDoubt]:
    from sitewalk.content.kinds import find_doubts

    for rule, pages, found in find_doubts(
        model, kinds, lambda r: correction(r, include=True).covers
    ):
        yield StoredKindDoubt(
            pattern=rule,
            kind=found.kind,
            confidence=found.confidence,
            pages=pages,
            reason=found.reason,
            other_kind=found.otherwise,
        )


def _warnings(kinds: Mapping[str, "Judgement"]) -> Iterator[str]:
    for notice, pages in Counter(j.notice for j in kinds.values() if j.notice).most_common(1):
        yield (
            f"{pages:,} pages {_WALLED}: {notice!r}. They are not content. "
            "If it asks for a login, pass --cookies or --header."
        )


def _twin_of_home(model: "SiteModel", kinds: Mapping[str, "Judgement"]) -> str | None:
    """The copy of the home page that the site's links lead to, if none leads to the page itself."""
    home = model.pages[model.home]
    twins = {
        u for u, j in kinds.items() if j.copy_of == home.url and model.pages[u].title == home.title
    }
    pages = model.pages.values() if twins else ()
    linked = Counter(model.aliases.get(url, url) for page in pages for url in page.links)
    best = max(sorted(twins), key=linked.__getitem__, default=None)
    return best if best and linked[best] > 2 * linked[home.url] else None


def _key_pages(
    store: Store,
    model: "SiteModel",
    kinds: Mapping[str, "Judgement"],
    decisions: list[Decision],
) -> Iterator[tuple[str, str]]:
    from sitewalk.content.outline.main_sections import main_sections
    from sitewalk.ranking.key_pages import key_pages

    allowed = {d.url for d in decisions if d.can_be_key}
    menu = [url for home in store.pages([model.home]) for url in home.design.menu]
    return key_pages(model, menu, main_sections(model, kinds, store.pages), kinds, allowed)
