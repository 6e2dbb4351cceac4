"""The user's last word on a boundary."""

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
from sitewalk.web.urls import origin


def include(prefix: str, *, site: str | None = None, db: Db = None) -> Site:
    """Put everything at or below `prefix` in the site, now and in every later crawl."""
    return _correct(prefix, site, db, include=True)


def exclude(prefix: str, *, site: str | None = None, db: Db = None) -> Site:
    """Leave everything at or below `prefix` out of the site, now and in every later crawl."""
    return _correct(prefix, site, db, include=False)


def corrections(
    site: str | None = None, *, db: Db = None, remove: str | None = None
) -> list[ScopeRule]:
    """The site's corrections, after removing the one for the prefix `remove`."""
    with open_store(db, "write" if remove else "read") as store:
        stored = find_site(store, site)
        rules = store.corrections().get(stored.home, [])
        if remove:
            prefix = _rule(remove, stored, include=True).prefix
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
        is_path = prefix.startswith("/")
        holder = None if site or include or is_path else site_holding(store, prefix)
        stored = holder or find_site(store, site)
        rule = _rule(prefix, stored, include=include)
        others = [r for r in store.corrections().get(stored.home, []) if r.prefix != rule.prefix]
        rules = sorted([*others, rule], key=lambda rule: rule.prefix)
        deciding = Scope(rules).rule_for(stored.home)
        if deciding and not deciding.include:
            raise InputError(
                f"Excluding {rule.prefix} would leave out the home page, {stored.home}.\n"
                "Give a longer prefix, or name the site to correct with --site."
            )
        return _apply(store, stored, rules)


def _rule(prefix: str, site: StoredSite, *, include: bool) -> Rule:
    is_path = prefix.startswith("/") and not prefix.startswith("//")
    return correction(origin(site.home) + prefix if is_path else prefix, include=include)


def _apply(store: Store, site: StoredSite, rules: list[Rule]) -> Site:
    store.save_corrections(site.home, rules)
    return settle(store, corrected(Finding(site, store.decisions(site.home)), rules))
