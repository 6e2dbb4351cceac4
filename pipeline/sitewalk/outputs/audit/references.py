"""Everything that a site's pages link to or load, read from their stored HTML."""

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import Literal

from selectolax.lexbor import LexborNode

from sitewalk.content.plain import plain_line
from sitewalk.content.template import Template
from sitewalk.outputs.audit.documents import Document, stored_documents
from sitewalk.progress import Progress
from sitewalk.store.model import Decision
from sitewalk.store.protocol import Store
from sitewalk.web.blocks import place_below
from sitewalk.web.encoding import with_encoded_query
from sitewalk.web.links import MAX_ANCHOR_CHARS
from sitewalk.web.requisites import Kind, requisites_of_page
from sitewalk.web.urls import join, looks_like_file, normalize, origin, without_password

Role = Literal["link", "file"] | Kind

_LINKS = "a[href], area[href], frame[src], iframe[src]"
_TAKE_OVER = frozenset(
    {"data-toggle", "data-bs-toggle", "data-method", "data-turbo-method", "data-remote"}
    | {"hx-get", "hx-post", "hx-put", "hx-patch", "hx-delete", "@click.prevent"}
)
_ON_CLICK = frozenset(
    {"onclick", "@click", "v-on:click", "x-on:click", "ng-click", "aria-controls"}
)
_CANCELS = re.compile(r"\breturn\b(?!\s*true)|preventDefault")
_FOR_A_SCRIPT = re.compile(r"^\s*javascript:|\{\{|\$\{|<%|%7B%7B|\$%7B", re.I)
_NOT_FOR_THE_WEB = re.compile(r"\s*(?:file:|[a-z]:\\|h+t+p+s*:)", re.I)
_PLACEHOLDER = re.compile(r"\{\w+\}|%7B\w+%7D")
MOST_TEXTS = 5
_PAGES_READ_FOR_TEXT = 50


@dataclass(slots=True)
class Reference:
    """One address in one role, with all the pages that hold it."""

    url: str
    """As a browser would request it. If it cannot, as it is written."""
    target: str | None
    """As sitewalk spells it. None if it is malformed, or a script."""
    fragment: str
    role: Role
    written: str
    is_scripted: bool = False
    is_in_margin: bool = False
    stylesheet: str = ""
    """The one that names it, if the pages themselves do not."""
    texts: list[str] = field(default_factory=list)
    pages: "array[int]" = field(default_factory=lambda: array("I"))
    """By number, because a large menu makes millions of these."""


def references_of(
    store: Store, pages: Sequence[Decision], template: Template
) -> tuple[list[Reference], list[str]]:
    """Less the plain links to content, which work. Also the pages whose copy is damaged."""
    urls = [page.url for page in pages]
    found, unread = _Found({page.url for page in pages if page.kind == "content"}, template), []
    progress = Progress("Pages read", len(urls))
    for number, (url, document) in enumerate(stored_documents(store, urls)):
        if document is None:
            unread.append(url)
        else:
            found.read(document, number)
        progress.update(number + 1)
    _resolve.cache_clear()
    return list(found.references.values()), unread


class _Found:
    """Gathers the references of page after page."""

    def __init__(self, content: set[str], template: Template) -> None:
        self._content, self._template = content, template
        self.references: dict[tuple[str, str, bool, Kind | None], Reference] = {}

    def read(self, document: Document, number: int) -> None:
        page, base = document.page, document.base
        bases = (origin(base) + "/", base.partition("?")[0].rpartition("/")[0] + "/", base)
        for written, node, is_scripted in _links_in(document):
            # The shortest base that gives the same answer lets pages share the cache.
            if written.startswith(("/", "http://", "https://")):
                address = _resolve(written, bases[0])
            else:
                address = _resolve(written, bases[2 if written[0] in "?#" or ":" in written else 1])
            if address is None or (address[1] in self._content and not address[2]):
                continue
            if not (address[1] == page.url and document.has_anchor(address[2])):
                self._add(address, written, number, node, is_scripted=is_scripted)

        hints = page.hints
        unwritten = [*(page.links if document.is_rendered else ()), document.refresh]
        for url in filter(None, [*unwritten, hints.canonical, *hints.related, *hints.feeds]):
            reference = self._add((url, url, ""), url, number, None)
            if not reference.texts and page.links.get(url):
                reference.texts.append(page.links[url])

        images = {
            address[0]: node
            for node in document.tree.css("img[src]:not([src^='data:'])")
            if (address := _resolve(node.attrs.sget("src"), base))
        }
        for url, kind in requisites_of_page(page.url, document.markup).items():
            if _PLACEHOLDER.search(url):  # A script fills it in.
                continue
            image = images.get(url)
            written = image.attrs.sget("src") if image else url
            self._add((url, normalize(url), ""), written, number, image, kind)

    def _add(
        self,
        address: tuple[str, str | None, str],
        written: str,
        number: int,
        node: LexborNode | None,
        kind: Kind | None = None,
        *,
        is_scripted: bool = False,
    ) -> Reference:
        url, target, fragment = address
        reference = self.references.get(key := (url, fragment, is_scripted, kind))
        if reference is None:
            reference = self.references[key] = Reference(
                url,
                target,
                fragment,
                role=kind or ("file" if target and looks_like_file(target) else "link"),
                written=without_password(written),
                is_scripted=is_scripted
                or bool(_FOR_A_SCRIPT.search(written) or _PLACEHOLDER.search(written)),
                is_in_margin=self._template.is_margin(_place_of(node))
                if node
                else kind in ("stylesheet", "script"),
            )
        pages, texts = reference.pages, reference.texts
        if not pages or pages[-1] != number:
            pages.append(number)
        is_read = node and len(pages) <= _PAGES_READ_FOR_TEXT and len(texts) < MOST_TEXTS
        if node and is_read and (text := _text_of(node)) and text not in texts:
            texts.append(text)
        return reference


def _links_in(document: Document) -> Iterator[tuple[str, LexborNode, bool]]:
    for node in document.tree.css(_LINKS):
        attributes = node.attributes
        written = (attributes.get("href") or attributes.get("src") or "").strip()
        if written and "/cdn-cgi/l/" not in written:  # Cloudflare's script makes it a mailto link.
            written = with_encoded_query(written, document.encoding)
            yield written, node, len(attributes) > 1 and _is_for_a_script(written, attributes)


def _is_for_a_script(written: str, attributes: Mapping[str, str | None]) -> bool:
    """A handler that only counts clicks still lets the browser go to another page."""
    if not _TAKE_OVER.isdisjoint(attributes) or _CANCELS.search(attributes.get("onclick") or ""):
        return True
    is_control = attributes.get("role") in ("button", "tab") or not _ON_CLICK.isdisjoint(attributes)
    return is_control and written[0] == "#"


@lru_cache(maxsize=65_536)
def _resolve(written: str, base: str) -> tuple[str, str | None, str] | None:
    """The URL, our spelling of it and its fragment. None for `mailto:` and the like."""
    try:
        if target := normalize(written, base):
            url = join(base, written)
            return target if url == target else url, target, written.partition("#")[2]
        if not (_NOT_FOR_THE_WEB.match(written) or _FOR_A_SCRIPT.match(written)):
            return None
    except ValueError:
        pass
    return without_password(written)[:MAX_ANCHOR_CHARS], None, ""


def _text_of(node: LexborNode) -> str:
    text = node.text().strip()
    if not text:
        attributes = (node.css_first("img[alt]") or node).attributes
        text = (
            attributes.get("alt") or attributes.get("aria-label") or attributes.get("title") or ""
        )
    return plain_line(text[: 10 * MAX_ANCHOR_CHARS])[:MAX_ANCHOR_CHARS]


def _place_of(node: LexborNode) -> str:
    above = []
    while (parent := node.parent) and parent.tag != "body" and parent.is_element_node:
        above.append(node := parent)
    return reduce(lambda place, n: place_below(place, n.tag or "", n.attributes), above[::-1], "")
