"""From a finished crawl to a stored, ranked and named site."""

import dataclasses
import logging
from collections.abc import Sequence

from msgspec.structs import asdict

from sitewalk.boundary.scope import Scope
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.finding import Finding
from sitewalk.errors import SitewalkError
from sitewalk.results import Changes, ScopeRule, Site
from sitewalk.stages.rank import KEY_PAGES, key_pages, scores_of
from sitewalk.store.model import Decision, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome

logger = logging.getLogger(__name__)

_REMEDIES = {
    Outcome.NOT_ARCHIVED: "Check the URL, or list the archive's sites with `sitewalk split`.",
    Outcome.FORBIDDEN: "No page was fetched. An archive of the site can be read with --from.",
    Outcome.UNREACHABLE: "Check the address and the network, then try again.",
    Outcome.BLOCKED: "If you have an account there, pass --cookies or --header.",
}


def conclude(store: Store, crawl: Crawl) -> Site:
    finding = crawl.finding()
    if finding is None:
        raise seed_error(crawl)
    site = finding.site
    before = store.site(site.home)
    before = before if before and before.home == site.home else None
    if before and _is_lesser_attempt(site, before):
        store.save_seed(site.home, site.seeds[0])
        return dataclasses.replace(describe(store, before, site.seeds[0]), stopped=site.stopped)
    earlier = before or store.site(site.seeds[0])
    if earlier and _method(earlier) != _method(site):
        logger.warning(
            "This site was stored with --walk %s, --features %s and --random-seed %d. It has "
            "been decided afresh, using the stored pages.",
            *_method(earlier),
        )
    changes = None
    if crawl.options.refresh:
        changes = _changes(store.decisions(site.home) if before else [], finding)
    return dataclasses.replace(settle(store, finding), changes=changes)


def settle(store: Store, finding: Finding) -> Site:
    """Store the site, rank it and name its topic."""
    store.save_site(*finding)
    return rank_and_name(store, finding.site)


def rank_and_name(store: Store, site: StoredSite) -> Site:
    from sitewalk.stages.topic import name_topic

    scores_of(store, site)
    name_topic(store, site)
    return describe(store, site)


def describe(store: Store, site: StoredSite, seed: str | None = None) -> Site:
    scope = Scope([*site.rules, *store.corrections().get(site.home, ())])
    return Site(
        site=site.home,
        seed=seed or (site.seeds[-1] if site.seeds else site.home),
        title=site.title,
        walk=site.walk,
        pages=site.pages,
        fetched=site.fetched,
        steps=site.steps,
        stopped=site.stopped,
        key_pages=key_pages(store, site)[:KEY_PAGES],
        topic=store.topic(site.home),
        rules=[ScopeRule(**asdict(rule)) for rule in scope.rules()],
        links_to_sites=store.site_links(site.home),
        warnings=list(site.warnings),
    )


def seed_error(crawl: Crawl) -> SitewalkError:
    failure = crawl.failure
    if failure is None or crawl.stopped != "complete":
        return SitewalkError(f"Stopped ({crawl.stopped}) before {crawl.seed} had answered.")
    where = "" if failure.url in crawl.spellings else f"it leads to {failure.url}, and "
    remedy = _REMEDIES.get(failure.outcome, "Start from the URL of a page of the site.")
    return SitewalkError(f"Cannot crawl {crawl.seed}: {where}{failure.detail}.\n{remedy}")


def _method(site: StoredSite) -> tuple[str, str, int]:
    return site.walk, site.features, site.random_seed


def _is_lesser_attempt(site: StoredSite, before: StoredSite) -> bool:
    """A run that was broken off early must not replace what an earlier run found."""
    return site.stopped in ("interrupted", "max-time") and site.fetched < before.fetched


def _changes(earlier: Sequence[Decision], finding: Finding) -> Changes:
    old = {decision.url: decision.digest for decision in earlier if decision.in_site}
    new = {decision.url: decision.digest for decision in finding.decisions if decision.in_site}
    met = {decision.url for decision in finding.decisions}
    is_whole = finding.site.stopped == "complete"
    return Changes(
        added=sorted(new.keys() - old.keys()),
        changed=sorted(url for url in new.keys() & old.keys() if new[url] != old[url]),
        gone=sorted(url for url in old.keys() - new.keys() if is_whole or url in met),
    )
