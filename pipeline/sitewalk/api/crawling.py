"""Finding sites."""

from typing import Unpack

from sitewalk.batch.driving import finished_crawls
from sitewalk.crawling.fleet import Fleet
from sitewalk.db import Db, open_store
from sitewalk.options import CrawlKeywords, CrawlOptions
from sitewalk.progress import Progress
from sitewalk.results import Site
from sitewalk.stages.conclude import conclude
from sitewalk.web.archives.writer import sole_writer
from sitewalk.web.urls import spellings


def crawl(url: str, *, db: Db = None, **options: Unpack[CrawlKeywords]) -> Site:
    """Find the site that `url` belongs to, rank its pages and name its topic.

    The options are the command's flags, with `archives` for --from. Called again, it resumes and
    fetches nothing twice. At Ctrl-C it returns what it has, with `stopped="interrupted"`.
    """
    settings = CrawlOptions.of(options)
    spellings(url)  # A malformed URL is refused before a store is made.
    with sole_writer(settings.warc), open_store(db, "create") as store:
        fleet = Fleet(store, [url], settings)
        fleet.progress = Progress("Pages fetched")
        [finished] = finished_crawls(fleet)
        return conclude(store, finished)
