"""From parsed HTML to elements, in time and depth that no page can blow up."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitewalk.content.text.code import code_block
from sitewalk.content.text.element import BLOCKS, Element, words
from sitewalk.content.text.formulas import formula
from sitewalk.web.nesting import without_unclosed_formatting

_NO_TEXT = words(
    "script style template svg iframe noembed noframes select textarea datalist title object"
    " video audio canvas input link meta source rp map -comment -doctype"
)
_MEANS_SOMETHING_EMPTY = words("br img td th tr hr")
_SET_APART_BY_STYLE = words("a span time small label")
# Tags that were never closed nest without end. Past these depths, for blocks and for the rest,
# the open elements are closed as far up as _SHALLOW.
_SHALLOW, _DEEP, _DEEPEST = 50, 70, 90


class _Open(NamedTuple):
    """An element whose children are still being read."""

    tag: str
    attrs: dict[str, str | None]
    children: list[Element | str]


def parse(markup: str) -> LexborHTMLParser:
    return LexborHTMLParser(without_unclosed_formatting(markup))


def read(nodes: Iterable[LexborNode]) -> Element:
    """A body that holds these nodes."""
    opened = [_Open("body", {}, [])]
    # Each run of siblings that is being read, with the element that it fills.
    runs: list[tuple[Iterator[LexborNode], _Open]] = [(iter(nodes), opened[0])]
    while runs:
        siblings, parent = runs[-1]
        for node in siblings:
            tag = node.tag or "-comment"
            if tag == "-text":
                opened[-1].children.append(node.text_content or "")
                continue
            attrs = node.attributes if tag != "-comment" else {}
            if whole := formula(node, tag, attrs) or code_block(node, tag, attrs):
                opened[-1].children.append(whole)
            elif tag not in _NO_TEXT:
                if len(opened) > (_DEEP if tag in BLOCKS else _DEEPEST):
                    while len(opened) > _SHALLOW:
                        _close(opened)
                opened.append(_Open(tag, attrs, []))
                runs.append((node.iter(include_text=True), opened[-1]))
                break
        else:
            runs.pop()
            if runs and parent is opened[-1]:
                _close(opened)
    return _element(opened[0])


def _close(opened: list[_Open]) -> None:
    last = opened.pop()
    if last.children or last.tag in _MEANS_SOMETHING_EMPTY:
        element = _element(last)
        if element.letters or element.elements or last.tag in _MEANS_SOMETHING_EMPTY:
            opened[-1].children.append(element)
            return
    if last.children or last.tag in BLOCKS:
        opened[-1].children.append(" ")


def _element(read: _Open) -> Element:
    element = Element(*read)
    inner = element.elements
    has_own_text = element.letters > sum([child.letters for child in inner])
    if len(inner) > 1 and not has_own_text and inner[0].tag in _SET_APART_BY_STYLE:
        element.hold(list(_spaced(element.children)))
    if element.has_blocks and (has_own_text or not all(map(_is_block, inner))):
        element.hold(list(_in_blocks(element.children)))
    return element


def _is_block(child: Element | str) -> bool:
    return not isinstance(child, str) and (child.has_blocks or child.tag in BLOCKS)


def _in_blocks(children: list[Element | str]) -> Iterator[Element | str]:
    """Text between blocks gets a block of its own, as in a browser."""
    for is_block, group in groupby(children, _is_block):
        run = list(group)
        if is_block:
            yield from run
        elif any(not isinstance(child, str) or child.strip() for child in run):
            yield Element("p", children=run)


def _spaced(children: list[Element | str]) -> Iterator[Element | str]:
    """Labels in a row, such as "2024" and "Drama", are often set apart by their style alone."""
    yield children[0]
    for one, other in pairwise(children):
        if not isinstance(one, str) and not isinstance(other, str) and not one.has_blocks:
            end, start = one.text()[-1:], other.text()[:1]
            is_one_word = end.isalpha() and (
                start.islower() or end.isupper() or not start.isascii()
            )
            is_label = other.tag in _SET_APART_BY_STYLE and end.isalnum() and start.isalnum()
            if is_label and (one.tag == other.tag == "a" or not is_one_word):
                yield " "
        yield other
