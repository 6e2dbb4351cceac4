"""The commands that search a store, for a person and for an agent."""

from typing import Annotated

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.show import show_json, show_line

commands = typer.Typer()

_EXCERPT_CHARS = 200


# A query such as `-hello` is no flag.
@commands.command(
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
def search(
    query: Annotated[str, Argument(metavar="QUERY", help="Words or a question, in any language.")],
    site: flag.SiteOption = None,
    top: Annotated[int, Option(metavar="N", help="How many passages.")] = 10,
    embeddings: flag.EmbeddingsFlag = False,
    embedding_model: flag.EmbeddingModelOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Find the best passages in one site's content, or in every site's.

    Example: sitewalk search "when is the next open night?" --top 3
    """
    from sitewalk.stages.search import excerpt

    vectors = embedding_model or embeddings
    found = sitewalk.search(query, site=site, top=top, embeddings=vectors, db=db)
    if as_json:
        show_json(found)
        return
    for number, passage in enumerate(found):
        if number:
            show_line()
        show_line(" > ".join(passage.headings) or passage.title, bold=True)
        show_line(passage.link)
        show_line(excerpt(passage.text, query, _EXCERPT_CHARS))
    if not found:
        show_line("No passage matches.")


@commands.command()
def mcp(
    allow_crawl: Annotated[
        bool, Option("--allow-crawl", help="Let the agent fetch and store sites.")
    ] = False,
    db: flag.DbOption = None,
    as_json: Annotated[bool, Option("--json", hidden=True)] = False,  # It speaks nothing else.
    debug: flag.DebugFlag = False,
) -> None:
    """Serve the store to an agent, by the Model Context Protocol (the mcp extra).

    Example: sitewalk mcp --db sitewalk-data
    """
    sitewalk.mcp(allow_crawl=allow_crawl, db=db)
