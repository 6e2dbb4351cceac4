"""HTML to Page."""

import re

from msgspec.structs import replace
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from sitewalk.web.blocks import read_blocks
from sitewalk.web.declarations import declared_kinds
from sitewalk.web.design import menu_of, read_design
from sitewalk.web.digest import digest_of
from sitewalk.web.elements import EMBEDS, EMPHASIS, PLAYERS, Elements, Tagged
from sitewalk.web.encoding import decode
from sitewalk.web.header_hints import joined
from sitewalk.web.hints import read_hints
from sitewalk.web.images import image_addresses
from sitewalk.web.limits import UnreadableError
from sitewalk.web.links import (
    Resolver,
    labels_by_url,
    read_links,
    read_refresh,
    read_script_forward,
)
from sitewalk.web.missing import says_it_is_missing
from sitewalk.web.nesting import tamed
from sitewalk.web.page import PARSER, Page
from sitewalk.web.scripts.routes import is_rendered, read_routes
from sitewalk.web.shadow import with_shadow_roots
from sitewalk.web.walls import find_wall

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\ufffe\uffff]")
_TYPED = ("text", "search", "email", "password", "file")
_MOST_FIELDS = 200
_MAX_HEAD_CHARS = 2_000
_STUB_CHARS = 500


def parse_page(url: str, body: bytes, content_type: str = "", refresh: str = "") -> Page:
    """Parse a response body. `refresh` is the header of that name.

    Raises UnreadableError for a page past the limits.
    """
    encoding, markup = decode(body, content_type)
    markup = with_shadow_roots(tamed(markup))
    tree = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)
    elements = Elements(tree)
    resolve = Resolver(url, elements.named("base"), encoding)
    meta = _read_meta(elements)
    link_elements, references = read_links(elements, resolve)
    if is_rendered(body):
        link_elements |= (routes := read_routes(tree, resolve))
        references += [url.partition("#")[2] for url, _ in routes.values()]
    links = labels_by_url(link_elements.values())
    scripts = elements.named("script")
    images = (image_addresses("img", image.attributes) for image in elements.named("img"))
    pictures = [addresses[0] for addresses in images if addresses]
    refresh = refresh or meta.get("refresh", "")
    page = Page(
        url=url,
        parser=PARSER,
        description=_tidy_head(meta.get("description") or meta.get("og:description", "")),
        keywords=_tidy_head(meta.get("keywords", "")),
        language=_tidy_head(tree.root.attrs.sget("lang") if tree.root else "").lower()[:35],
        declared=declared_kinds(elements),
        links=links,
        bad_links=len(resolve.malformed),
        scripts=resolve.each(scripts, "src"),
        resources=resolve.each(elements.named(*EMBEDS), "href", "src", "data"),
        images=tuple(dict.fromkeys(filter(None, map(resolve, pictures)))),
        players=resolve.each(elements.named(*PLAYERS, "iframe"), "src", "data"),
        fields=_read_fields(elements),
        hints=read_hints(elements, resolve, ""),
    )
    script_target = read_script_forward(scripts, resolve) if len(links) <= 1 else None
    design = read_design(elements, resolve)
    seen = elements.seen()
    page.title = next((_tidy_head(node.text()) for tag, node in seen if tag == "title"), "")
    if tree.body:
        page.emphasis = _read_emphasis(seen, room=3 * len(markup))
        page.text, page.places, page.blocks, page.anchors = read_blocks(
            tree.body, seen, link_elements
        )
    page.design = replace(design, menu=menu_of(page.places, page.blocks, page.anchors))

    target, is_prompt = read_refresh(refresh, resolve)
    if target is None and len(page.text) < _STUB_CHARS:
        target, is_prompt = script_target, True
    if target and target != url:
        page.links.setdefault(target, "")
        page.forwards_to = target if is_prompt and len(page.text) < _STUB_CHARS else None
    page.digest = digest_of(page, [*references, refresh, script_target or ""], pictures)
    page.wall = find_wall(page, markup) or ("missing" if says_it_is_missing(page) else None)
    return page


def parse_again(earlier: Page, body: bytes, content_type: str) -> Page:
    """Read a stored page by today's parser, keeping what headers or a browser had added to it."""
    try:
        page = parse_page(earlier.url, body, content_type)
    except UnreadableError:  # A limit has become stricter.
        return replace(earlier, parser=PARSER)
    page.digest = earlier.digest  # The page has not changed.
    page.title, page.is_document = page.title or earlier.title, earlier.is_document
    page.links = earlier.links | page.links
    page.forwards_to = page.forwards_to or earlier.forwards_to
    page.hints = joined(page.hints, earlier.hints)
    if "app-shell" in (page.wall, earlier.wall):
        page.wall = earlier.wall
    return page


def _read_meta(elements: Elements) -> dict[str, str]:
    meta: dict[str, str] = {}
    for node in elements.named("meta"):
        attributes = node.attributes
        name = attributes.get("name") or attributes.get("property") or attributes.get("http-equiv")
        parent = node.parent
        # A refresh inside <noscript> leads to "please turn on JavaScript", not to the content.
        if name and "content" in attributes and not (parent and parent.tag == "noscript"):
            meta.setdefault(name.strip().lower(), attributes["content"] or "")
    return meta


def _read_fields(elements: Elements) -> tuple[str, ...]:
    fields = (node.attributes for node in elements.named("input", "textarea")[:_MOST_FIELDS])
    typed = (((field.get("type") or "text").lower(), field.get("name") or "") for field in fields)
    # A password's field goes by its type, which is the same in every language.
    return tuple(
        kind if kind == "password" else name[:40] for kind, name in typed if kind in _TYPED
    )


def _read_emphasis(seen: Tagged, room: int) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    for tag, node in [each for each in seen if each[0] in EMPHASIS]:
        if room < 0:  # Tags that were never closed would repeat the text without end.
            break
        if text := " ".join(node.text(separator=" ").split()):
            parts.setdefault(EMPHASIS[tag], []).append(text)
            room -= len(text)
    return {tag: " ".join(texts) for tag, texts in parts.items()}


def _tidy_head(text: str) -> str:
    return " ".join(_CONTROLS.sub("", text).split())[:_MAX_HEAD_CHARS]
