"""From parsed HTML to elements, in time and depth that no page can blow up."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from sitewalk.content.text.aria import icon_in, picture, tag_by_role
from sitewalk.content.text.code import MAY_BE_CODE, code_block
from sitewalk.content.text.element import BLOCKS, HEADINGS, MARKING_ATTRIBUTES, Element
from sitewalk.content.text.formulas import MAY_BE_A_FORMULA, formula
from sitewalk.content.text.names import names_in, words
from sitewalk.content.text.targets import unmasked_email
from sitewalk.web.blocks import place_below
from sitewalk.web.nesting import without_unclosed_formatting
from sitewalk.web.shadow import with_shadow_roots

_NO_TEXT = words(
    "script style template svg iframe noembed noframes select textarea datalist title object"
    " video audio canvas input link meta source rp rt rtc map"
)
_MEANS_SOMETHING_EMPTY = words("br img td th tr hr li")
_LABELS = words("a span time small label")
_IN_A_LINE = words("span a code em strong b i")
_MORE_THAN_SPANS = re.compile(r'<(?!/span>|span(?: class="\w*")?>)')
_MAY_BE_WHOLE = MAY_BE_CODE | MAY_BE_A_FORMULA
_NAMED_FROM_WITHIN = HEADINGS | {"dt"}
# Tags that were never closed nest without end. Past these depths, for blocks and for the rest,
# the open elements are closed as far up as _SHALLOW.
_SHALLOW, _DEEP, _DEEPEST = 50, 70, 90


class _Label(str):
    """The text of a `span` that is no more than that. Most spans are, and need no element."""

    __slots__ = ()


class _Open:
    """An element whose children are still being read."""

    __slots__ = ("attrs", "children", "node", "place", "tag")

    def __init__(
        self, tag: str, attrs: dict[str, str | None], place: str, node: LexborNode | None
    ) -> None:
        self.tag, self.attrs, self.place, self.node = tag, attrs, place, node
        self.children: list[Element | str] = []


def parse(markup: str) -> LexborHTMLParser:
    markup = with_shadow_roots(without_unclosed_formatting(markup))
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)


def read(nodes: Iterable[LexborNode]) -> Element:
    """A body that holds these nodes."""
    return _Reader().read(nodes)


class _Reader:
    def __init__(self) -> None:
        self._opened = [_Open("body", {}, "", None)]
        self._anchor = ""
        """The id of an empty element, which marks the next block as being `after` it."""

    def read(self, nodes: Iterable[LexborNode]) -> Element:
        opened = self._opened
        # Each run of siblings that is being read, with the element that it fills.
        runs: list[tuple[Iterator[LexborNode], _Open]] = [(iter(nodes), opened[0])]
        while runs:
            siblings, parent = runs[-1]
            for node in siblings:
                if (text := node.text_content) is not None:
                    opened[-1].children.append(text)
                elif node.is_element_node and (inner := self._open(node)):
                    runs.append((node.iter(include_text=True), inner))
                    break
            else:
                runs.pop()
                if runs and parent is opened[-1]:
                    self._close()
        return _element(opened[0])

    def _open(self, node: LexborNode) -> _Open | None:
        """None if there is no need to read its children."""
        opened, written, attrs = self._opened, node.tag or "", node.attributes
        if written in _IN_A_LINE and (leaf := self._leaf(node, written, attrs)):
            opened[-1].children.append(leaf)
            return None
        tag, place = written, opened[-1].place
        if tag in BLOCKS:
            place = place_below(place, tag, attrs) if attrs else _bare_place(place, tag)
        if "role" in attrs:
            tag = tag_by_role(tag, attrs)
        if (written in _MAY_BE_WHOLE or "role" in attrs or "data-cfemail" in attrs) and (
            whole := _whole(node, written, attrs)
        ):
            whole.place = place
            opened[-1].children.append(whole)
            return None
        if tag in _NO_TEXT:
            return None
        if tag == "a" and opened[-1].tag in HEADINGS and _leads_into_the_page(node, attrs):
            tag, attrs = "span", {"id": attrs.get("id") or attrs.get("name")}
        if self._anchor and tag in BLOCKS:
            attrs["after"], self._anchor = self._anchor, ""
        if len(opened) > _DEEP and (tag in BLOCKS or len(opened) > _DEEPEST):
            while len(opened) > _SHALLOW:
                self._close()
        opened.append(_Open(tag, attrs, place, node))
        return opened[-1]

    def _leaf(
        self, node: LexborNode, tag: str, attrs: dict[str, str | None]
    ) -> Element | str | None:
        """Only for speed: most elements hold nothing but a few words."""
        first = node.first_child
        if first is None or (attrs and not MARKING_ATTRIBUTES.isdisjoint(attrs)):
            return None
        text = first.text_content if first.next is None else None
        if text is None and tag == "code" and not _MORE_THAN_SPANS.search(node.inner_html or ""):
            text = node.text()
        if not text or text.isspace() or (tag == "a" and self._opened[-1].tag in HEADINGS):
            return None
        return _Label(text) if tag == "span" and _is_label(attrs) else Element(tag, attrs, [text])

    def _close(self) -> None:
        last = self._opened.pop()
        tag, parent = last.tag, self._opened[-1]
        is_text = tag == "span" and all(isinstance(child, str) for child in last.children)
        if is_text and last.children and _is_label(last.attrs):
            parent.children.append(_Label("".join(map(str, _spaced(last.children)))))
            return
        if last.children or tag in _MEANS_SOMETHING_EMPTY:
            element = _element(last)
            if element.letters or element.elements or tag in _MEANS_SOMETHING_EMPTY:
                is_blank_cell = tag in ("td", "th") and not (element.letters or element.has("img"))
                if is_blank_cell and last.node and (icon := icon_in(last.node)):
                    element.hold([icon])
                parent.children.append(element)
                return
        if anchor := last.attrs.get("id") or (tag == "a" and last.attrs.get("name")):
            if parent.tag in _NAMED_FROM_WITHIN or (parent.tag == "p" and not parent.children):
                parent.attrs.setdefault("name", anchor)
            elif parent.tag != "p":
                self._anchor = self._anchor or anchor
        if last.children or tag in BLOCKS:
            parent.children.append(" ")


@lru_cache(maxsize=4_096)
def _bare_place(above: str, tag: str) -> str:
    return place_below(above, tag, {})


def _is_label(attrs: dict[str, str | None]) -> bool:
    is_plain = "id" not in attrs and MARKING_ATTRIBUTES.isdisjoint(attrs)
    return is_plain and not names_in(attrs.get("class"), None, "span")


def _whole(node: LexborNode, tag: str, attrs: dict[str, str | None]) -> Element | None:
    """What is read in one go, by rules of its own."""
    if tag in MAY_BE_CODE:
        return code_block(node, tag, attrs)
    if tag in MAY_BE_A_FORMULA and (found := formula(node, tag, attrs)):
        return found
    if masked := attrs.get("data-cfemail"):
        return Element("span", children=[unmasked_email(masked)])
    is_picture = tag != "img" and attrs.get("role") == "img"
    return picture(node) if is_picture and (tag == "svg" or not node.text(strip=True)) else None


def _leads_into_the_page(link: LexborNode, attrs: dict[str, str | None]) -> bool:
    """Whether it is a heading's own words, linked to itself or to the table of contents."""
    if not (attrs.get("href") or "").startswith("#") or not (heading := link.parent):
        return False
    return 2 * len(link.text(strip=True)) > len(heading.text(strip=True))


def _element(read: _Open) -> Element:
    element = Element(read.tag, read.attrs, _spaced(read.children), read.place)
    if element.has_blocks:
        in_blocks = [e.letters for e in element.elements if e.has_blocks or e.tag in BLOCKS]
        if len(in_blocks) < len(element.elements) or element.letters > sum(in_blocks):
            element.hold(list(_in_blocks(element.children, read.place)))
    return element


def _is_block(child: Element | str) -> bool:
    return not isinstance(child, str) and (child.has_blocks or child.tag in BLOCKS)


def _in_blocks(children: list[Element | str], place: str) -> Iterator[Element | str]:
    """Text between blocks gets a block of its own, as in a browser."""
    for is_block, group in groupby(children, _is_block):
        run = list(group)
        if is_block:
            yield from run
        elif any(not isinstance(child, str) or child.strip() for child in run):
            yield Element("p", children=run, place=place)


def _spaced(children: list[Element | str]) -> list[Element | str]:
    """Labels in a row, such as "2024" and "Drama", are often set apart by their style alone."""
    if len(children) < 2:
        return children
    first = None
    for child in children:
        if type(child) is not str:
            first = first or _tag(child)
            if first not in _LABELS:
                return children
        elif not child.isspace():
            return children
    spaced = children[:1]
    for one, other in pairwise(children):
        if _tag(other) in _LABELS and type(one) is not str and not _is_block(one):
            end, start = _text(one)[-1:], _text(other)[:1]
            is_one_word = end.isalpha() and (
                start.islower() or end.isupper() or not start.isascii()
            )
            are_links = _tag(one) == _tag(other) == "a"
            if end.isalnum() and start.isalnum() and (are_links or not is_one_word):
                spaced.append(" ")
        spaced.append(other)
    return spaced


def _tag(child: Element | str) -> str:
    return child.tag if isinstance(child, Element) else "span" if type(child) is _Label else ""


def _text(child: Element | str) -> str:
    return child if isinstance(child, str) else child.text()
