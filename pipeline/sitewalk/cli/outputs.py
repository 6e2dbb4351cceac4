"""The commands that write a site out."""

from typing import Annotated

import typer
from typer import Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.show import show_line

commands = typer.Typer()


@commands.command()
def report(
    site: flag.SiteArgument = None,
    *,
    out: Annotated[str, Option(metavar="FILE.html", help="The file to write.")],
    db: flag.DbOption = None,
    debug: flag.DebugFlag = False,
) -> None:
    """Write a report on a site: one HTML file that works offline.

    Example: sitewalk report https://example.org/lab/ --out lab.html
    """
    show_line(f"Wrote {sitewalk.report(site, out=out, db=db)}")
