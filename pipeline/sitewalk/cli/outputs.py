"""The commands that write a site out."""

import io
import logging
import sys
from typing import Annotated

import typer
from typer import Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.show import show_line, show_table
from sitewalk.options import ExportFormat

logger = logging.getLogger(__name__)
commands = typer.Typer()
AllSitesFlag = Annotated[
    bool, Option("--all-sites", help="Describe the whole store, site by site.")
]


@commands.command()
def report(
    site: flag.SiteArgument = None,
    *,
    out: Annotated[str, Option(metavar="FILE.html", help="The file to write.")],
    all_sites: AllSitesFlag = False,
    db: flag.DbOption = None,
    debug: flag.DebugFlag = False,
) -> None:
    """Write a report on a site: one HTML file that works offline.

    Example: sitewalk report https://example.org/lab/ --out lab.html
    """
    show_line(f"Wrote {sitewalk.report(site, out=out, all_sites=all_sites, db=db)}")


@commands.command()
def export(
    site: flag.SiteArgument = None,
    *,
    format: Annotated[ExportFormat, Option(help="What to write.")],
    out: Annotated[
        str | None, Option(metavar="FILE", help="The file to write. Default: standard output.")
    ] = None,
    kinds: flag.KindOption = None,
    since: Annotated[
        str | None,
        Option(metavar="OLD.jsonl", help="Only the rows that differ from this earlier export."),
    ] = None,
    keep: Annotated[
        list[str] | None,
        Option(metavar="CSS", help="Where this matches, it alone is the text. Repeatable."),
    ] = None,
    drop: Annotated[
        list[str] | None, Option(metavar="CSS", help="Leave this out of the text. Repeatable.")
    ] = None,
    chunk_size: Annotated[
        int | None, Option(metavar="N", help="The most characters in a chunk. Default: 2000.")
    ] = None,
    no_links: Annotated[
        bool, Option("--no-links", help="Write links and images as their words alone.")
    ] = False,
    all_sites: AllSitesFlag = False,
    db: flag.DbOption = None,
    debug: flag.DebugFlag = False,
) -> None:
    """Write a site's pages, graph or scope for another tool.

    urls, csv and sitemap list the pages, and jsonl adds their text as Markdown. chunks has that
    text in passages, and llms-txt is an index for language models. gexf and graphml hold the link
    graph. browsertrix, heritrix and wget hand the boundary to those crawlers.

    Example: sitewalk export https://example.org/lab/ --format jsonl --out lab.jsonl
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # The same bytes as in a file.
    done = sitewalk.export(
        site,
        format=format,
        out=None if out == "-" else out,
        kind=kinds or (),
        since=since,
        keep=keep or (),
        drop=drop or (),
        chunk_size=chunk_size,
        no_links=no_links,
        all_sites=all_sites,
        db=db,
    )
    for warning in done.warnings:
        logger.warning("%s", warning)
    if done.addresses:
        show_line(f"Wrote {done.files[-1]}, an index of {len(done.addresses):,} sitemaps.")
        show_line("Publish each at its address, and name it in that host's robots.txt:")
        show_table([], done.addresses.items(), "  ")
    elif done.files:
        logger.info("Wrote %s", done.files[0])
