"""The commands that explain and correct a boundary."""

from typing import Annotated

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.next_step import as_typed, to_report
from sitewalk.cli.show import show_json, show_line, show_table
from sitewalk.cli.summary import show_site

commands = typer.Typer()

PrefixArgument = Annotated[
    str,
    Argument(
        metavar="PREFIX",
        help="A URL, or a path on the site's host, and all below it. With a *, which stands for "
        "any text, it is a pattern for the whole URL: quote it.",
    ),
]


@commands.command()
def explain(
    url: Annotated[str, Argument(metavar="URL", help="Any URL, fetched or not.")],
    site: flag.SiteOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Say why a URL is inside or outside the site.

    Example: sitewalk explain https://example.org/lab/old/
    """
    found = sitewalk.explain(url, site=site, db=db)
    if as_json:
        show_json(found)
        return
    sure = f" ({found.kind_confidence:.0%} sure)" if found.kind_confidence else ""
    rows = [
        ("URL", found.url),
        ("Site", found.site),
        ("In the site", f"{'yes' if found.in_site else 'no'} ({found.confidence:.0%} sure)"),
        ("Reason", found.reason),
        *([("Kind", f"{found.kind}{sure}: {found.kind_reason}")] if found.kind else []),
        ("Linked from", found.linked_from or "no stored page"),
    ]
    show_table([], rows)


@commands.command()
def include(
    prefix: PrefixArgument,
    kind: Annotated[
        str | None,
        Option("--kind", metavar="KIND", help="Make its pages content, listing, copy or utility."),
    ] = None,
    site: flag.SiteOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Put a prefix or a pattern in the site, now and in every later crawl.

    Example: sitewalk include https://docs.example.org/
    """
    corrected = sitewalk.include(prefix, site=site, db=db, kind=kind)
    show_site(corrected, as_json=as_json, next_command=as_typed("crawl", corrected.seed, db=db))


@commands.command()
def exclude(
    prefix: PrefixArgument,
    site: flag.SiteOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Leave a prefix or a pattern out of the site, now and in every later crawl.

    Example: sitewalk exclude '*view=large*'
    """
    corrected = sitewalk.exclude(prefix, site=site, db=db)
    show_site(corrected, as_json=as_json, next_command=to_report(corrected, db))


@commands.command()
def corrections(
    site: flag.SiteArgument = None,
    remove: Annotated[
        str | None, Option(metavar="PREFIX", help="Remove the correction for this prefix.")
    ] = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """List or remove what `include` and `exclude` have stored.

    Example: sitewalk corrections --remove https://example.org/lab/old/
    """
    rules = sitewalk.corrections(site, db=db, remove=remove)
    if as_json:
        show_json(rules)
    elif rules:
        show_table(
            [],
            (
                (
                    "include" if r.include else "exclude",
                    r.prefix,
                    f"--kind {r.kind}" if r.kind else "",
                )
                for r in rules
            ),
        )
    else:
        show_line("The site has no corrections.")
