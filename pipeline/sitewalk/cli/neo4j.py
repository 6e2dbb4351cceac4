"""The commands for Neo4j."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.show import show_json, show_line, show_table
from sitewalk.content.plain import counted

if TYPE_CHECKING:
    from sitewalk.results import LocalNeo4j

commands = typer.Typer()
server = typer.Typer(no_args_is_help=True, help="Run a local Neo4j, with Neo4j Browser.")
commands.add_typer(server, name="neo4j")

HomeOption = Annotated[
    str | None,
    Option("--home", metavar="DIR", help="The local server's folder. Default: one for each user."),
]
BoltPortOption = Annotated[
    int | None, Option(metavar="N", help="The port for queries. Default: as before, else 7687.")
]
HttpPortOption = Annotated[
    int | None, Option(metavar="N", help="Browser's port. Default: as before, else 7474.")
]


@server.command()
def start(
    home: HomeOption = None,
    bolt_port: BoltPortOption = None,
    http_port: HttpPortOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Start the local Neo4j. It needs Java, and Maven for the first start's download.

    Example: sitewalk neo4j start
    """
    _show_server(sitewalk.start_neo4j(home, bolt_port=bolt_port, http_port=http_port), as_json)


# A script may give all three commands the same flags. Only start has a use for the ports.
_Unused = Annotated[int | None, Option(hidden=True)]


@server.command()
def stop(
    home: HomeOption = None,
    bolt_port: _Unused = None,
    http_port: _Unused = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Stop the local Neo4j. Its data stays.

    Example: sitewalk neo4j stop
    """
    _show_server(sitewalk.stop_neo4j(home), as_json)


@server.command()
def status(
    home: HomeOption = None,
    bolt_port: _Unused = None,
    http_port: _Unused = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Say whether the local Neo4j is running, and how to reach it.

    Example: sitewalk neo4j status --json
    """
    _show_server(sitewalk.neo4j_status(home), as_json)


@commands.command()
def push(
    uri: Annotated[str, Argument(metavar="URI", help="The Neo4j to copy into.")],
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Copy the store into Neo4j. Run again, it makes no duplicates.

    Example: sitewalk push neo4j://localhost:7687
    """
    pushed = sitewalk.push(uri, db=db)
    if as_json:
        show_json(pushed)
    else:
        sites = counted(pushed.sites, "site")
        show_line(f"{pushed.uri} now has this store's {sites} and {pushed.urls:,} fetched URLs.")


@commands.command()
def browse(
    site: flag.SiteArgument = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the link.")] = False,
    home: HomeOption = None,
    bolt_port: BoltPortOption = None,
    http_port: HttpPortOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Open a site in Neo4j Browser.

    A store in a folder is first pushed to the local Neo4j, which is started if need be.

    Example: sitewalk browse https://example.org/lab/
    """
    link = sitewalk.browse(
        site, db=db, home=home, bolt_port=bolt_port, http_port=http_port, open_browser=not no_open
    )
    if as_json:
        show_json(link)
        return
    where = f"the password from {link.password_file}" if link.password_file else "your password"
    show_line(f"Neo4j Browser draws {link.site} at this link:\n\n{link.url}\n")
    show_line(f"Paste {where}, press Connect, and then Run.")


def _show_server(local: "LocalNeo4j", as_json: bool) -> None:
    if as_json:
        show_json(local)
    elif local.running:
        show_line(f"Neo4j is running in {local.home}")
        rows = [
            ("Store", f"--db {local.uri}"),
            ("Browser", local.browser),
            ("User", local.username),
            ("Password in", local.password_file),
        ]
        show_table((), rows, indent="  ")
    else:
        show_line(f"Neo4j is not running in {local.home}")
