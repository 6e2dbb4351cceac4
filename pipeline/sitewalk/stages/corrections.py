"""Applies the user's corrections to a stored site."""

import dataclasses

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, Scope, correction, merged
from sitewalk.crawling.finding import Finding, corrected
from sitewalk.crawling.past import rule_on
from sitewalk.errors import InputError
from sitewalk.options import Kind
from sitewalk.results import Site
from sitewalk.stages.conclude import settle
from sitewalk.store.lookup import site_holding
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.globs import head


def add_correction(
    store: Store, site: StoredSite, typed: str, *, include: bool, kind: Kind | None = None
) -> Site:
    rule = replace(rule_on(site.home, typed, include=include), kind=kind)
    rules = merged(store.corrections().get(site.home, []), [rule])
    deciding = Scope(rules).rule_for(site.home)
    if deciding and not deciding.include:
        raise InputError(
            f"Excluding {rule.prefix} would leave out the home page, {site.home}.\n"
            "Give a narrower rule, or name the site to correct with --site."
        )
    corrected_site = _apply(store, site, rules)
    if _matches_a_known_url(store, site, rule):
        return corrected_site
    warning = (
        f"{rule.prefix} matches no URL that this site has fetched or links to. "
        "It is kept for later crawls; `sitewalk corrections --remove` drops it."
    )
    return dataclasses.replace(corrected_site, warnings=[*corrected_site.warnings, warning])


def remove_correction(store: Store, site: StoredSite, typed: str) -> None:
    rules = store.corrections().get(site.home, [])
    is_listed = any(rule.prefix == typed for rule in rules)
    prefix = typed if is_listed else rule_on(site.home, typed, include=True).prefix
    if all(rule.prefix != prefix for rule in rules):
        raise InputError(
            f"{site.home} has no correction for {prefix}.\n"
            "`sitewalk corrections` lists those that it has."
        )
    _apply(store, site, [rule for rule in rules if rule.prefix != prefix])


def site_of_rule(store: Store, typed: str, include: bool) -> StoredSite | None:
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


def _apply(store: Store, site: StoredSite, rules: list[Rule]) -> Site:
    store.save_corrections(site.home, rules)
    return settle(store, corrected(Finding(site, store.decisions(site.home)), rules))
