"""From a finished crawl to a stored, ranked and named site."""

import dataclasses
from pathlib import Path

from msgspec.structs import asdict

from sitewalk.boundary.doubts import unsettled
from sitewalk.boundary.scope import Scope
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.finding import Finding
from sitewalk.errors import SitewalkError
from sitewalk.results import BoundaryDoubt, Changes, KindDoubt, ScopeRule, Site, UrlPattern
from sitewalk.stages.archive import finish_archive
from sitewalk.stages.citations import link_sites
from sitewalk.stages.commands import command_for, flags_for
from sitewalk.stages.graph import show_site
from sitewalk.stages.history import last_changes
from sitewalk.stages.kinds import judged_site, with_kinds
from sitewalk.stages.rank import scores_of
from sitewalk.stages.saving import finding_of, save_finding
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.topics.answer import USER
from sitewalk.web.fetch import Outcome

_KEY_PAGES = 10
_TO_REPLACE = "If they have really gone, --replace drops them."
_REMEDIES = {
    Outcome.NOT_ARCHIVED: "Check the URL, or list the archive's sites with `sitewalk split`.",
    Outcome.FORBIDDEN: "No page was fetched. An archive of the site can be read with --from.",
    Outcome.UNREACHABLE: "Check the address and the network, then try again.",
    Outcome.BLOCKED: "If you have an account there, pass --cookies or --header.",
}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Run:
    """What a summary says of one crawl. The stored site may be whole although the run was not."""

    seed: str
    stopped: str
    unreached: int
    requests: int
    warnings: list[str]
    changes: Changes | None


def conclude(store: Store, crawl: Crawl) -> Site:
    found = finding_of(store, crawl)
    if found is None:
        raise seed_error(crawl)
    stored, run = save_run(store, crawl, found)
    link_sites(store)
    site = summary_of(store, stored, run)
    if crawl.options.warc:
        finish_archive(store, site.site, Path(crawl.options.warc))
    return site


def summary_of(store: Store, site: StoredSite, run: Run) -> Site:
    return dataclasses.replace(rank_and_name(store, site), **vars(run))


def save_run(store: Store, crawl: Crawl, found: Finding) -> tuple[StoredSite, Run]:
    crawl.forget()
    saved = save_finding(store, crawl, found)
    members = {decision.url for decision in saved.stored.decisions if decision.in_site}
    warnings = list(found.site.warnings)
    if unchecked := sorted(members & crawl.unchecked.keys()):
        warnings.append(
            f"{len(unchecked):,} stored pages could not be checked, and are kept as they were "
            f"({unchecked[0]}: {crawl.unchecked[unchecked[0]].detail}). {_TO_REPLACE}"
        )
    if unmet := len(members - saved.checked - crawl.unchecked.keys()):
        warnings.append(
            f"{unmet:,} stored pages that this run did not meet are kept. {_TO_REPLACE}"
        )
    changes = None
    if crawl.options.refresh:
        all_new = Changes(added=sorted(members), changed=[], gone=[])
        changes = all_new if saved.is_new else last_changes(saved.stored.site)
    return saved.stored.site, Run(
        seed=crawl.seed,
        stopped=found.site.stopped,
        unreached=found.site.unreached,
        requests=crawl.requests,
        warnings=warnings,
        changes=changes,
    )


def settle(store: Store, finding: Finding) -> Site:
    """Store the site, rank it and name its topic."""
    finding = with_kinds(store, finding)
    store.save_site(*finding)
    link_sites(store)
    return rank_and_name(store, finding.site)


def rank_and_name(store: Store, site: StoredSite) -> Site:
    from sitewalk.stages.topic import name_topic

    scores_of(store, site)
    if all(topic.source == USER for topic in store.topics(site.home)):
        name_topic(store, site)
    show_site(store, site)
    return describe(store, site)


def describe(store: Store, site: StoredSite) -> Site:
    site = judged_site(store, site)
    corrections = store.corrections().get(site.home, [])
    scope, topics = Scope([*site.rules, *corrections]), store.topics(site.home)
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
            UrlPattern(**asdict(p), command=command_for(store, site, "include", p.pattern))
            for p in site.patterns
        ],
        topic=topics[0] if topics else None,
        topics=topics,
        rules=[ScopeRule(**asdict(rule)) for rule in scope.rules()],
        doubts=[
            BoundaryDoubt(**asdict(doubt), command=doubt.command(*flags_for(store, site)))
            for doubt in unsettled(site.doubts, corrections)
        ],
        kind_doubts=[
            KindDoubt(
                pattern=doubt.pattern,
                kind=doubt.kind,
                confidence=doubt.confidence,
                pages=doubt.pages,
                reason=doubt.reason,
                command=command_for(
                    store, site, "include", doubt.pattern, "--kind", doubt.other_kind
                ),
            )
            for doubt in site.kind_doubts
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
    if failure.outcome is Outcome.BLOCKED and crawl.credentials.are_given:
        remedy = (
            crawl.credentials.trouble_at(failure.url)
            or "The session has ended or was never valid. Log in again."
        )
    elif crawl.unchecked:
        remedy = (
            "The stored site is kept as it was. Try again later, or accept this with --replace."
        )
    return SitewalkError(f"Cannot crawl {crawl.seed}: {where}{failure.detail}.\n{remedy}")
