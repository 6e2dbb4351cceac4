"""Takes a site's template out of a page, but for the labels amid the page's own text."""

import re
from collections import defaultdict
from itertools import groupby
from operator import or_

from sitewalk.content.text.clocks import LONGEST_CLOCK, TextTemplate, stencil_key
from sitewalk.content.text.element import HEADINGS, PRICE, Element
from sitewalk.web.blocks import block_key, tag_at

_LONGER_THAN_A_LABEL = 40
_PARTS = ("li", "tr", "td", "th", "thead", "tbody", "dt", "dd", "caption", "summary")
_MACHINE_MADE = re.compile(
    r"\b1[6-9]\d{8}|\b(?=[a-f]*\d)[0-9a-f]{16}|\d ?(?:ms|queries)\b|\b0[.,]\d+ ?s", re.I
)
_LIKE_A_CLOCK = re.compile(
    rf"{_MACHINE_MADE.pattern}|\d:\d\d:\d\d|\d ?sec(?:ond)?s?\b"
    r"|\b(?:generated|rendered|served|now|(?:server|current|local) time|visitors?|visits|hits)"
    r"\W+(?:\w+\W+){0,3}\d",
    re.I,
)


_Holder = tuple[Element, range]
"""A block, and the numbers of its lines."""


class Repeats:
    """Made before hidden text is dropped, since the template was learnt with that."""

    def __init__(self, body: Element, template: TextTemplate) -> None:
        self._body, self._template = body, template
        self._repeated: set[Element] = set()
        self._worded: set[Element] = set()
        """Lines whose words are a clock's."""
        self._ticking: set[Element] = set()
        """Lines whose numbers were new on nearly every page at a refresh."""
        longest = max(template.keys, default=0) >> 32  # A key starts with the size of its text.
        numbered = defaultdict(list)
        for line in body.lines():
            if line.letters > max(3 * longest, LONGEST_CLOCK):
                continue
            if block_key(line.place, text := line.text()) in template.keys:
                self._repeated.add(line)
            elif line.letters < LONGEST_CLOCK and line.tag not in HEADINGS and template.stencils:
                numbered[stencil_key(line.place, text)].append(line)
        for key, (line, *others) in numbered.items():
            if key in template.stencils and not others:  # Several are the entries of a list.
                self._ticking.update([line] if key in template.clocks else ())
                self._worded.update([line] if _LIKE_A_CLOCK.search(line.line()) else ())

    def drop(self) -> list[Element]:
        """Returns the lines that are the page's own."""
        lines: list[Element] = []
        holders: list[_Holder] = []
        for part in self._body.elements if self._body.has_blocks else ():
            _gather(part, lines, holders)
        is_known, suspects = self._known(lines), self._worded | self._ticking
        own = [n for n, line in enumerate(lines) if not (is_known[n] or line in suspects)]
        first, last = (own[0], own[-1]) if own else (0, -1)
        # The innermost block around all of the page's own text.
        around = (held for e, held in holders if e.has_blocks and first in held and last in held)
        holder = next(around, None)
        content = holder or range(len(lines) if own else 0)
        own_tags = {tag_at(lines[n].place) for n in own}

        def is_a_clock(n: int) -> bool:
            """It takes two signs, since a page may well end with a time or a reading of its own."""
            line = lines[n]
            between = [lines[k] for k in (*range(last + 1, n), *range(n + 1, first)) if is_known[k]]
            if line not in self._worded:
                return bool(between) and n not in content
            if line in self._ticking or n not in content or _MACHINE_MADE.search(line.line()):
                return True
            if holder:
                return any(map(_is_more_than_a_label, between))
            return bool(between) or tag_at(line.place) not in own_tags

        at_the_edge = (
            n for n, line in enumerate(lines) if line in suspects and not first < n < last
        )
        clocks = set(filter(is_a_clock, at_the_edge))
        for n in clocks:
            is_known[n] = True
        gone = set()
        for element, held in holders:
            if is_known[held.start] and all(is_known[held.start : held.stop]):
                is_outside = held.start not in content and not PRICE.search(element.text())
                if is_outside or not clocks.isdisjoint(held) or _is_more_than_a_label(element):
                    gone.add(element)
        self._body.prune(gone.__contains__, blocks=True)
        return [line for line, known in zip(lines, is_known, strict=True) if not known]

    def _known(self, lines: list[Element]) -> list[bool]:
        """Links in a margin are the template's, unless they belong to the page's own text.

        They do amid it, as the writer of a post does, and right after its heading: where a layout
        has no classes, a page's own list may stand at the same place as a menu.
        """
        is_repeated = [line in self._repeated for line in lines]
        is_aside = [2 * e.linked >= e.letters and self._template.is_margin(e.place) for e in lines]
        is_known = list(map(or_, is_repeated, is_aside))
        own = [n for n, known in enumerate(is_known) if not known]
        own_letters = sum(lines[n].letters for n in own)
        text = [n for n in own if lines[n].prose or lines[n].tag == "h1"]
        own_places: set[str] = set()
        for are_links, group in groupby(range(len(lines)), is_aside.__getitem__):
            run = list(group)
            new = [n for n in run if not is_repeated[n]] if are_links else []
            if not new or not run[0]:
                continue
            is_amid = bool(text) and text[0] < run[0] < text[-1]
            is_led_to = not (is_known[run[0] - 1] or is_repeated[run[0]]) and (
                lines[run[0] - 1].tag in HEADINGS
                or sum(lines[n].letters for n in new) > own_letters
            )
            own_places.update(lines[n].place for n in new if is_amid)
            for n in new if is_led_to else ():
                is_known[n] = False
        return [
            repeated or (known and line.place not in own_places)
            for line, repeated, known in zip(lines, is_repeated, is_known, strict=True)
        ]


def _gather(element: Element, lines: list[Element], holders: list[_Holder]) -> None:
    """Adds its lines, and each block with text, the inner ones first."""
    start = len(lines)
    if element.has_blocks:
        for child in element.elements:
            _gather(child, lines, holders)
    elif element.letters:
        lines.append(element)
    if len(lines) > start:
        holders.append((element, range(start, len(lines))))


def _is_more_than_a_label(element: Element) -> bool:
    if element.tag in _PARTS and not (element.tag in ("td", "tr") and element.is_mostly_links):
        return False
    if element.is_mostly_links:
        return True
    is_data = element.has("pre", "th", "dl") or (
        element.letters < 100 and PRICE.search(element.text())
    )
    return not is_data and (element.linked > 0 or element.letters > _LONGER_THAN_A_LABEL)
