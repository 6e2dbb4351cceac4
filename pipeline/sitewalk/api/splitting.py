"""Dividing a whole archive into its sites."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from sitewalk.crawling.finding import Finding
from sitewalk.crawling.replacing import replacement_for
from sitewalk.crawling.split import split_sites
from sitewalk.db import Db, open_store
from sitewalk.options import AnyPath, CrawlOptions
from sitewalk.progress import Progress
from sitewalk.results import Site
from sitewalk.stages.conclude import rank_and_name
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch


def split(archives: AnyPath | Sequence[AnyPath], *, db: Db = None) -> list[Site]:
    """Find, rank and name every site in the archives, and store the links between them."""
    paths = CrawlOptions.of({"archives": archives}).archives
    with Archive(paths) as archive, open_store(db, "create") as store:
        urls = archive.urls()
        unread = set(urls)
        progress = Progress("Records read", len(urls))

        def fetch(url: str) -> Fetch:
            unread.discard(url)
            progress.update(len(urls) - len(unread))
            if stored := store.fetches([url]):
                return stored[url]
            answer, body = archive.fetch(url)
            if answer.is_settled:
                store.save_fetches([(answer, body)])
            return answer

        sites: list[StoredSite] = []
        homes: dict[str, str] = {}
        for found in split_sites(urls, fetch, store.corrections()):
            finding = Finding(replace(found.site, is_split=True), found.decisions)
            replacement = replacement_for(store, finding)
            replacement.save(store)
            site, decisions = replacement.finding
            sites.append(site)
            members = {decision.url for decision in decisions if decision.in_site}
            aliases = {decision.url for decision in decisions if decision.same_as in members}
            homes |= dict.fromkeys(members | aliases, site.home)
        return _conclude(store, sorted(sites, key=lambda site: site.home), homes)


def _conclude(store: Store, sites: list[StoredSite], homes: dict[str, str]) -> list[Site]:
    progress, results = Progress("Sites ranked", len(sites)), []
    for site in sites:
        targets = (homes.get(target, site.home) for _, target in store.outside_links(site.home))
        store.save_site_links(site.home, Counter(home for home in targets if home != site.home))
        results.append(rank_and_name(store, site))
        progress.update(len(results))
    return results
