"""Which stored site, and which stored URL, a user means by what they typed."""

from sitewalk.boundary.scope import Scope
from sitewalk.errors import InputError
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.urls import spellings, twins, with_route, without_index


def variants(typed: str) -> list[str]:
    """The URL as typed, then with the differences that people overlook."""
    urls = spellings(typed)
    plain = without_index(urls[0])
    shapes = [urls[0], plain]
    if "?" not in plain:
        shapes += [plain + "index.html", plain[:-1]] if plain.endswith("/") else [plain + "/"]
    others = [twin for shape in shapes if shape.count("/") > 2 for twin in twins(shape)]
    route = with_route(f"{urls[0]}#{typed.strip().partition('#')[2]}") or urls[0]
    return list(dict.fromkeys([route, *urls, *others]))


def find_site(store: Store, typed: str | None) -> StoredSite:
    """A match on a seed or home wins, then the smallest site that holds the URL."""
    if typed is None:
        return _only_site(store)
    if site := site_holding(store, typed):
        return site
    raise InputError(
        f"No stored site holds {spellings(typed)[0]}.\n"
        "`sitewalk sites` lists the stored ones, and `sitewalk crawl URL` adds one."
    )


def site_holding(store: Store, typed: str) -> StoredSite | None:
    urls = variants(typed)
    for url in urls:
        if site := store.site(url):
            return site
    for url in urls:
        if holders := [s for s, d in store.sites_that_met(url) if followed(store, s, d).in_site]:
            return smallest(holders)
    corrections = store.corrections()
    holders = [
        site
        for site in store.sites()
        if Scope([*site.rules, *corrections.get(site.home, ())]).contains(urls[0])
    ]
    return smallest(holders) if holders else None


def decision_on(store: Store, site: StoredSite, url: str) -> Decision | None:
    return next((d for s, d in store.sites_that_met(url) if s.home == site.home), None)


def followed(store: Store, site: StoredSite, decision: Decision) -> Decision:
    """The decision on the page that a redirect or second spelling leads to."""
    return (decision.same_as and decision_on(store, site, decision.same_as)) or decision


def smallest(sites: list[StoredSite]) -> StoredSite:
    return min(sites, key=lambda site: (site.pages, site.home))


def _only_site(store: Store) -> StoredSite:
    sites = store.sites()
    if len(sites) == 1:
        return sites[0]
    if not sites:
        raise InputError("The store holds no site yet.\nRun `sitewalk crawl URL` to its end first.")
    raise InputError(
        f"The store holds {len(sites):,} sites, so name one, such as {sites[0].home}\n"
        "`sitewalk sites` lists them."
    )
