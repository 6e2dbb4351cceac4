"""One URL of a list, and the stored site that answers for it."""

from typing import NamedTuple

from sitewalk.batch.topic_crawl import TopicCrawl
from sitewalk.crawling.crawl import Crawl
from sitewalk.errors import InputError
from sitewalk.options import CrawlOptions
from sitewalk.stages.saving import finding_of, save_finding
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.urls import spellings


class Gathered(NamedTuple):
    """A list's URL with its stored site, or with the reason why it has none."""

    url: str
    """As it was given."""
    site: StoredSite | None = None
    failure: Fetch | None = None
    """Why the URL gave no page. With neither a site nor a failure, it is not a URL at all."""


def stored_site(store: Store, url: str, options: CrawlOptions, is_sampled: bool) -> Gathered | None:
    """The answer for `url` if it takes no crawl."""
    try:
        site = site_of_seed(store, url)
    except InputError:
        return Gathered(url)
    return Gathered(url, site) if site and _is_fit(site, options, is_sampled) else None


def site_of_seed(store: Store, url: str) -> StoredSite | None:
    return next((site for spelling in spellings(url) if (site := store.site(spelling))), None)


def store_crawl(store: Store, crawl: Crawl) -> Gathered:
    finding = finding_of(store, crawl)
    if finding is None:
        late = Fetch(url=crawl.seed, outcome=Outcome.UNREACHABLE, detail="it took too long")
        return Gathered(crawl.typed, failure=crawl.failure or late)
    before = store.site(finding.site.home)
    is_sampled = isinstance(crawl, TopicCrawl)
    if before and before.home == finding.site.home and _is_fit(before, crawl.options, is_sampled):
        store.save_seed(before.home, crawl.seed)
        return Gathered(crawl.typed, before)
    return Gathered(crawl.typed, save_finding(store, crawl, finding).stored.site)


def _is_fit(site: StoredSite, options: CrawlOptions, is_sampled: bool) -> bool:
    lacks_rendering = options.render and site.stopped == "needs-render"
    lacks_pages = site.stopped in ("interrupted", "unreached") or (
        site.stopped == "sampled" and not is_sampled
    )
    return not (options.refresh or lacks_rendering or lacks_pages)
