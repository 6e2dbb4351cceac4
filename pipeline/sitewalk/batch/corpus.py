"""Whole crawls of a list of sites, with a summary for each row."""

from sitewalk.batch.gather import gather_sites
from sitewalk.batch.gathered import Gathered, site_of_seed
from sitewalk.options import CrawlOptions
from sitewalk.progress import Progress
from sitewalk.results import FailedSeed, Site
from sitewalk.stages.citations import link_sites
from sitewalk.stages.conclude import summary_of
from sitewalk.store.protocol import Store
from sitewalk.web.urls import as_shown


def crawl_rows(store: Store, urls: list[str], options: CrawlOptions) -> list[Site | FailedSeed]:
    """Sites are ranked at the end: the graph takes many as cheaply as one, and no crawl waits."""

    def slim(gathered: Gathered) -> Gathered:
        return gathered._replace(site=None)

    rows = list(gather_sites(store, urls, options, slim, purpose="whole"))
    link_sites(store)
    progress = Progress("Sites ranked", len(rows))
    answers: list[Site | FailedSeed] = []
    for url, _, _, run, error in rows:
        if run and (site := store.site(run.seed) or site_of_seed(store, url)):
            answers.append(summary_of(store, site, run))
        else:
            answers.append(FailedSeed(seed=as_shown(url), error=error))
        progress.update(len(answers))
    return answers
