"""The links between stored sites, which hold whatever the order of crawling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import msgpack

from sitewalk.boundary.scope import Rule, Scope, prefixes_of
from sitewalk.content.template import Template
from sitewalk.progress import Progress
from sitewalk.stages.kinds import judged
from sitewalk.store.copying import links_by_source
from sitewalk.store.facts import body_targets
from sitewalk.store.links import aliases_in, edges_of
from sitewalk.store.model import SiteLink, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.compression import pack, unpack
from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import origin, place

Citations = dict[str, tuple[int, int]]
"""For each URL beyond a site, how many of its pages link there, and how many in their own text."""


class Cited(NamedTuple):
    """A site that the store lacks."""

    url: str
    citing: set[str]
    """The homes of the sites whose own text links to it."""
    links: int


class Owners:
    """Which stored site a URL belongs to: the one with the longest prefix that holds it."""

    def __init__(self, store: Store, sites: Iterable[StoredSite]) -> None:
        corrections = store.corrections()
        self._by_prefix: defaultdict[str, list[tuple[str, Scope]]] = defaultdict(list)
        self._by_alias: dict[str, str] = {}
        self._left_out: set[str] = set()
        for site in sorted(sites, key=lambda site: (site.pages, site.home)):
            directory = place(site.home).partition("?")[0].rpartition("/")[0] + "/"
            rules = site.rules or [Rule(prefix=directory, include=True, reason="")]
            scope = Scope([*rules, *corrections.get(site.home, ())])
            for rule in scope.rules():
                prefix = rule.prefix.removesuffix("/")
                if rule.include:
                    self._by_prefix[prefix].append((site.home, scope))
                elif not (rule.is_pattern or rule.is_correction):
                    self._left_out.add(prefix)
            self._by_alias |= dict.fromkeys(
                map(place, (*site.seeds, *site.former_homes)), site.home
            )
        self._hosts = {prefix.partition("/")[0] for prefix in self._by_prefix}

    def home_of(self, url: str) -> str | None:
        location = place(url)
        if location.partition("/")[0] in self._hosts:
            for prefix in prefixes_of(location):
                for home, scope in self._by_prefix.get(prefix, ()):
                    if scope.contains(url):
                        return home
        return self._by_alias.get(location)

    def front_of(self, url: str) -> str:
        """Where the unstored site of this URL is likely to start: at its host, unless shared."""
        host, _, path = place(url).partition("?")[0].partition("/")
        first, slash, _ = path.partition("/")
        if known := next((p for p in prefixes_of(f"{host}/{path}") if p in self._left_out), None):
            return f"{origin(url)}{known.removeprefix(host)}/"
        is_shared = first.startswith(("~", "@")) or (host in self._hosts and slash)
        return f"{origin(url)}/{first}/" if is_shared else f"{origin(url)}/"


def link_sites(store: Store) -> list[SiteLink] | None:
    """Brings REFERS_TO up to date. Returns the links, or None if the stored ones still hold."""
    if store.count_sites() < 2 or not store.sites_lacking("citations"):
        return None
    sites = store.sites()
    citations, fresh = citations_of(store, sites)
    owners, links = Owners(store, sites), []
    stored = links_by_source(store)
    for site in sites:
        own = list(_links_of(site.home, unpacked(citations[site.home]), owners))
        if own != stored[site.home]:
            store.save_site_links(site.home, own)
        links += own
    store.save_derived("citations", fresh)  # Last, so that a kill leaves the work to be done again.
    return links


def site_links(store: Store) -> list[SiteLink]:
    links = link_sites(store)
    return store.all_site_links() if links is None else links


def cited_outside(store: Store, sites: list[StoredSite]) -> list[Cited]:
    """The unstored sites that the sites' own text links to, the most widely cited first."""
    owners, (citations, _) = Owners(store, sites), citations_of(store, sites)
    fronts: dict[str, str] = {}
    citing: defaultdict[str, set[str]] = defaultdict(set)
    links: Counter[str] = Counter()
    for home, packed in citations.items():
        for url, (_, in_text) in unpacked(packed).items():
            if in_text and owners.home_of(url) is None:
                front = owners.front_of(url)
                fronts[place(front)] = max(front, fronts.get(place(front), ""))  # https wins.
                citing[place(front)].add(home)
                links[place(front)] += in_text
    cited = (Cited(url, citing[key], links[key]) for key, url in fronts.items())
    unstored = (each for each in cited if owners.home_of(each.url) is None)
    return sorted(unstored, key=lambda each: (-len(each.citing), -each.links, each.url))


def citations_of(
    store: Store, sites: list[StoredSite]
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Every site's, packed, and those among them that had to be read from its pages."""
    stored = store.derived("citations")
    lacking = [site for site in sites if site.home not in stored]
    progress, fresh = Progress("Sites linked", len(lacking)), {}
    for site in lacking:
        fresh[site.home] = pack(msgpack.encode(_read(store, site)))
        progress.update(len(fresh))
    return stored | fresh, fresh


def unpacked(packed: bytes) -> Citations:
    return msgpack.decode(unpack(packed), type=Citations)


def _read(store: Store, site: StoredSite) -> Citations:
    site, decisions = judged(store, site)
    template = site.boilerplate or Template()
    members = {decision.url for decision in decisions if decision.in_site}
    aliases, scope = aliases_in(decisions), Scope(site.rules)
    left_out = {d.url for d in decisions if d.outcome is Outcome.PAGE and not d.in_site}
    links: Counter[str] = Counter()
    in_text: Counter[str] = Counter()
    for page in store.pages(sorted(members)):
        if leaving := edges_of(page, aliases).keys() - members:
            links.update(leaving)
            in_text.update(leaving & body_targets(page, template, aliases))
    beyond = (url for url in sorted(links) if url in left_out or not scope.contains(url))
    return {url: (links[url], in_text[url]) for url in beyond}


def _links_of(home: str, citations: Citations, owners: Owners) -> Iterator[SiteLink]:
    totals: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
    for url, (links, in_text) in citations.items():
        if (target := owners.home_of(url)) not in (None, home) and target:
            totals[target][0] += links
            totals[target][1] += in_text
    return (SiteLink(home, target, *totals[target]) for target in sorted(totals))
