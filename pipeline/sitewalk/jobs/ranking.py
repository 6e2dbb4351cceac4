"""Which pages of a site matter."""

from sitewalk.errors import InputError
from sitewalk.graph.store import Db, open_store
from sitewalk.jobs.lookup import find_site
from sitewalk.results import RankedPage
from sitewalk.stages.rank import KEY_PAGES, best_first, fit_for_key_pages, scores_of


def rank(
    site: str | None = None, *, db: Db = None, top: int = KEY_PAGES, plain: bool = False
) -> list[RankedPage]:
    """The site's key pages, best first. `top=0` gives its whole strongly connected component.

    `plain` uses ordinary PageRank in place of the similarity-weighted one.
    """
    if top < 0:
        raise InputError(f"--top must be 0 or more, not {top}.")
    with open_store(db) as store:
        stored = find_site(store, site)
        scores = scores_of(store, stored, plain=plain)
        urls = (
            fit_for_key_pages(store, stored, scores)[:top]
            if top
            else best_first(scores, stored.home)
        )
        titles = {decision.url: decision.title for decision in store.decisions(stored.home)}
        return [RankedPage(url=url, title=titles[url], score=scores[url]) for url in urls]
