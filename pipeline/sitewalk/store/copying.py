"""Copies one store into another. What is there already is left alone, so it can be run again."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from sitewalk.progress import Progress
from sitewalk.store.batches import batched
from sitewalk.store.model import SiteLink, StoredSite
from sitewalk.store.protocol import Store
from sitewalk.topics.answer import USER
from sitewalk.web.fetch import Fetch, Outcome

_URLS_AT_ONCE = 100


def copy_store(source: Store, target: Store) -> tuple[int, int]:
    """Return the number of sites and of fetched URLs in `source`."""
    urls, sites = source.fetched_urls(), source.sites()
    progress, done = Progress("URLs copied", len(urls)), 0
    for batch in batched(urls, _URLS_AT_ONCE):
        target.save_fetches(list(_missing_fetches(source, target, batch)))
        done += len(batch)
        progress.update(done)
    ours, theirs = source.corrections(), target.corrections()
    our_labels, their_labels = source.labels(), target.labels()
    for site in sites:
        if our_labels.get(site.home) != their_labels.get(site.home):
            target.save_label(site.home, our_labels.get(site.home))
        if ours.get(site.home) != theirs.get(site.home):
            target.save_corrections(site.home, ours.get(site.home, []))
    progress = Progress("Sites copied", len(sites))
    for done, site in enumerate(sites, 1):
        _copy_site(source, target, site)
        progress.update(done)
    wanted, there = links_by_source(source), links_by_source(target)
    for site in sites:
        if wanted[site.home] != there[site.home]:
            target.save_site_links(site.home, wanted[site.home])
    return len(sites), len(urls)


def links_by_source(store: Store) -> defaultdict[str, list[SiteLink]]:
    links = defaultdict(list)
    for link in store.all_site_links():
        links[link.source].append(link)
    return links


def _missing_fetches(
    source: Store, target: Store, urls: list[str]
) -> Iterator[tuple[Fetch, bytes]]:
    there = target.fetches(urls)
    for url, fetch in source.fetches(urls).items():
        if fetch.page is None:
            # Content outlives a later 404, so it goes first, under an answer that is then replaced.
            for page in source.pages([url]):
                if [page] != list(target.pages([url])):
                    there.pop(url, None)
                    yield Fetch(url=url, outcome=Outcome.PAGE, page=page), source.body(url) or b""
        if there.get(url) != fetch:
            yield fetch, source.body(url) or b""


def _copy_site(source: Store, target: Store, site: StoredSite) -> None:
    home = site.home
    decisions = source.decisions(home)
    if not _has(target, site) or target.decisions(home) != decisions:
        target.save_site(site, decisions)
    if (ranks := source.ranks(home)) and ranks != target.ranks(home):
        target.save_ranks(home, ranks)
    if (topics := source.topics(home)) != target.topics(home):
        for topic in reversed(topics):
            if topic.source != USER:
                target.save_topic(home, topic)


def _has(store: Store, site: StoredSite) -> bool:
    """Whether the store has this very site, perhaps with more seeds."""
    there = store.site(site.seeds[-1] if site.seeds else site.home)
    if there is None or not set(site.seeds) <= set(there.seeds):
        return False
    return replace(there, seeds=site.seeds) == site
