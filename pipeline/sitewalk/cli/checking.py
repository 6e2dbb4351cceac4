"""The command that audits a site."""

import sys
from collections import Counter
from typing import Annotated, Unpack

import typer
from typer import Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.crawl_flags import with_crawl_flags
from sitewalk.cli.show import show_json, show_line, show_table
from sitewalk.content.plain import counted
from sitewalk.errors import InputError, SitewalkError
from sitewalk.options import CheckKeywords
from sitewalk.outputs.audit.problem import CHAIN, LOST, ORPHAN, UNCHECKED, Problem, grouped

commands = typer.Typer()

_EXAMPLES = 3


@commands.command()
@with_crawl_flags(only=CheckKeywords.__annotations__)
def check(
    site: flag.SiteArgument = None,
    outside: Annotated[
        bool, Option("--outside", help="Also ask for the links that leave the site.")
    ] = False,
    strict: Annotated[
        bool,
        Option(
            "--strict",
            help="Exit with status 1 if anything is broken, or the check could not be done.",
        ),
    ] = False,
    since: Annotated[
        str | None,
        Option(
            metavar="OLD.json", help="Only the problems that this earlier `check --json` lacks."
        ),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        Option(metavar="RULE", help="Leave out the URLs under a prefix or a pattern. Repeatable."),
    ] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print the problems as CSV.")] = False,
    out: Annotated[
        str | None, Option(metavar="FILE.csv", help="Also write the problems to this file.")
    ] = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
    **asking: Unpack[CheckKeywords],
) -> None:
    """Find a stored site's broken links, files, images and fragments, and its orphans.

    It also lists chains of redirects, and what could not be checked. It reads the stored pages, so
    run `crawl --refresh` first if they have changed.

    Example: sitewalk check https://example.org/lab/ --outside --strict
    """
    if as_csv and as_json:
        raise InputError("Give --csv or --json, not both.\n--out FILE.csv works beside --json.")
    problems = sitewalk.check(
        site, outside=outside, since=since, ignore=ignore or (), out=out, db=db, **asking
    )
    if as_json:
        show_json(problems)
    elif as_csv:
        _show_csv(problems)
    else:
        _show_problems(problems)
    if strict and any(problem.severity == "error" for problem in problems):
        raise typer.Exit(1)
    if strict and not problems.is_conclusive:
        raise SitewalkError("The check could not do its job: see the warning above.")


def _show_csv(problems: list[Problem]) -> None:
    from sitewalk.outputs.audit.spreadsheet import spreadsheet

    sys.stdout.buffer.writelines(line.encode() for line in spreadsheet(problems))


def _show_problems(problems: list[Problem]) -> None:
    width = max((len(problem.problem) for problem in problems), default=0)
    is_cut = False
    for group in grouped(problems):
        first, *others = group
        shown = group[:_EXAMPLES]
        for each in shown:
            name = first.problem if each is first else ""
            show_line(f"{name:<{width}}  {each.url}", bold=True)
        rows = (
            [("", f"and {len(group) - len(shown):,} more URLs")] if len(group) > len(shown) else []
        )
        rows.append(("now at" if first.problem == LOST else "why", first.detail))
        if first.text and (not others or first.severity != "notice"):
            rows.append(("text", first.text))
        pages = list(dict.fromkeys(page for each in group for page in each.found_on))
        if (first.in_template or first.severity == "notice") and len(pages) > _EXAMPLES:
            where = "the template of " if all(each.in_template for each in group) else ""
            rows.append(("on", f"{where}{len(pages):,} pages, such as {pages[0]}"))
            is_cut = True
        else:
            rows += [("on", page) for page in pages]
        is_cut |= len(group) > len(shown)
        show_table([], rows, "  ")
        show_line()
    counts = Counter("broken" if p.severity == "error" else p.problem for p in problems)
    show_line(
        f"{counts['broken']:,} broken, {counted(counts[CHAIN], 'redirect chain')}, "
        f"{counted(counts[ORPHAN], 'orphan')}, {counts[UNCHECKED]:,} that could not be checked.",
        bold=True,
    )
    if is_cut:
        show_line("--json and --csv list every URL and page.")
