"""The commands that find sites."""

import shlex
import shutil
import sys
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.crawl_flags import only_given, with_crawl_flags
from sitewalk.cli.show import show_line
from sitewalk.cli.summary import show_site, show_sites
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
    show_site(site, as_json=as_json)
    written = report and sitewalk.report(site.site, out=report, db=db)
    if as_json:
        return
    if written:
        show_line(f"\nOpen the report in a browser: {written.resolve().as_uri()}")
    show_line("\nNext, try:", bold=True)
    left_out = [f"http://{rule.prefix}" for rule in site.rules if not rule.include]
    nested = max(left_out, key=lambda url: url.startswith(site.site), default=site.seed)
    for words in (["rank", site.site], ["explain", nested]):
        show_line("  " + _as_typed(*words, *(["--db", db] if db else [])))
    show_line("  " + _as_typed("crawl", "https://example.org/") + "    # or any site of yours")


def _as_typed(*words: str) -> str:
    """A command that works where this one did, whether or not sitewalk is on the PATH."""
    is_on_path = shutil.which("sitewalk") == sys.argv[0] or not sys.argv[0].endswith("sitewalk")
    return shlex.join(["sitewalk" if is_on_path else sys.argv[0], *words])


@commands.command()
@with_crawl_flags()
def crawl(
    context: typer.Context,
    url: Annotated[str, Argument(metavar="URL", help="Any page of the site.")],
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
    **crawling: Unpack[CrawlKeywords],
) -> None:
    """Find the site that a URL belongs to, rank its pages and name its topic.

    Run again, it resumes and fetches nothing twice.

    Example: sitewalk crawl https://example.org/lab/ --max-pages 500
    """
    site = sitewalk.crawl(url, db=db, **only_given(context, crawling))
    show_site(site, as_json=as_json)
    if site.stopped == "interrupted":
        raise typer.Exit(_INTERRUPTED)


@commands.command()
def split(
    archives: Annotated[
        list[str], Argument(metavar="ARCHIVE...", help="WARC files, WACZ files or mirror folders.")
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
    """Crawl the sites that `classify --queue` hands out (the cluster extra).

    Example: sitewalk worker --queue redis://host:6379 --db neo4j://host:7687
    """
    sitewalk.worker(queue, db=db, burst=burst)
