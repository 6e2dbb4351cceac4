"""Why a URL is in a site or out of it."""

from sitewalk.db import Db, open_store
from sitewalk.outputs.explanation import explanation_of, site_to_ask
from sitewalk.results import Explanation
from sitewalk.store.lookup import find_site, variants


def explain(url: str, *, site: str | None = None, db: Db = None) -> Explanation:
    """Say why `url` is in or out, even if it was never fetched.

    Without `site`, the answer is that of the site that holds the URL, or else of one that met it.
    """
    candidates = variants(url)
    with open_store(db) as store:
        stored = find_site(store, site) if site else site_to_ask(store, candidates)
        return explanation_of(store, stored, candidates)
