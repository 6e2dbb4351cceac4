"""Puts the commands together, and turns errors into plain lines and an exit status."""

import gc
import os
import sys
from typing import Annotated

import typer

from sitewalk import __version__
from sitewalk.cli import boundary, checking, crawling, neo4j, outputs, reading, searching, topics
from sitewalk.cli.messages import complain, send_logs_to_stderr
from sitewalk.cli.options import is_debugging
from sitewalk.errors import InputError, SitewalkError

app = typer.Typer(
    name="sitewalk",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Plain help prints several times sooner.
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for group in (crawling, reading, searching, boundary, checking, outputs, topics, neo4j):
    app.add_typer(group.commands)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"sitewalk {__version__}")
        raise typer.Exit


@app.callback()
def _sitewalk(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Find which pages make up a website, which of them matter, and what it is about.

    Start with `sitewalk demo`, or with `sitewalk crawl URL`.
    """


def main() -> None:
    send_logs_to_stderr()
    gc.set_threshold(50_000)  # A crawl keeps many objects and makes few cycles.
    try:
        app(prog_name="sitewalk")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if is_debugging():
            raise
        if isinstance(error, SitewalkError | OSError):
            complain(str(error))
        else:
            complain(f"sitewalk failed: {error!r}\nThis is a fault in it; --debug shows where.")
        sys.exit(2 if isinstance(error, InputError) else 1)
    finally:
        gc.freeze()  # Python would spend half a second on garbage as it exits.
