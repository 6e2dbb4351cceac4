"""From an archive to its stored, ranked and named sites, and the links between them."""

from functools import lru_cache

from msgspec.structs import replace

from sitewalk.crawling.finding import Finding
from sitewalk.crawling.offline import read_all
from sitewalk.crawling.replacing import replacement_for
from sitewalk.crawling.split import split_sites
from sitewalk.progress import Progress
from sitewalk.results import Site
from sitewalk.stages.citations import link_sites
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
    for found in split_sites(urls, fetch, store.corrections()):
        finding = Finding(replace(found.site, is_split=True), found.decisions)
        replacement = replacement_for(store, finding)
        replacement.save(store)
        sites.append(replacement.finding.site)
        progress.update(len(sites))
    return _conclude(store, sorted(sites, key=lambda site: site.home))


def _store_answers(store: Store, archive: Archive, urls: list[str]) -> None:
    stored = set(store.fetched_urls())
    unread = [url for url in urls if url not in stored]
    progress, done = Progress("Records read", len(unread)), 0
    for answers in read_all(archive, unread):
        store.save_fetches([(fetch, body) for fetch, body in answers if fetch.is_settled])
        progress.update(done := done + len(answers))


def _conclude(store: Store, sites: list[StoredSite]) -> list[Site]:
    link_sites(store)
    progress, results = Progress("Sites ranked", len(sites)), []
    for site in sites:
        results.append(rank_and_name(store, store.site(site.home) or site))
        progress.update(len(results))
    return results
