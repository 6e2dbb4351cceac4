"""The commands that find sites."""

from typing import Annotated, Unpack

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.crawl_flags import only_given, with_crawl_flags
from sitewalk.cli.next_step import after_crawl, as_typed
from sitewalk.cli.show import show_line
from sitewalk.cli.summary import show_answers, show_site, show_sites
from sitewalk.errors import InputError
from sitewalk.options import CrawlKeywords

commands = typer.Typer()

_INTERRUPTED = 130


@commands.command()
def demo(
    report: Annotated[
        str | None, Option(metavar="FILE.html", help="Also write the site's report.")
    ] = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Do the whole job on a small bundled web, offline.

    Example: sitewalk demo --report report.html
    """
    from sitewalk.demo import SEED, WEB

    if not as_json:
        show_line(
            f"A made-up university shares its host with labs and clubs. Starting from\n{SEED}\n"
        )
    site = sitewalk.crawl(SEED, archives=WEB, db=db)
    show_site(site, as_json=as_json, next_command="")
    written = report and sitewalk.report(site.site, out=report, db=db)
    if as_json:
        return
    if written:
        show_line(f"\nOpen the report in a browser: {written.resolve().as_uri()}")
    show_line("\nNext, try:", bold=True)
    left_out = [f"http://{rule.prefix}" for rule in site.rules if not rule.include]
    nested = max(left_out, key=lambda url: url.startswith(site.site), default=site.seed)
    show_line("  " + as_typed("key-pages", site.site, db=db))
    show_line("  " + as_typed("explain", nested, db=db))
    show_line(
        "  " + as_typed("crawl", "https://example.org/", db=db) + "    # or any site of yours"
    )


@commands.command()
@with_crawl_flags()
def crawl(
    context: typer.Context,
    url: Annotated[
        str | None,
        Argument(
            metavar="[URL]",
            help="Any page of the site, or a build folder with --base.",
            show_default=False,
        ),
    ] = None,
    list_file: Annotated[
        str | None,
        Option(
            "--list",
            metavar="FILE",
            help="Crawl many sites: a URL on each line, or a CSV or Excel file.",
        ),
    ] = None,
    queue: Annotated[
        str | None,
        Option(metavar="URI", help="With --list, let workers crawl, through this redis:// queue."),
    ] = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
    **crawling: Unpack[CrawlKeywords],
) -> None:
    """Find the site that a URL belongs to, rank its pages and name its topic.

    Run again, it resumes and fetches nothing twice.

    Example: sitewalk crawl https://example.org/lab/ --max-pages 500
    """
    options = only_given(context, crawling)
    if list_file and not url:
        answers = sitewalk.crawl_list(list_file, queue=queue, db=db, **options)
        show_answers(answers, as_json=as_json)
        raise typer.Exit(0 if any(isinstance(each, sitewalk.Site) for each in answers) else 1)
    if not url or list_file or queue:
        raise InputError("Give either a URL, or --list FILE with or without --queue.")
    site = sitewalk.crawl(url, db=db, **options)
    show_site(site, as_json=as_json, next_command=after_crawl(site, url, options, db))
    if site.stopped == "interrupted":
        raise typer.Exit(_INTERRUPTED)


@commands.command()
def split(
    archives: Annotated[
        list[str],
        Argument(metavar="ARCHIVE...", help="WARC, WACZ or ARC files, or mirror folders."),
    ],
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Divide a whole archive into its sites, with no seed.

    Example: sitewalk split campus.warc.gz
    """
    show_sites(sitewalk.split(archives, db=db), as_json=as_json)


@commands.command()
def worker(
    queue: Annotated[str, Option(metavar="URI", help="The queue, such as redis://host:6379.")],
    burst: Annotated[bool, Option("--burst", help="Stop when the queue is empty.")] = False,
    db: flag.DbOption = None,
    debug: flag.DebugFlag = False,
) -> None:
    """Crawl the sites that `crawl --queue` or `classify --queue` hands out (the cluster extra).

    Example: sitewalk worker --queue redis://host:6379 --db neo4j://host:7687
    """
    sitewalk.worker(queue, db=db, burst=burst)
