"""What the headers `Link` and `X-Robots-Tag` say of a page, as its own elements might have."""

import re
from collections.abc import Mapping
from html import escape

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from sitewalk.web.elements import Elements
from sitewalk.web.hints import Hints, read_hints
from sitewalk.web.links import Resolver

HINTING_HEADERS = ("link", "x-robots-tag")
_PARAMETER = r"""\s*;\s*([\w*-]+)(?:\s*=\s*(?:"([^"]*)"|([^\s;,]*)))?"""
_LINK = re.compile(rf"<([^<>]*)>((?:{_PARAMETER})*+)")  # RFC 8288
_TELLING = re.compile(r"canonical|hreflang|next|prev|sitemap|(?:rss|atom)\+xml", re.I)


def hinting(headers: Mapping[str, str]) -> dict[str, str]:
    """Most `Link` headers only name files to preload."""
    found = {name: headers[name] for name in HINTING_HEADERS if name in headers}
    if not _TELLING.search(found.get("link", "")):
        found.pop("link", None)
    return found


def with_headers(hints: Hints, url: str, headers: Mapping[str, str]) -> Hints:
    if not headers:
        return hints
    markup = "".join(_element(link[1], link[2]) for link in _LINK.finditer(headers.get("link", "")))
    elements = Elements(LexborHTMLParser(markup.encode(errors="replace")))
    return joined(hints, read_hints(elements, Resolver(url, ()), headers.get("x-robots-tag", "")))


def joined(hints: Hints, said: Hints) -> Hints:
    return replace(
        hints,
        canonical=hints.canonical or said.canonical,
        is_noindex=hints.is_noindex or said.is_noindex,
        related=tuple(dict.fromkeys([*hints.related, *said.related])),
        feeds=hints.feeds or said.feeds,
        sitemaps=hints.sitemaps or said.sitemaps,
    )


def _element(target: str, parameters: str) -> str:
    found = {name.lower(): a or b for name, a, b in re.findall(_PARAMETER, parameters)[::-1]}
    if "anchor" in found:  # It speaks of something else.
        return ""
    attributes = (f'{name}="{escape(found.get(name, ""))}"' for name in ("rel", "type", "hreflang"))
    return f'<link href="{escape(target)}" {" ".join(attributes)}>'
