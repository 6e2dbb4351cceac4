"""Finding sites."""

import dataclasses
import os
import re
from pathlib import Path
from typing import Unpack

from sitewalk.batch.driving import finished_crawls
from sitewalk.crawling.fleet import Fleet
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CrawlKeywords, CrawlOptions
from sitewalk.progress import Progress
from sitewalk.results import FailedSeed, Site
from sitewalk.stages.conclude import conclude
from sitewalk.web.archives.build_folder import base_url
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
    if settings.base or _is_a_folder(url):
        url, settings = _for_build_folder(Path(url).expanduser(), settings)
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
    if settings.base:
        raise InputError("--base is for one build folder, and cannot be used with --list.")
    with open_table(path) as table:
        urls = [tidy(row.cells[table.url_column]) for row in table.rows()]
    if not urls:
        raise InputError(f"{path} lists no URL.\nPut one on each line, or in a url column.")
    with sole_writer(settings.warc), open_store(db, "create") as store:
        return crawl_rows(store, urls, settings)


def _is_a_folder(seed: AnyPath) -> bool:
    """Not one that is named like a host, as a mirror's is."""
    name = os.fspath(seed)
    is_host = re.match(r"[^./]+[.:]|localhost", name)
    return not is_host and Path(name).expanduser().is_dir()


def _for_build_folder(folder: Path, options: CrawlOptions) -> tuple[str, CrawlOptions]:
    """All of it is the site, and nothing in it is an outage."""
    if not options.base:
        raise InputError(f"{folder} is a folder.\nGive the URL at which it is served, with --base.")
    if options.archives or options.warc:
        raise InputError("--base reads a build folder, and cannot be used with --from or --warc.")
    base = base_url(options.base)
    return base, dataclasses.replace(
        options,
        base=base,
        archives=(str(folder),),
        include=(base, *options.include),
        seed_is_home=True,
        every_url=True,
        replace=True,
        max_pages=options.max_pages if "max_pages" in options.given else _MOST_BUILT_PAGES,
    )
