"""From a finished crawl to a stored, ranked and named site."""

import dataclasses
import logging
import shlex
from pathlib import Path

from msgspec import convert
from msgspec.structs import asdict, replace

from sitewalk.boundary.doubts import unsettled
from sitewalk.boundary.scope import Scope
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.finding import Finding
from sitewalk.crawling.reach import unreached
from sitewalk.crawling.replacing import method_of, replacement_for
from sitewalk.errors import SitewalkError
from sitewalk.results import BoundaryDoubt, Changes, ScopeRule, Site, UrlPattern
from sitewalk.stages.archive import finish_archive
from sitewalk.stages.changes import changes_between
from sitewalk.stages.kinds import judged, with_kinds
from sitewalk.stages.rank import scores_of
from sitewalk.store.model import StoredChanges, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome

logger = logging.getLogger(__name__)

_KEY_PAGES = 10
_TO_REPLACE = "If they have really gone, --replace drops them."
_REMEDIES = {
    Outcome.NOT_ARCHIVED: "Check the URL, or list the archive's sites with `sitewalk split`.",
    Outcome.FORBIDDEN: "No page was fetched. An archive of the site can be read with --from.",
    Outcome.UNREACHABLE: "Check the address and the network, then try again.",
    Outcome.BLOCKED: "If you have an account there, pass --cookies or --header.",
}


def conclude(store: Store, crawl: Crawl) -> Site:
    found = crawl.finding()
    if found is None:
        raise seed_error(crawl)
    crawl.forget()
    options = crawl.options
    if stored := store.site(found.site.seeds[0]) or store.site(found.site.home):
        judged(store, stored)  # Content is kept where its pattern is now skipped.
    replacement = replacement_for(
        store, found, is_refresh=options.refresh, is_forced=options.replace
    )
    before, after = replacement.before, with_kinds(store, replacement.finding)
    if before and method_of(before.site) != method_of(after.site):
        logger.warning(
            "This site was stored with --walk %s, --features %s and --random-seed %d. It has "
            "been decided afresh, using the stored pages.",
            *method_of(before.site),
        )
    checked = {d.url for d in found.decisions if d.outcome is Outcome.PAGE} - crawl.unchecked.keys()
    changes = None
    if options.refresh and before:
        changes, template = changes_between(store, before, after, checked)
        kept = convert(dataclasses.asdict(changes), StoredChanges)
        after = Finding(replace(after.site, template=template, changes=kept), after.decisions)
    elif options.refresh:
        changes = Changes(
            added=sorted(d.url for d in after.decisions if d.in_site), changed=[], gone=[]
        )
    replacement._replace(finding=after).save(store)
    site = dataclasses.replace(rank_and_name(store, after.site), changes=changes)
    if options.warc:
        finish_archive(store, site.site, Path(options.warc))
    return _as_this_run_saw_it(site, crawl, found, after, checked)


def _as_this_run_saw_it(
    site: Site, crawl: Crawl, found: Finding, stored: Finding, checked: set[str]
) -> Site:
    """The stored site may be whole although this run was not."""
    members = {decision.url for decision in stored.decisions if decision.in_site}
    obstacles = [crawl.unchecked[url] for url in sorted(members & crawl.unchecked.keys())]
    missed = found.site.unreached + len(unreached(obstacles, checked))
    warnings = list(found.site.warnings)
    if obstacles:
        warnings.append(
            f"{len(obstacles):,} stored pages could not be checked, and are kept as they were "
            f"({obstacles[0].url}: {obstacles[0].detail}). {_TO_REPLACE}"
        )
    if unmet := len(members - checked - crawl.unchecked.keys()):
        warnings.append(
            f"{unmet:,} stored pages that this run did not meet are kept. {_TO_REPLACE}"
        )
    stopped = "unreached" if missed and found.site.stopped == "complete" else found.site.stopped
    return dataclasses.replace(
        site, stopped=stopped, unreached=missed, requests=crawl.requests, warnings=warnings
    )


def settle(store: Store, finding: Finding) -> Site:
    """Store the site, rank it and name its topic."""
    finding = with_kinds(store, finding)
    store.save_site(*finding)
    return rank_and_name(store, finding.site)


def rank_and_name(store: Store, site: StoredSite) -> Site:
    from sitewalk.stages.topic import name_topic

    scores_of(store, site)
    if store.topic(site.home) is None:
        name_topic(store, site)
    return describe(store, site)


def describe(store: Store, site: StoredSite) -> Site:
    site = site if site.kinds is not None else judged(store, site).site
    corrections = store.corrections().get(site.home, [])
    scope = Scope([*site.rules, *corrections])
    flags = ["--site", site.home]
    return Site(
        site=site.home,
        seed=site.seeds[-1] if site.seeds else site.home,
        title=site.title,
        walk=site.walk,
        pages=site.pages,
        fetched=site.fetched,
        steps=site.steps,
        stopped=site.stopped,
        unreached=site.unreached,
        key_pages=[url for url, _ in site.key_pages[:_KEY_PAGES]],
        kinds={str(kind): count for kind, count in (site.kinds or {}).items()},
        patterns=[
            UrlPattern(**asdict(p), command=shlex.join(["sitewalk", "include", p.pattern, *flags]))
            for p in site.patterns
        ],
        topic=store.topic(site.home),
        rules=[ScopeRule(**asdict(rule)) for rule in scope.rules()],
        doubts=[
            BoundaryDoubt(**asdict(doubt), command=doubt.command(*flags))
            for doubt in unsettled(site.doubts, corrections)
        ],
        links_to_sites=store.site_links(site.home),
        warnings=list(site.warnings),
    )


def seed_error(crawl: Crawl) -> SitewalkError:
    failure = crawl.failure
    if failure is None or crawl.stopped != "complete":
        return SitewalkError(f"Stopped ({crawl.stopped}) before {crawl.seed} had answered.")
    where = "" if failure.url in crawl.spellings else f"it leads to {failure.url}, and "
    remedy = _REMEDIES.get(failure.outcome, "Start from the URL of a page of the site.")
    if crawl.unchecked:
        remedy = (
            "The stored site is kept as it was. Try again later, or accept this with --replace."
        )
    return SitewalkError(f"Cannot crawl {crawl.seed}: {where}{failure.detail}.\n{remedy}")
