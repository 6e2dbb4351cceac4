"""Dividing a whole archive into its sites."""

from collections.abc import Sequence

from sitewalk.db import Db, open_store
from sitewalk.options import AnyPath, CrawlOptions
from sitewalk.results import Site
from sitewalk.stages.split import split_archive
from sitewalk.web.archives import Archive


def split(archives: AnyPath | Sequence[AnyPath], *, db: Db = None) -> list[Site]:
    """Find, rank and name every site in the archives, and store the links between them."""
    paths = CrawlOptions.of({"archives": archives}).archives
    with Archive(paths) as archive, open_store(db, "create") as store:
        return split_archive(store, archive)
