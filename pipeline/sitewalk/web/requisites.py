"""What a browser loads to show a page. URLs are spelled exactly as it would request them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal

import tinycss2
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from sitewalk.web.images import HAS_IMAGES, image_addresses
from sitewalk.web.links import relations_in
from sitewalk.web.nesting import without_unclosed_formatting
from sitewalk.web.shadow import with_shadow_roots
from sitewalk.web.urls import join, try_normalize

Kind = Literal["image", "stylesheet", "script", "font", "media"]
Requisites = dict[str, Kind]

_SOURCES: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "image, use": ("image", ("href", "xlink:href")),
    "[background], video[poster]": ("image", ("background", "poster")),
    "script[src]": ("script", ("src",)),
    "video, audio, video source, audio source, track, embed, object": ("media", ("src", "data")),
}
_RELATIONS: dict[str, Kind] = {
    "stylesheet": "stylesheet",
    "modulepreload": "script",
    "icon": "image",
    "apple-touch-icon": "image",
}
_PRELOADS: dict[str, Kind] = {
    "style": "stylesheet",
    "script": "script",
    "font": "font",
    "image": "image",
}
# A comment is matched too, so that what it says is passed over.
_IMPORT = re.compile(
    r"""\b(?:import\s*\(?|(?:im|ex)port\b[\w\s{},*$]{1,9000}?\bfrom)\s*"""
    r"""["'`]((?:\.{0,2}/|https?://)[^"'`$\s]{1,500})["'`]"""
    r"""|(?<![^\s;])(?://.{0,500}$|/\*(?s:.{0,9000}?)\*/)""",
    re.M,
)
_WHOLE_NAME = re.compile(
    r"""["']((?:https?:)?/[^"'\s]{1,500}\.(m?js|css)(?:\?[^"'\s]{0,200})?)["']"""
)


def requisites_of_page(url: str, markup: str, *, named_in_scripts: bool = False) -> Requisites:
    """With `named_in_scripts`, also the scripts and styles that an inline script may load."""
    tree = LexborHTMLParser(
        with_shadow_roots(without_unclosed_formatting(markup)),
        options=LexborDocumentOptions.WO_EVENTS,
    )
    if base := tree.css_first("base[href]"):
        with suppress(ValueError):
            url = join(url, base.attrs.sget("href"))
    references = list(_in_markup(tree))
    for script in tree.css("script:not([src])") if named_in_scripts else ():
        code = script.text().replace("\\/", "/")
        references += _in_script(code)
        for name, suffix in _WHOLE_NAME.findall(code):
            references.append((name, "stylesheet" if suffix == "css" else "script"))
    return _resolved(references, url)


def requisites_of_stylesheet(url: str, body: bytes) -> Requisites:
    """Its imports, fonts and backgrounds."""
    return _resolved(_in_css(tinycss2.parse_stylesheet_bytes(body)[0]), url)


def requisites_of_script(url: str, body: bytes) -> Requisites:
    """The modules that it imports by name."""
    return _resolved(_in_script(body.decode(errors="replace")), url)


def _in_markup(tree: LexborHTMLParser) -> Iterator[tuple[str, Kind]]:
    for link in tree.css("link[href][rel]"):
        if kind := _kind_of_link(link):
            yield link.attrs.sget("href"), kind
    for node in tree.css(HAS_IMAGES):
        yield from ((each, "image") for each in image_addresses(node.tag or "", node.attributes))
    for selector, (kind, attributes) in _SOURCES.items():
        for node in tree.css(selector):
            yield from ((node.attributes.get(name) or "", kind) for name in attributes)
    for node in tree.css("style"):
        yield from _in_css(tinycss2.parse_stylesheet(node.text()))
    for node in tree.css("[style*='(']"):
        yield from _in_css(tinycss2.parse_component_value_list(node.attrs.sget("style")))


def _kind_of_link(link: LexborNode) -> Kind | None:
    relations = relations_in(link.attributes)
    if "preload" in relations:
        return _PRELOADS.get(link.attrs.sget("as").lower())
    return next((_RELATIONS[name] for name in relations if name in _RELATIONS), None)


def _in_css(nodes: Iterable[Any]) -> Iterator[tuple[str, Kind]]:
    """A loop, because a stylesheet can nest deeper than Python recurses."""
    waiting: list[tuple[Any, Kind, bool]] = [(node, "image", False) for node in nodes][::-1]
    while waiting:
        node, kind, is_string_a_url = waiting.pop()
        if node.type == "url" or (node.type == "string" and is_string_a_url):
            yield node.value, kind
        name = getattr(node, "lower_at_keyword", None) or getattr(node, "lower_name", "")
        if name in ("namespace", "document", "-moz-document"):  # Their URLs are not loaded.
            continue
        if node.type == "at-rule" and name in ("media", "supports", "layer"):
            node.content = tinycss2.parse_rule_list(node.content or [])
        kind = "stylesheet" if name == "import" else "font" if name == "font-face" else kind
        has_urls = name in ("url", "import", "image-set", "-webkit-image-set")
        for part in ("content", "arguments", "prelude"):
            waiting += [(child, kind, has_urls) for child in getattr(node, part, None) or ()][::-1]


def _in_script(code: str) -> list[tuple[str, Kind]]:
    return [(name, "script") for name in _IMPORT.findall(code) if name]


def _resolved(references: Iterable[tuple[str, Kind]], base: str) -> Requisites:
    found: Requisites = {}
    for written, kind in references:
        reference = written.partition("#")[0].strip()
        if reference and try_normalize(reference, base):
            found.setdefault(join(base, reference), kind)
    return found
