"""What a crawl takes over from the stored site, which outlives its address."""

import dataclasses
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, correction, merged
from sitewalk.boundary.walk import Corrections
from sitewalk.options import DEFAULT_MAX_PAGES, CrawlOptions
from sitewalk.store.history import history_of
from sitewalk.store.lookup import decision_on
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.urls import origin, place, spellings, twins

_DEFINING = ("seed_is_home", "every_url", "documents", "max_pages", "render", "no_render")
_METHOD = ("walk", "features", "random_seed")


class Relocation(NamedTuple):
    """What lay below one prefix now lies below another."""

    old: str
    new: str

    @classmethod
    def between(cls, old_url: str, new_url: str) -> "Relocation":
        old, new = (place(url).partition("?")[0].split("/")[:-1] for url in (old_url, new_url))
        while len(old) > 1 and len(new) > 1 and old[-1] == new[-1]:
            del old[-1], new[-1]
        return cls("/".join(old) + "/", "/".join(new) + "/")

    def spellings_of(self, rule: Rule) -> list[Rule]:
        """The likeliest first. A home that only goes deeper, as to `/en/`, may go alone."""
        goes_deeper = _path(self.new).startswith(_path(self.old))
        if not rule.prefix.startswith(self.old) or (
            goes_deeper and rule.prefix.startswith(self.new)
        ):
            return [rule]
        moved = self.new + rule.prefix.removeprefix(self.old)
        stayed = f"{self.new.partition('/')[0]}/{_path(rule.prefix)}"
        return [
            replace(rule, prefix=prefix, reason=rule.reason.replace(rule.prefix, prefix))
            for prefix in dict.fromkeys(
                [stayed if goes_deeper else moved, moved, stayed, rule.prefix]
            )
        ]


def _path(prefix: str) -> str:
    return prefix.partition("/")[2]


def rules_given(options: CrawlOptions, landing: str) -> list[Rule]:
    """Those of --include and --exclude. A path is on the host where the seed lands."""
    given = [(t, True) for t in options.include] + [(t, False) for t in options.exclude]
    return [rule_on(landing, typed, include=include) for typed, include in given]


def rule_on(home: str, typed: str, *, include: bool) -> Rule:
    is_path = typed.startswith("/") and not typed.startswith("//")
    return correction(origin(home) + typed if is_path else typed, include=include)


def settings_of(options: CrawlOptions) -> dict[str, bool | int]:
    """What is to hold for the site's later crawls. A low limit is only for one run."""
    values = {name: getattr(options, name) for name in _DEFINING}
    values["max_pages"] *= options.max_pages > DEFAULT_MAX_PAGES
    return {name: value for name, value in values.items() if value}


def sites_at(store: Store, url: str) -> list[StoredSite]:
    """Those with this seed or home, by either scheme and with or without `www.`."""
    found = (store.site(spelling) for spelling in dict.fromkeys([url, *twins(url)]))
    return list({site.home: site for site in found if site}.values())


class Past:
    """The store's side of one crawl. The sites of a list take over only their corrections."""

    def __init__(
        self, store: Store, seed: str, *, is_whole: bool, archived: Sequence[str] = ()
    ) -> None:
        self._store, self._seed, self.is_whole = store, spellings(seed)[0], is_whole
        self.archived = archived
        """The pages that a crawl of ours saved in the archives that are being read."""

    @cached_property
    def _site(self) -> StoredSite | None:
        return next(iter(sites_at(self._store, self._seed)), None)

    @cached_property
    def _landing(self) -> str:
        """Where the seed led before."""
        assert self._site
        seed = next((s for s in self._site.seeds if place(s) == place(self._seed)), self._site.home)
        decision = decision_on(self._store, self._site, seed)
        return (decision and decision.same_as) or seed

    def completing(self, options: CrawlOptions) -> CrawlOptions:
        """The options, with the site's own value for each that defines it and was not given."""
        if not self.is_whole or options.replace or (site := self._site) is None:
            return options
        kept: dict[str, object] = dict(site.settings or {})
        if site.settings is None and options.refresh and site.stopped != "sampled":
            kept["seed_is_home"] = site.is_pinned
        if self._landing != site.home:
            kept.pop("seed_is_home", None)
        if options.refresh and set(_METHOD).isdisjoint(options.given):
            kept |= {name: getattr(site, name) for name in _METHOD}
        if options.no_render:
            kept.pop("render", None)
        if options.render or not options.refresh:  # A plain crawl is how to get what was left.
            kept.pop("no_render", None)
        if kept.get("walk", options.walk) != "guided":
            kept.pop("documents", None)
        taken = {name: value for name, value in kept.items() if name not in options.given}
        return dataclasses.replace(options, **taken)  # type: ignore[arg-type]

    def rules(self, landing: str, corrections: Corrections) -> list[Rule]:
        """The site's corrections, at every address that they may have now."""
        if not corrections or (site := self._site) is None or site.home not in corrections:
            return []
        move = Relocation.between(self._landing, landing)
        return merged(*map(move.spellings_of, corrections[site.home]))

    def pages(self, home: str, aliases: Collection[str], options: CrawlOptions) -> list[str]:
        """What the site had, and what it has lost but may have got back."""
        if not self.is_whole:
            return []
        urls: list[str] = []
        method = tuple(getattr(options, name) for name in _METHOD)
        for site in [] if options.replace else predecessors(self._store, self._seed, home, aliases):
            is_narrowed = options.seed_is_home and not site.is_pinned
            if tuple(getattr(site, name) for name in _METHOD) == method and not is_narrowed:
                had = [d.url for d in self._store.decisions(site.home) if d.in_site]
                urls += (respelt(url, site.home, home) for url in [*had, *history_of(site).lost()])
        return list(dict.fromkeys(urls))


def predecessors(store: Store, seed: str, home: str, aliases: Collection[str]) -> list[StoredSite]:
    """The stored sites that the one at `home` carries on. `aliases` lead to `home`."""
    places = {place(url) for url in (home, *aliases)}
    candidates = [
        *sites_at(store, home),
        *sites_at(store, seed),
        *filter(None, map(store.site, aliases)),
    ]

    def is_carried_on(site: StoredSite) -> bool:
        return place(site.home) in places or {place(seed)} == set(map(place, site.seeds))

    found = {site.home: site for site in candidates if is_carried_on(site)}
    return sorted(found.values(), key=lambda site: site.home != home)


def respelt(url: str, old_home: str, new_home: str) -> str:
    """With the new home's scheme and `www.`, if it has the old one's and only those differ."""
    old, new = origin(old_home), origin(new_home)
    is_twin = place(old) == place(new) and url.startswith(f"{old}/")
    return new + url.removeprefix(old) if is_twin else url
