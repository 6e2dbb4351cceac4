"""Which pages of a site matter."""

from typing import Literal

from sitewalk.db import Db, is_server, open_store
from sitewalk.errors import InputError
from sitewalk.results import KeyPage, RankedPage
from sitewalk.stages.kinds import key_pages_of
from sitewalk.stages.rank import TOP_PAGES, best_first, fit_to_list, scores_by_gds, scores_of
from sitewalk.store.lookup import find_site


def rank(
    site: str | None = None,
    *,
    db: Db = None,
    top: int = TOP_PAGES,
    plain: bool = False,
    engine: Literal["local", "gds"] = "local",
) -> list[RankedPage]:
    """The site's pages by the paper's PageRank, best first. `top=0` gives its whole component.

    `plain` uses ordinary PageRank in place of the similarity-weighted one. `engine="gds"` finds
    the component and runs PageRank inside Neo4j, with Graph Data Science.
    """
    _check(top)
    if engine not in ("local", "gds"):
        raise InputError(f"--engine must be local or gds, not {engine}.")
    if engine == "gds" and not is_server(db):
        raise InputError(
            "--engine gds runs inside Neo4j, and this store is a folder.\n"
            "Copy it there with `sitewalk push URI`, then give --db URI."
        )
    with open_store(db) as store:
        stored = find_site(store, site)
        if engine == "gds":
            scores = scores_by_gds(store, stored.home, plain)
        else:
            scores = scores_of(store, stored, plain=plain)
        urls = fit_to_list(store, stored, scores)[:top] if top else best_first(scores, stored.home)
        titles = {decision.url: decision.title for decision in store.decisions(stored.home)}
        return [RankedPage(url=url, title=titles[url], score=scores[url]) for url in urls]


def key_pages(site: str | None = None, *, db: Db = None, top: int = 10) -> list[KeyPage]:
    """The pages that a person would name: home, the main sections, and what the text points to.

    `top=0` gives all its content and listings, less the small print.
    """
    _check(top)
    with open_store(db) as store:
        stored = find_site(store, site)
        titles = {decision.url: decision.title for decision in store.decisions(stored.home)}
        chosen = key_pages_of(store, stored, top)
        return [KeyPage(url=url, title=titles[url], reason=reason) for url, reason in chosen]


def _check(top: int) -> None:
    if top < 0:
        raise InputError(f"--top must be 0 or more, not {top}.")
