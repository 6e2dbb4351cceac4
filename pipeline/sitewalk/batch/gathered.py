"""One URL of a list, and the stored site that answers for it."""

import logging
from collections.abc import Iterable
from typing import Literal, NamedTuple

from sitewalk.batch.topic_crawl import TopicCrawl
from sitewalk.crawling.crawl import Crawl
from sitewalk.crawling.fleet import Fleet
from sitewalk.errors import InputError, SitewalkError
from sitewalk.options import CrawlOptions
from sitewalk.stages.conclude import Run, save_run, seed_error
from sitewalk.stages.saving import finding_of, save_finding
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.urls import spellings

logger = logging.getLogger(__name__)

Purpose = Literal["topic", "training", "whole"]
"""The few pages that tell a topic, the pages that a trained model reads, or the whole site."""


class Gathered(NamedTuple):
    """A list's URL with its stored site, or with the reason why it has none."""

    url: str
    """As it was given."""
    site: StoredSite | None = None
    failure: Fetch | None = None
    """Why the URL gave no page. With neither a site nor a failure, it is not a URL at all."""
    run: Run | None = None
    error: str = ""
    """Of a whole crawl, in the words of `crawl`."""


def fleet_for(store: Store, seeds: Iterable[str], options: CrawlOptions, purpose: Purpose) -> Fleet:
    kind = TopicCrawl if purpose == "topic" else Crawl
    return Fleet(store, seeds, options, kind, is_whole=purpose == "whole")


def stored_site(store: Store, url: str, options: CrawlOptions, purpose: Purpose) -> Gathered | None:
    """The answer for `url` if it takes no crawl. A whole crawl resumes from its stored answers."""
    try:
        site = site_of_seed(store, url)
    except InputError as error:
        return Gathered(url, error=str(error))
    is_fit = site and purpose != "whole" and _is_fit(site, options, purpose == "topic")
    return Gathered(url, site) if is_fit else None


def site_of_seed(store: Store, url: str) -> StoredSite | None:
    return next((site for spelling in spellings(url) if (site := store.site(spelling))), None)


def store_crawl(store: Store, crawl: Crawl) -> Gathered:
    """One bad site never stops the others. A store that cannot be written does."""
    try:
        return _stored(store, crawl)
    except Exception as error:
        if isinstance(error, SitewalkError | OSError) and not isinstance(error, InputError):
            raise
        logger.debug("Cannot crawl %s", crawl.seed, exc_info=True)
        cause = str(error) if isinstance(error, InputError) else f"sitewalk failed: {error!r}"
        failure = Fetch(url=crawl.seed, outcome=Outcome.UNREADABLE, detail=cause)
        return Gathered(crawl.typed, failure=failure, error=cause)


def _stored(store: Store, crawl: Crawl) -> Gathered:
    finding = finding_of(store, crawl)
    if finding is None:
        late = Fetch(url=crawl.seed, outcome=Outcome.UNREACHABLE, detail="it took too long")
        return Gathered(crawl.typed, failure=crawl.failure or late, error=str(seed_error(crawl)))
    if crawl.past and crawl.past.is_whole:
        site, run = save_run(store, crawl, finding)
        return Gathered(crawl.typed, site, run=run)
    before = store.site(finding.site.home)
    is_sampled = isinstance(crawl, TopicCrawl)
    if before and before.home == finding.site.home and _is_fit(before, crawl.options, is_sampled):
        store.save_seed(before.home, crawl.seed)
        return Gathered(crawl.typed, before)
    return Gathered(crawl.typed, save_finding(store, crawl, finding).stored.site)


def _is_fit(site: StoredSite, options: CrawlOptions, is_sampled: bool) -> bool:
    lacks_rendering = not options.no_render and site.stopped == "needs-render"
    lacks_pages = site.stopped in ("interrupted", "unreached") or (
        site.stopped == "sampled" and not is_sampled
    )
    return not (options.refresh or lacks_rendering or lacks_pages)
