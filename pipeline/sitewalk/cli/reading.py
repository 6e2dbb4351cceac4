"""The commands that read a store."""

import json
from collections.abc import Iterator
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import sitewalk
from sitewalk.cli import options as flag
from sitewalk.cli.next_step import as_typed
from sitewalk.cli.show import show_json, show_line, show_table
from sitewalk.cli.summary import show_sites
from sitewalk.content.plain import counted, plain_line

commands = typer.Typer()


@commands.command()
def sites(
    out: Annotated[
        str | None, Option(metavar="FILE.csv", help="Write a row for each site to this file.")
    ] = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """List the stored sites.

    Example: sitewalk sites --json
    """
    found = sitewalk.sites(out=out, db=db)
    if out and not as_json:
        show_line(f"Wrote {counted(len(found), 'site')} to {out}")
    else:
        show_sites(found, as_json=as_json)


@commands.command()
def related(
    site: Annotated[
        str | None,
        Argument(metavar="[SITE]", help="Without one, list what the whole store cites."),
    ] = None,
    top: Annotated[
        int, Option(metavar="N", help="How many similar and outside sites; 0 for all.")
    ] = 10,
    out: Annotated[
        str | None, Option(metavar="FILE.csv", help="Write the outside sites, for `crawl --list`.")
    ] = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """List a site's most similar sites, whom it cites, who cites it, and what the store lacks.

    Example: sitewalk related --top 50 --out more.csv
    """
    found = sitewalk.related(site, top=top, out=out, db=db)
    if as_json:
        show_json(found)
        return
    tables: list[tuple[tuple[str, ...], list[tuple[object, ...]]]] = [
        (("Similar", "Score"), [(s.site, f"{s.score:.2f}") for s in found.similar]),
        (("Cites", "Links", "In text"), [(s.site, s.links, s.body_links) for s in found.cites]),
        (
            ("Cited by", "Links", "In text"),
            [(s.site, s.links, s.body_links) for s in found.cited_by],
        ),
        (("Not stored", "Cited by", "Links"), [(s.site, s.sites, s.links) for s in found.outside]),
    ]
    for header, rows in tables:
        if rows:
            show_table(header, rows)
            show_line()
    if not any(rows for _, rows in tables):
        show_line("No related site was found.")
    elif out:
        show_line(f"To add those that are not stored: {as_typed('crawl', '--list', out, db=db)}")


@commands.command()
def pages(
    site: flag.SiteArgument = None,
    everything: Annotated[bool, Option("--all", help="Add the pages left out.")] = False,
    kinds: flag.KindOption = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """List a site's pages, each with its kind.

    Example: sitewalk pages https://example.org/lab/ --kind content
    """
    found = sitewalk.pages(site, db=db, all=everything, kind=kinds or ())
    if as_json:
        show_json(found)
    elif everything:
        show_table(
            ("Kind", "URL", "Title", "Reason"),
            ((p.kind or "-", p.url, p.title, p.reason) for p in found),
        )
    else:
        show_table(("Kind", "URL", "Title"), ((page.kind, page.url, page.title) for page in found))


@commands.command()
def outline(
    site: flag.SiteArgument = None,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Show a site's sections, as its own menus, breadcrumbs and categories arrange them.

    Example: sitewalk outline https://example.org/lab/
    """
    found = sitewalk.outline(site, db=db)
    if as_json:
        show_json(found)
    else:
        show_table(("Section", "Pages", "URL"), _tree_rows(found), is_tree=True)


def _tree_rows(section: "sitewalk.Section", depth: int = 0) -> Iterator[list[object]]:
    yield ["  " * depth + plain_line(section.title), section.pages, section.url or ""]
    for each in section.sections:
        yield from _tree_rows(each, depth + 1)


@commands.command()
def neighbours(
    url: Annotated[str, Argument(metavar="URL", help="A stored page, or a URL that one links to.")],
    hops: Annotated[int, Option(metavar="N", help="Follow this many links each way.")] = 1,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """List the links out of and into a page.

    Example: sitewalk neighbours https://example.org/lab/ --hops 2
    """
    found = sitewalk.neighbours(url, db=db, hops=hops)
    if as_json:
        show_json(found)
    else:
        rows = [("out", url) for url in found.out] + [("in", url) for url in found.in_]
        show_table(("Link", "URL"), rows)


@commands.command()
def key_pages(
    site: flag.SiteArgument = None,
    top: Annotated[int, Option(metavar="N", help="How many pages; 0 for all.")] = 10,
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """List the pages that a person would name: home, main sections, and what the text points to.

    Example: sitewalk key-pages https://example.org/lab/ --top 5
    """
    found = sitewalk.key_pages(site, db=db, top=top)
    if as_json:
        show_json(found)
    else:
        show_table(("URL", "Title", "Why"), ((p.url, p.title, p.reason) for p in found))


@commands.command()
def rank(
    site: flag.SiteArgument = None,
    top: Annotated[
        int, Option(metavar="N", help="How many pages; 0 for the whole component.")
    ] = 20,
    plain: Annotated[bool, Option("--plain", help="Use ordinary PageRank.")] = False,
    engine: Annotated[
        Literal["local", "gds"], Option(help="gds ranks inside Neo4j (the gds extra).")
    ] = "local",
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Rank a site's pages by the paper's similarity-weighted PageRank.

    Only the pages that home reaches and that lead back to it are ranked.

    Example: sitewalk rank https://example.org/lab/ --top 5
    """
    ranked = sitewalk.rank(site, db=db, top=top, plain=plain, engine=engine)
    if as_json:
        show_json(ranked)
    else:
        show_table(("Score", "URL", "Title"), ((f"{p.score:.3f}", p.url, p.title) for p in ranked))


@commands.command()
def query(
    cypher: Annotated[str, Argument(metavar="CYPHER", help="One read-only statement.")],
    db: flag.DbOption = None,
    as_json: flag.JsonFlag = False,
    debug: flag.DebugFlag = False,
) -> None:
    """Run a read-only Cypher query on the graph.

    Example: sitewalk query "MATCH (s:Site) RETURN s.home, s.pages"
    """
    rows = sitewalk.query(cypher, db=db)
    if as_json:
        show_json(rows)
    elif rows:
        show_table(list(rows[0]), ([_as_cell(value) for value in row.values()] for row in rows))
    else:
        show_line("No rows.")


def _as_cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
