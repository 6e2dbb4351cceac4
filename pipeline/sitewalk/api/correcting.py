"""The user's last word on a boundary, and on the kinds of pages."""

from typing import cast

from msgspec.structs import asdict

from sitewalk.db import Db, open_store
from sitewalk.options import Kind, chosen_kinds
from sitewalk.results import ScopeRule, Site
from sitewalk.stages.corrections import add_correction, remove_correction, site_of_rule
from sitewalk.store.lookup import find_site


def include(
    prefix: str, *, site: str | None = None, db: Db = None, kind: str | None = None
) -> Site:
    """Put a prefix, or a pattern with `*`, in the site, now and in every later crawl.

    With `kind`, all its pages are fetched and have that kind.
    """
    if kind is not None:
        chosen_kinds([kind])
    return _correct(prefix, site, db, include=True, kind=cast(Kind | None, kind))


def exclude(prefix: str, *, site: str | None = None, db: Db = None) -> Site:
    """Leave a prefix, or a pattern with `*`, out of the site, now and in every later crawl."""
    return _correct(prefix, site, db, include=False)


def corrections(
    site: str | None = None, *, db: Db = None, remove: str | None = None
) -> list[ScopeRule]:
    """The site's corrections, after removing the one for the prefix `remove`."""
    with open_store(db, "write" if remove else "read") as store:
        stored = find_site(store, site)
        if remove:
            remove_correction(store, stored, remove)
        return [ScopeRule(**asdict(rule)) for rule in store.corrections().get(stored.home, [])]


def _correct(
    prefix: str, site: str | None, db: Db, *, include: bool, kind: Kind | None = None
) -> Site:
    with open_store(db, "write") as store:
        is_new = include and not kind  # A kind is given to pages that a site already holds.
        holder = None if site or prefix.startswith("/") else site_of_rule(store, prefix, is_new)
        return add_correction(
            store, holder or find_site(store, site), prefix, include=include, kind=kind
        )
