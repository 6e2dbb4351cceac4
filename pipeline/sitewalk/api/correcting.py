"""The user's last word on a boundary."""

from dataclasses import replace

from msgspec.structs import asdict

from sitewalk.boundary.scope import Rule, Scope, correction
from sitewalk.crawling.finding import Finding, corrected
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.results import ScopeRule, Site
from sitewalk.stages.conclude import settle
from sitewalk.store.lookup import find_site, site_holding
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.globs import head
from sitewalk.web.urls import origin


def include(prefix: str, *, site: str | None = None, db: Db = None) -> Site:
    """Put a prefix, or a pattern with `*`, in the site, now and in every later crawl."""
    return _correct(prefix, site, db, include=True)


def exclude(prefix: str, *, site: str | None = None, db: Db = None) -> Site:
    """Leave a prefix, or a pattern with `*`, out of the site, now and in every later crawl."""
    return _correct(prefix, site, db, include=False)


def corrections(
    site: str | None = None, *, db: Db = None, remove: str | None = None
) -> list[ScopeRule]:
    """The site's corrections, after removing the one for the prefix `remove`."""
    with open_store(db, "write" if remove else "read") as store:
        stored = find_site(store, site)
        rules = store.corrections().get(stored.home, [])
        if remove:
            is_listed = any(rule.prefix == remove for rule in rules)
            prefix = remove if is_listed else _rule(remove, stored, include=True).prefix
            if all(rule.prefix != prefix for rule in rules):
                raise InputError(
                    f"{stored.home} has no correction for {prefix}.\n"
                    "`sitewalk corrections` lists those that it has."
                )
            rules = [rule for rule in rules if rule.prefix != prefix]
            _apply(store, stored, rules)
        return [ScopeRule(**asdict(rule)) for rule in rules]


def _correct(prefix: str, site: str | None, db: Db, *, include: bool) -> Site:
    with open_store(db, "write") as store:
        holder = None if site or prefix.startswith("/") else _holder(store, prefix, include)
        stored = holder or find_site(store, site)
        rule = _rule(prefix, stored, include=include)
        others = [r for r in store.corrections().get(stored.home, []) if r.prefix != rule.prefix]
        rules = sorted([*others, rule], key=lambda rule: rule.prefix)
        deciding = Scope(rules).rule_for(stored.home)
        if deciding and not deciding.include:
            raise InputError(
                f"Excluding {rule.prefix} would leave out the home page, {stored.home}.\n"
                "Give a narrower rule, or name the site to correct with --site."
            )
        corrected_site = _apply(store, stored, rules)
        if _matches_a_known_url(store, stored, rule):
            return corrected_site
        warning = (
            f"{rule.prefix} matches no URL that this site has fetched or links to. "
            "It is kept for later crawls; `sitewalk corrections --remove` drops it."
        )
        return replace(corrected_site, warnings=[*corrected_site.warnings, warning])


def _holder(store: Store, typed: str, include: bool) -> StoredSite | None:
    """The site that a rule lies in. What is included by its prefix lies in another."""
    rule = correction(typed, include=include)
    if not rule.is_pattern:
        return None if include else site_holding(store, typed.strip().removesuffix("*"))
    start = head(rule.prefix)
    return site_holding(store, f"http://{start}") if "/" in start else None


def _matches_a_known_url(store: Store, site: StoredSite, rule: Rule) -> bool:
    if any(rule.covers(decision.url) for decision in store.decisions(site.home)):
        return True
    return any(map(rule.covers, (url for _, url in store.outside_links(site.home))))


def _rule(prefix: str, site: StoredSite, *, include: bool) -> Rule:
    is_path = prefix.startswith("/") and not prefix.startswith("//")
    return correction(origin(site.home) + prefix if is_path else prefix, include=include)


def _apply(store: Store, site: StoredSite, rules: list[Rule]) -> Site:
    store.save_corrections(site.home, rules)
    return settle(store, corrected(Finding(site, store.decisions(site.home)), rules))
