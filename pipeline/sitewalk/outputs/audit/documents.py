"""A stored page as a browser holds it, and the places in it that a `#fragment` can name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from urllib.parse import unquote

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from sitewalk.store.batches import batched
from sitewalk.store.protocol import Store
from sitewalk.web.encoding import decode
from sitewalk.web.fetch import Fetch
from sitewalk.web.links import Resolver, read_refresh
from sitewalk.web.nesting import without_unclosed_formatting
from sitewalk.web.page import Page
from sitewalk.web.urls import join, try_normalize

_AT_ONCE = 20
_STATE_OF_AN_APP = re.compile(r"[/!?]|.*=")


class Document:
    """A stored page's HTML, parsed."""

    def __init__(self, fetch: Fetch, page: Page, body: bytes) -> None:
        self.page = page
        self.is_rendered = fetch.is_rendered
        self.encoding, markup = decode(body, fetch.content_type)
        self.markup = without_unclosed_formatting(markup)
        self.tree = LexborHTMLParser(self.markup, options=LexborDocumentOptions.WO_EVENTS)
        self.base = page.url
        if (base := self.tree.css_first("base[href]")) and try_normalize(
            href := base.attrs.sget("href"), page.url
        ):
            with suppress(ValueError):
                self.base = join(page.url, href)

    @property
    def refresh(self) -> str | None:
        """Where the page sends its reader by itself."""
        meta = self.tree.css_first('meta[http-equiv="refresh" i]')
        if meta is None:
            return self.page.forwards_to
        return read_refresh(
            meta.attrs.sget("content"), Resolver(self.page.url, self.tree.css("base"))
        )[0]

    def has_anchor(self, fragment: str) -> bool:
        """By the HTML standard's rules. A PDF's fragments are its viewer's business."""
        name = fragment.partition(":~:")[0]  # What follows is text to look for.
        if name.lower() in ("", "top") or self.page.is_document:
            return True
        return name in self._anchors or unquote(name) in self._anchors

    def may_script_handle(self, fragment: str) -> bool:
        """Whether anything suggests that a script makes this anchor, or acts on its name."""
        page, name = self.page, unquote(fragment)
        if page.wall or page.forwards_to or self.is_rendered or _STATE_OF_AN_APP.match(name):
            return True
        return f"user-content-{name}" in self._anchors or name in self._names_for_scripts

    @cached_property
    def _anchors(self) -> set[str | None]:
        ids = {node.id for node in self.tree.css("[id]")}
        return ids | {node.attrs.get("name") for node in self.tree.css("a[name]")}

    @cached_property
    def _names_for_scripts(self) -> set[str]:
        code = " ".join(script.text() for script in self.tree.css("script"))
        in_data = re.findall(r"""\sdata-[\w-]{1,50}=["']#?([^"'\s]{1,200})["']""", self.markup)
        return {*in_data, *re.findall(r"""["']#?([^"'\s\\]{1,200})(?=\\?["'])""", code)}


def stored_documents(store: Store, urls: Sequence[str]) -> Iterator[tuple[str, Document | None]]:
    """Each URL in turn, with None if no page is stored for it."""
    for batch in batched(urls, _AT_ONCE):
        fetches = store.fetches(batch)
        for url in batch:
            fetch, body = fetches.get(url), store.body(url)
            # A page keeps its content when a later answer is a failure.
            page = (fetch and fetch.page) or next(store.pages([url]), None)
            yield url, Document(fetch, page, body) if fetch and page and body is not None else None
