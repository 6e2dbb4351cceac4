"""From an archive to its stored, ranked and named sites, and the links between them."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from sitewalk.crawling.finding import Finding
from sitewalk.crawling.offline import read_all
from sitewalk.crawling.replacing import replacement_for
from sitewalk.crawling.split import split_sites
from sitewalk.progress import Progress
from sitewalk.results import Site
from sitewalk.stages.conclude import rank_and_name
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.web.archives import Archive
from sitewalk.web.fetch import Fetch


def split_archive(store: Store, archive: Archive) -> list[Site]:
    urls = archive.urls()
    _store_answers(store, archive, urls)

    @lru_cache(maxsize=32)
    def fetch(url: str) -> Fetch:
        if stored := store.fetches([url]):
            return stored[url]
        answer, body = archive.fetch(url)
        if answer.is_settled:
            store.save_fetches([(answer, body)])
        return answer

    progress = Progress("Sites found")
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
        progress.update(len(sites))
    return _conclude(store, sorted(sites, key=lambda site: site.home), homes)


def _store_answers(store: Store, archive: Archive, urls: list[str]) -> None:
    stored = set(store.fetched_urls())
    unread = [url for url in urls if url not in stored]
    progress, done = Progress("Records read", len(unread)), 0
    for answers in read_all(archive, unread):
        store.save_fetches([(fetch, body) for fetch, body in answers if fetch.is_settled])
        progress.update(done := done + len(answers))


def _conclude(store: Store, sites: list[StoredSite], homes: dict[str, str]) -> list[Site]:
    progress, results = Progress("Sites ranked", len(sites)), []
    for site in sites:
        targets = (homes.get(target, site.home) for _, target in store.outside_links(site.home))
        store.save_site_links(site.home, Counter(home for home in targets if home != site.home))
        results.append(rank_and_name(store, site))
        progress.update(len(results))
    return results
