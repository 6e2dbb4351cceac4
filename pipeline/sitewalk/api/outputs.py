"""Something to look at, and something to hand on."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import ExportFormat
from sitewalk.outputs.corpus import Corpus
from sitewalk.outputs.files import exiting_on_sigterm, output_path, write_files
from sitewalk.outputs.selection import ExportOptions, Selection, export_options
from sitewalk.outputs.view import SiteView
from sitewalk.results import Exported
from sitewalk.store.lookup import find_site
from sitewalk.store.protocol import Store

logger = logging.getLogger(__name__)


def report(
    site: str | None = None, *, out: str | os.PathLike[str], all_sites: bool = False, db: Db = None
) -> Path:
    """Write one self-contained HTML page about the site, or the whole store. Returns its path."""
    from sitewalk.outputs.report import render_directory, render_report

    path = output_path(out)
    with open_store(db) as store:
        if all_sites:
            write_files({path: render_directory(_corpus(store, site))})
        else:
            write_files({path: render_report(SiteView(store, find_site(store, site)))})
    return path


def export(
    site: str | None = None,
    *,
    format: ExportFormat,
    out: str | os.PathLike[str] | None = None,
    kind: str | Iterable[str] = (),
    since: str | os.PathLike[str] | None = None,
    keep: str | Iterable[str] = (),
    drop: str | Iterable[str] = (),
    chunk_size: int | None = None,
    no_links: bool = False,
    all_sites: bool = False,
    db: Db = None,
) -> Exported:
    """Write the site's pages, graph or scope to the file `out`, or else to standard output."""
    from sitewalk.outputs.exports import FORMATS, sitemap

    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}.\nUse one of {', '.join(FORMATS)}.")
    options = export_options(format, kind, since, keep, drop, chunk_size, no_links)
    path = None if out is None else output_path(out, inputs=[since])
    if all_sites:
        return _export_sites(site, format, path, db, is_narrowed=bool(options.kinds))
    texts: dict[Path, Iterable[str]] = {}
    addresses: dict[Path, str] = {}
    with exiting_on_sigterm(), open_store(db) as store:
        view = Selection(store, find_site(store, site), options)
        if view.cut_short:
            view.warn(view.cut_short)
        if path is None:
            sys.stdout.writelines(FORMATS[format](view))
        elif format == "sitemap":
            texts, addresses = sitemap.files(view, path)
        else:
            texts = {path: FORMATS[format](view)}
        write_files(texts)
    return Exported(
        site=view.home,
        pages=len(view.members),
        files=list(texts),
        addresses=addresses,
        warnings=view.warnings,
    )


def texts(
    site: str | None = None,
    *,
    kind: str | Iterable[str] = (),
    since: str | os.PathLike[str] | None = None,
    keep: str | Iterable[str] = (),
    drop: str | Iterable[str] = (),
    no_links: bool = False,
    db: Db = None,
) -> Iterator[dict[str, Any]]:
    """The rows of the `jsonl` export, one at a time. The store stays open until the last."""
    from sitewalk.outputs.exports.texts import page_rows

    return _rows(
        page_rows, site, export_options("jsonl", kind, since, keep, drop, None, no_links), db
    )


def chunks(
    site: str | None = None,
    *,
    kind: str | Iterable[str] = (),
    since: str | os.PathLike[str] | None = None,
    keep: str | Iterable[str] = (),
    drop: str | Iterable[str] = (),
    chunk_size: int | None = None,
    no_links: bool = False,
    db: Db = None,
) -> Iterator[dict[str, Any]]:
    """The rows of the `chunks` export, one at a time. The store stays open until the last."""
    from sitewalk.outputs.exports.texts import chunk_rows

    options = export_options("chunks", kind, since, keep, drop, chunk_size, no_links)
    return _rows(chunk_rows, site, options, db)


def _rows(
    rows_of: Callable[[Selection], Iterator[dict[str, Any]]],
    site: str | None,
    options: ExportOptions,
    db: Db,
) -> Iterator[dict[str, Any]]:
    with open_store(db) as store:
        view = Selection(store, find_site(store, site), options)
        yield from rows_of(view)
    for warning in filter(None, [view.cut_short, *view.warnings]):
        logger.warning("%s", warning)


def _corpus(store: Store, site: str | None) -> Corpus:
    if site:
        raise InputError("--all-sites is for the whole store.\nLeave out the site, or the flag.")
    if not store.count_sites():
        raise InputError("The store holds no site yet.\nRun `sitewalk crawl --list FILE` first.")
    return Corpus(store)


def _export_sites(
    site: str | None, format: str, path: Path | None, db: Db, *, is_narrowed: bool
) -> Exported:
    from sitewalk.outputs.exports.graphs import WRITERS, of_sites

    if format not in WRITERS or is_narrowed:
        raise InputError(
            "--all-sites writes a graph of sites: give --format gexf or graphml, and no --kind.\n"
            "For a table of them, run `sitewalk sites --out FILE.csv`."
        )
    with open_store(db) as store:
        corpus = _corpus(store, site)
    text = WRITERS[format](of_sites(corpus))
    if path:
        write_files({path: text})
    else:
        sys.stdout.writelines(text)
    pages = sum(each.pages for each in corpus.sites)
    return Exported(site="", pages=pages, files=[path] if path else [], addresses={}, warnings=[])
