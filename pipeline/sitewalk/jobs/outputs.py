"""Something to look at, and something to hand on."""

import os
from pathlib import Path

from sitewalk.graph.store import Db, open_store, store_name
from sitewalk.jobs.lookup import find_site
from sitewalk.options import DEFAULT_DB
from sitewalk.outputs.files import output_path, write_files
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import without_password


def report(site: str | None = None, *, out: str | os.PathLike[str], db: Db = None) -> Path:
    """Write one self-contained HTML page about the site, and return its path."""
    from sitewalk.outputs.report import render_report

    path = output_path(out)
    with open_store(db) as store:
        view = SiteView(store, find_site(store, site))
        write_files({path: render_report(view, _db_flags(db))})
    return path


def _db_flags(db: Db) -> list[str]:
    name = store_name(db)
    if name == store_name() == DEFAULT_DB:
        return []
    return ["--db", without_password(name) if "://" in name else name]
