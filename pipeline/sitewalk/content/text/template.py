"""What a site repeats on its pages, learnt from a sample of them as a set of marks.

A line's mark stands for its words. A slot's mark stands for a place that holds the same links on
every page, such as a list of recent posts, and still matches when the links are others.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from hashlib import blake2b
from typing import NamedTuple

from sitewalk.content.text.element import PRICE, Element

FEWEST_PAGES = 3
_SHARE_OF_PAGES = 0.4
_LONGER_THAN_A_LABEL = 40
_PARTS = ("li", "tr", "td", "th", "thead", "tbody", "dt", "dd", "caption", "summary")
_LANDMARKS = ("nav", "aside", "footer", "header", "main")
_CLOCK = re.compile(
    r"\d:\d\d:\d\d|\b1[6-9]\d{8}|\b(?=[a-f]*\d)[0-9a-f]{16}|\d ?(?:ms|sec(?:ond)?s?|queries)\b"
    r"|\b(?:generated|rendered|served|now|(?:server|current|local) time|visitors?|visits|hits)"
    r"\W+(?:\w+\W+){0,3}\d",
    re.I,
)
_READING = re.compile(r"\b[0-9a-f]{8,}\b|\d+")
_DIGITS = re.compile(r"\d+")


class _Block(NamedTuple):
    """An element of an outline, with the marks of the slots that it may fill."""

    element: Element
    lines: range
    """Which of the page's lines it holds."""
    slots: list[str]


class Outline:
    """A page as the lines of its text and the blocks around them."""

    def __init__(self, body: Element) -> None:
        self.lines: list[Element] = []
        self.marks: list[str] = []
        self.clocks: set[int] = set()
        self.blocks: list[_Block] = []
        for child in body.elements if body.has_blocks else ():
            self._add(child, "body", "")

    def _add(self, element: Element, parent: str, named: str) -> None:
        if not element.letters:
            return
        start, name = len(self.lines), _name(element)
        own = f"{element.tag}.{name}"
        if element.has_blocks:
            for child in element.elements:
                self._add(child, own, name or named)
        else:
            text = element.line()
            if len(text) < 300 and _DIGITS.search(text) and _CLOCK.search(text):
                self.clocks.add(start)
                text = _READING.sub("0", text)
            self.lines.append(element)
            self.marks.append(_mark(f"{named} {element.tag} {text}"))
        lines = range(start, len(self.lines))
        slots = []
        is_list = len(lines) > 1 or (lines and element.linked > _LONGER_THAN_A_LABEL)
        if is_list and element.tag not in _PARTS and 4 * element.linked > element.letters:
            place = f"@ {named} {parent} {own}"
            if element.is_mostly_links:
                slots.append(_mark(f"{place} {len(lines)}"))
            if not self.lines[start].linked:  # Under its heading, it may be of any length.
                slots.append(_mark(f"{place} {self.marks[start]}"))
        self.blocks.append(_Block(element, lines, slots))

    def all_marks(self) -> set[str]:
        return {*self.marks, *(slot for block in self.blocks for slot in block.slots)}


def learn_template(outlines: Iterable[Outline]) -> frozenset[str]:
    pages = list({frozenset(page.marks): page for page in outlines}.values())  # Copies count once.
    enough = max(FEWEST_PAGES, _SHARE_OF_PAGES * len(pages))
    counts = Counter(mark for page in pages for mark in page.all_marks())
    common = {mark for mark, count in counts.items() if count >= enough}
    varying: set[str] = set()
    for page in pages:
        for block in page.blocks:
            if slots := common.intersection(block.slots):
                own = [page.lines[n] for n in block.lines if page.marks[n] not in common]
                is_fixed = all(line.is_mostly_links for line in own) and (
                    3 * sum(line.letters for line in own) < block.element.letters
                )
                varying.update(() if is_fixed else slots)
    return frozenset(common - varying)


def drop_template(body: Element, template: Collection[str]) -> None:
    """Labels such as "Price" are repeated too, but stay amid the page's own text."""
    page = Outline(body)
    is_known = [mark in template for mark in page.marks]
    gone = set()
    for block in page.blocks:
        if any(slot in template for slot in block.slots) and not block.element.is_main:
            gone.add(block.element)
            is_known[block.lines.start : block.lines.stop] = [True] * len(block.lines)
    own = [n for n, known in enumerate(is_known) if not known]
    first, last = (own[0], own[-1]) if own else (0, -1)
    for n in page.clocks:
        is_known[n] = is_known[n] and not first < n < last  # There it is a post's time.
    # The innermost block around all of the page's own text.
    around = (
        b.lines
        for b in page.blocks
        if first in b.lines and last in b.lines and b.element.has_blocks
    )
    content = next(around, range(len(page.lines) if own else 0))
    for element, lines, _ in page.blocks:
        if lines and all(is_known[n] for n in lines):
            is_outside = lines.start not in content and not PRICE.search(element.text())
            if is_outside or not page.clocks.isdisjoint(lines) or _is_more_than_a_label(element):
                gone.add(element)
    body.prune(gone.__contains__)


def _is_more_than_a_label(element: Element) -> bool:
    if element.tag in _PARTS and not (element.tag in ("td", "tr") and element.is_mostly_links):
        return False
    if element.is_mostly_links:
        return True
    is_data = element.has("pre", "th", "dl") or (
        element.letters < 100 and PRICE.search(element.text())
    )
    return not is_data and (element.linked > 0 or element.letters > _LONGER_THAN_A_LABEL)


def _name(element: Element) -> str:
    """Later classes tend to tell a state, and numbers a particular page."""
    name = element.get("class").lstrip().partition(" ")[0] or element.get("id")
    if not name and element.tag in _LANDMARKS:
        return element.tag
    return name and _DIGITS.sub("", name)


def _mark(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()
