"""Signs that scripts hold a page's text or its links.

Nearly every page has scripts and a few empty elements. A sign is a lack, of text or of ways on,
together with a script and a place for it to fill.
"""

import re
from functools import cached_property, lru_cache
from zlib import crc32

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from sitewalk.web.elements import UNSEEN
from sitewalk.web.nesting import without_unclosed_formatting
from sitewalk.web.page import Page
from sitewalk.web.scripts.scripting import Need
from sitewalk.web.urls import hostname, looks_like_file, registered_domain

# Of text outside links, in UTF-8, which weighs every script about alike.
_BLANK, _THIN, _FRAME = 100, 300, 1_200
"""Next to nothing; a heading and a line of small print; a header and a long footer."""
_PLACEHOLDER_CHARS = 40
_A_MENU = 3
_MOST_SLOTS = _MOST_ANCHORS = 200

_APP_ROOTS = (
    "#root, #app, #__next, #__nuxt, #___gatsby, #q-app, #svelte, app-root, router-view, "
    "[ng-view], [data-ng-view], [ui-view], [data-reactroot], [data-page][id]"
)
_APP_TRACES = (
    re.compile(r"""id=["']?(?:root|(?:q-)?app|__\w+|svelte)["' >]"""),
    re.compile(r"-(?:root[ >]|view[ >=]|page=|reactroot)"),
)
_MAIN = "main, [role=main], #main, #content"
_BOXES = frozenset({"div", "main", "section", "article", "nav", "header", "aside", "ul", "ol"})
_FILLING = "a[href], img, input, textarea, select, video, audio, iframe, object, embed, canvas"
_CODE_TYPE = re.compile(r"|module|.*(?:java|ecma)script.*|text/babel", re.I)
_MENU_PLACE = re.compile(r"nav|menu|header|sidebar|toc\b", re.I)
_MENU_NAME = re.compile(r"nav(?:bar|igation|tree)?\b|menu\b|sidebar\b|\btoc\b", re.I)
_WRITES = re.compile(
    r"innerHTML|insertAdjacent|textContent|innerText|\.(?:append|html|load|mount|render)\w*\("
)
_WRITES_LINKS = re.compile(r"""<a\s[^<>]{0,200}href|createElement\(["']a["']\)""")
_WAITING = re.compile(r".{0,40}(?:\.\.\.|…)\s*|\W*loading\W*", re.I)


class Signs:
    """The markup is only parsed for a page whose blocks and links show a lack."""

    def __init__(self, page: Page, markup: str) -> None:
        self._page, self._markup = page, markup
        self._domain = "." + registered_domain(hostname(page.url))

    def need(self) -> tuple[Need | None, int]:
        """With the layout that has it."""
        page = self._page
        if page.wall not in (None, "app-shell") or page.forwards_to:
            return None, 0
        need: Need
        if slot := self._place_for_text():
            need = "text"
        elif slot := self._place_for_links():
            need = "links"
        elif slot := self._place_for_more():
            need = "more"
        else:
            return None, 0
        names = (url.partition("?")[0] for url in page.scripts[:3])
        return need, crc32(" ".join([need, slot, *names]).encode(errors="replace"))

    def is_waiting(self) -> bool:
        """Whether a page whose scripts have run still has only a placeholder for its text."""
        if self.prose > _THIN or any(b.size - b.linked > _BLANK for b in self._page.blocks):
            return False
        mains = self.tree.css(f"{_MAIN}, {_APP_ROOTS}")
        return not self._page.text or any(map(_is_empty, mains)) or has_placeholder(self._page)

    @property
    def may_be_in_data(self) -> bool:
        """Whether it has little text, a place for more, and data."""
        is_thin = self.prose <= _THIN and not self._page.wall and "/json" in self._markup
        return is_thin and not self._shows_things and bool(self._slots)

    @cached_property
    def prose(self) -> int:
        """Counted only until it is clearly a text."""
        size = 0
        for block in self._page.blocks:
            if (size := size + block.size - block.linked) > _FRAME:
                return size
        text = self._page.text[:2_000]
        return size * len(text.encode(errors="replace")) // len(text) if text else 0

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(
            without_unclosed_formatting(self._markup), options=LexborDocumentOptions.WO_EVENTS
        )

    def _place_for_text(self) -> str | None:
        if self._page.wall == "app-shell":
            return "body"
        if self.prose > _FRAME or not self._has_code:
            return None
        if self.prose > _THIN and not any(trace.search(self._markup) for trace in _APP_TRACES):
            return None
        for node in self.tree.css(_APP_ROOTS if self.prose > _THIN else f"{_APP_ROOTS}, {_MAIN}"):
            if _is_empty(node) and (self.prose <= _THIN or self._stands_for_the_page(node)):
                return _name(node)
        if self.prose > _THIN or self._shows_things:
            return None
        for node in self._slots:
            is_blank = self.prose <= _BLANK
            if _WAITING.fullmatch(_text(node)) or (is_blank and self._is_written_to(node)):
                return _name(node)
        return None

    def _place_for_links(self) -> str | None:
        if self._has_menu or not self._has_code or self._jumps >= _A_MENU:
            return None
        if self._ways_on and self.tree.css_first(
            "noscript :is(a[href^='/'], iframe:not([src*='//']))"
        ):
            return None  # It has a menu for readers without scripts.
        for node in self._slots:
            is_for_menu = node.tag == "nav" or _MENU_NAME.search(_name(node))
            is_loaded = _MENU_PLACE.search(_name(node)) and self._is_written_to(node)
            if is_for_menu or is_loaded:
                return _name(node)
        if self._ways_on:
            return None
        if _WRITES_LINKS.search(self._inline_code) or any(
            _MENU_PLACE.search(url.rpartition("/")[2]) for url in self._own_scripts
        ):
            return "body"
        is_short = self.prose <= _FRAME and self._own_scripts and not self._shows_things
        return _name(self._slots[0]) if is_short and self._slots else None

    def _place_for_more(self) -> str | None:
        if "hShadow(" in self._markup and "attachShadow" in self._inline_code:
            if hosts := [node for node in self._slots if "-" in (node.tag or "")]:
                return _name(hosts[0])
            return next((_name(node) for node in self._slots if self._is_written_to(node)), None)
        if self.prose > _THIN or not self._has_code or self._shows_things:
            return None
        if written := next(filter(self._is_written_to, self._slots), None):
            return _name(written)
        if not self._own_scripts:
            return None
        is_blank = self.prose <= _BLANK and len(self._page.text) <= _THIN
        slots = [node for node in self._slots if not _MENU_PLACE.search(_name(node))]
        custom = (node for node in slots if "-" in (node.tag or ""))
        slot = next(custom, slots[0] if is_blank and len(slots) == 1 else None)
        return None if slot is None else _name(slot)

    @cached_property
    def _has_code(self) -> bool:
        if self._page.scripts:
            return True
        return ("<script" in self._markup or "<SCRIPT" in self._markup) and bool(self._inline_code)

    @cached_property
    def _inline_code(self) -> str:
        scripts = self.tree.css("script:not([src])")
        return "".join(s.text() for s in scripts if _CODE_TYPE.fullmatch(s.attrs.sget("type")))

    @cached_property
    def _own_scripts(self) -> list[str]:
        return list(filter(self._is_own, self._page.scripts))

    @cached_property
    def _ways_on(self) -> int:
        return sum(map(self._is_own, self._page.neighbours()))

    @cached_property
    def _has_menu(self) -> bool:
        """A few links to its own pages, in a list or where menus stand."""
        page, found = self._page, set()
        for anchor in page.anchors[:_MOST_ANCHORS]:
            is_in_menu = _is_menu(page.place_of(anchor))
            if is_in_menu and self._is_own(anchor.url) and not looks_like_file(anchor.url):
                found.add(anchor.url)
                if len(found) >= _A_MENU:
                    return True
        return False

    @property
    def _jumps(self) -> int:
        """The menu of a site that is one long page leads to its own parts."""
        return len(self.tree.css(':is(nav, header, li) a[href^="#"]:not([href="#"], [href^="#/"])'))

    @cached_property
    def _shows_things(self) -> bool:
        """A form, a player or pictures need no text."""
        things = "video, audio, iframe[src^=http], object, embed, textarea, input[type=password]"
        return len(self._page.images) > 1 or self.tree.css_first(things) is not None

    @cached_property
    def _slots(self) -> list[LexborNode]:
        """The empty elements that a script can find by name."""
        nodes = self.tree.body.traverse() if self.tree.body else ()
        named = (
            node
            for node in nodes
            if (tag := node.tag or "-")[0] != "-"
            and ("-" in tag or tag == "nav" or (tag in _BOXES and node.id))
        )
        nearest = (node for node, _ in zip(named, range(_MOST_SLOTS), strict=False))
        return [node for node in nearest if _is_slot(node)]

    def _stands_for_the_page(self, root: LexborNode) -> bool:
        """Rather than for a widget beside the page's own text."""
        page = self._page
        outside = (
            block.size - block.linked
            for block in page.blocks
            if not re.search("footer|header|nav|cookie|consent", page.places[block.place], re.I)
        )
        return sum(outside) <= _BLANK + len(_text(root))

    def _is_written_to(self, node: LexborNode) -> bool:
        if not node.id:
            return False
        name = re.escape(node.id)
        is_named = re.search(rf"""["'`]#?{name}["'`]|\b{name}\.\w""", self._inline_code)
        return bool(is_named and _WRITES.search(self._inline_code))

    def _is_own(self, url: str) -> bool:
        return f".{hostname(url)}".endswith(self._domain)


def has_placeholder(page: Page) -> bool:
    """Such as "Loading", or any short line that trails off."""
    blocks = zip(page.blocks, page.block_texts(), strict=True)
    return any(_WAITING.fullmatch(text) for block, text in blocks if not block.linked)


@lru_cache(maxsize=4_096)
def _is_menu(place: str) -> bool:
    return place.endswith("/li") or _MENU_PLACE.search(place) is not None


def _name(node: LexborNode) -> str:
    return f"{node.tag}#{node.id or ''}"


def _text(node: LexborNode) -> str:
    """Only its start, if it is too long for a placeholder."""
    text = ""
    for child in node.traverse(include_text=True):
        if child.is_text_node and child.parent and child.parent.tag not in UNSEEN:
            text = " ".join(f"{text} {child.text_content}".split())
            if len(text) > 2 * _PLACEHOLDER_CHARS:
                break
    return text


def _is_empty(node: LexborNode) -> bool:
    if node.css_first(_FILLING) is not None:
        return False
    text = _text(node)
    has_heading = node.css_first("h1, h2") is not None
    return (
        not text
        or bool(_WAITING.fullmatch(text))
        or (len(text) <= _PLACEHOLDER_CHARS and not has_heading and node.css_first("p") is None)
    )


def _is_slot(node: LexborNode) -> bool:
    if node.css_first(_FILLING) is not None:
        return False
    text = _text(node)
    return not text or bool(_WAITING.fullmatch(text))
