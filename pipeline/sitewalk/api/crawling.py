"""Finding sites."""

import dataclasses
import os
from typing import Unpack

from sitewalk.batch.driving import finished_crawls
from sitewalk.crawling.fleet import Fleet
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CrawlKeywords, CrawlOptions
from sitewalk.progress import Progress
from sitewalk.results import FailedSeed, Site
from sitewalk.stages.conclude import conclude
from sitewalk.web.archives.writer import sole_writer
from sitewalk.web.urls import spellings

_MOST_BUILT_PAGES = 1_000_000


def crawl(url: AnyPath, *, db: Db = None, **options: Unpack[CrawlKeywords]) -> Site:
    """Find the site that `url` belongs to, rank its pages and name its topic.

    The options are the command's flags, with `archives` for --from. Called again, it resumes and
    fetches nothing twice. At Ctrl-C it returns what it has, with `stopped="interrupted"`.

    With `base`, `url` is a site's build folder, which is read as if it were served there.
    """
    settings = CrawlOptions.of(options)
    url = os.fspath(url)
    spellings(url)  # A malformed URL is refused before a store is made.
    with sole_writer(settings.warc), open_store(db, "create") as store:
        fleet = Fleet(store, [url], settings)
        fleet.progress = Progress("Pages fetched")
        [finished] = finished_crawls(fleet)
        return conclude(store, finished)


def crawl_list(
    path: AnyPath, *, queue: str | None = None, db: Db = None, **options: Unpack[CrawlKeywords]
) -> list[Site | FailedSeed]:
    """As `crawl`, for every row of a file at once. There is an answer for each row, in order.

    With a Redis URI as `queue`, workers do the crawling.
    """
    from sitewalk.batch.corpus import crawl_rows
    from sitewalk.batch.gather import check_list_options
    from sitewalk.batch.tables import open_table, tidy

    settings = dataclasses.replace(CrawlOptions.of(options), queue=queue)
    check_list_options(settings, db)
    with open_table(path) as table:
        urls = [tidy(row.cells[table.url_column]) for row in table.rows()]
    if not urls:
        raise InputError(f"{path} lists no URL.\nPut one on each line, or in a url column.")
    with sole_writer(settings.warc), open_store(db, "create") as store:
        return crawl_rows(store, urls, settings)
