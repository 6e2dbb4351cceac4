"""What a page tells machines about itself, and about the pages around it."""

import re

from msgspec import Struct

from sitewalk.web.elements import Elements
from sitewalk.web.links import Resolver, relations_in
from sitewalk.web.urls import origin

_ONWARD = frozenset({"next", "prev", "previous", "first", "last", "up", "index", "contents"})
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")
_NOINDEX = re.compile(r"(?<![\w-])(?<!: )(?<!:)(?:noindex|none)\b", re.I)
# `googlebot: noindex, nofollow` speaks to one robot only.
_FOR_ANOTHER = re.compile(r"\b(?!max-|unavailable_after|sitewalk)(?<!-)[a-z][\w-]*:.*", re.I)
_MOST_RELATED = 100


class Hints(Struct, frozen=True, kw_only=True, omit_defaults=True):
    canonical: str = ""
    """Only if it names another URL."""
    is_noindex: bool = False
    nofollow: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    """The pages of its host that `<link>` elements lead to: the next one, a translation."""
    feeds: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()


def read_hints(elements: Elements, resolve: Resolver, robots_header: str) -> Hints:
    found: dict[str, dict[str, None]] = {"canonical": {}, "related": {}, "feed": {}, "sitemap": {}}
    host = origin(resolve.url) + "/"
    for link in elements.named("link"):
        attributes = link.attributes
        role = _role(set(relations_in(attributes)), attributes)
        url = resolve(attributes.get("href")) if role else None
        if role and url and url != resolve.url and (role != "related" or url.startswith(host)):
            found[role][url] = None
    metas = (meta.attrs for meta in elements.named("meta"))
    orders = [meta.sget("content") for meta in metas if meta.sget("name").lower() == "robots"]
    orders.append(_FOR_ANOTHER.sub("", robots_header[:2_000]).replace("sitewalk:", ","))
    unfollowed = [n for _, n, a in elements.linking if "rel" in a and "nofollow" in relations_in(a)]
    return Hints(
        canonical=next(iter(found["canonical"]), ""),
        is_noindex=any(map(_NOINDEX.search, orders)),
        nofollow=resolve.each(unfollowed, "href"),
        related=tuple(found["related"])[:_MOST_RELATED],
        feeds=tuple(found["feed"])[:1],
        sitemaps=tuple(found["sitemap"])[:_MOST_RELATED],
    )


def _role(relations: set[str], attributes: dict[str, str | None]) -> str | None:
    if "alternate" in relations:
        if attributes.get("type") in _FEED_TYPES:
            return "feed"
        return "related" if attributes.get("hreflang") else None
    if relations & _ONWARD:
        return "related"
    return next((role for role in ("canonical", "sitemap") if role in relations), None)
