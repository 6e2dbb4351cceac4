"""The commands that find sites."""

from typing import Annotated

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.summary import show_site, show_sites
from sitewalk.options import DEFAULT_MAX_PAGES, CrawlOptions, Features, WalkName

commands = typer.Typer()

_INTERRUPTED = 130


@commands.command()
def crawl(
    url: Annotated[str, Argument(metavar="URL", help="Any page of the site.")],
    archives: flag.FromOption = None,
    seed_is_home: Annotated[
        bool, Option("--seed-is-home", help="Pin the site to the seed's own section.")
    ] = False,
    max_pages: flag.MaxPagesOption = DEFAULT_MAX_PAGES,
    max_steps: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Take at most this many steps (default 25,000; guided: 5 a page, if more).",
        ),
    ] = None,
    max_time: flag.MaxTimeOption = None,
    refresh: flag.RefreshFlag = False,
    render: flag.RenderFlag = False,
    warc: flag.WarcOption = None,
    walk: Annotated[WalkName, Option(help="Our own walk, or one of the paper's.")] = "guided",
    features: Annotated[Features, Option(help="What the paper's walks compare.")] = "title",
    random_seed: Annotated[int, Option(metavar="N", help="For the paper's random walks.")] = 0,
    sarw_reset: Annotated[
        float, Option(metavar="R", help="The lower, the sooner sarw starts a new run.")
    ] = CrawlOptions.sarw_reset,
    delay: flag.DelayOption = None,
    concurrency: flag.ConcurrencyOption = CrawlOptions.concurrency,
    timeout: flag.TimeoutOption = CrawlOptions.timeout,
    proxy: flag.ProxyOption = None,
    headers: flag.HeaderOption = None,
    cookies: flag.CookiesOption = None,
    any_address: flag.AnyAddressFlag = False,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Find the site that a URL belongs to, rank its pages and name its topic.

    Run again, it resumes and fetches nothing twice.

    Example: sitewalk crawl https://example.org/lab/ --max-pages 500
    """
    site = sitewalk.crawl(
        url,
        db=db,
        archives=archives or (),
        seed_is_home=seed_is_home,
        max_pages=max_pages,
        max_steps=max_steps,
        max_time=max_time,
        refresh=refresh,
        render=render,
        warc=warc,
        walk=walk,
        features=features,
        random_seed=random_seed,
        sarw_reset=sarw_reset,
        delay=delay,
        concurrency=concurrency,
        timeout=timeout,
        proxy=proxy,
        headers=headers or (),
        cookies=cookies,
        any_address=any_address,
    )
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
