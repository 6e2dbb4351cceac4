"""Clocks and counters: the lines of a template whose numbers are new at each visit."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sitewalk.content.template import FEWEST_PAGES, Template
from sitewalk.content.text.element import PRICE
from sitewalk.web.blocks import block_key
from sitewalk.web.page import Page

LONGEST_CLOCK = 300
_MOST = 0.4
_NEARLY_ALL = 0.8
_DIGIT = re.compile(r"\d")
_READING = re.compile(r"\b[0-9a-f]{8,}\b|\d+")


class TextTemplate(Template, frozen=True, kw_only=True, omit_defaults=True):
    """Stores keep this by field name: add fields with defaults, and never rename one."""

    stencils: frozenset[int] = frozenset()
    """The lines that many pages repeat with other numbers. Each may be a clock, or a fact."""
    clocks: frozenset[int] = frozenset()
    """The stencils that a refresh has shown to be clocks."""


def stencil_key(place: str, text: str) -> int | None:
    return block_key(place, _READING.sub("0", text)) if _DIGIT.search(text) else None


def learn_stencils(pages: Sequence[Page]) -> frozenset[int]:
    counts = Counter(key for page in pages for key in _readings(page))
    return frozenset(key for key, n in counts.items() if n >= max(FEWEST_PAGES, _MOST * len(pages)))


def learn_clocks(visits: Iterable[tuple[Page, Page]], stencils: frozenset[int]) -> frozenset[int]:
    """Two visits show what no word can: a line whose numbers are new on nearly every page."""
    seen: Counter[int] = Counter()
    moved: Counter[int] = Counter()
    for was, now in ((_readings(one), _readings(other)) for one, other in visits):
        for key in stencils.intersection(was, now):
            seen[key] += 1
            moved[key] += len(was[key]) == len(now[key]) == 1 and was[key] != now[key]
    return frozenset(k for k, n in moved.items() if n >= max(FEWEST_PAGES, _NEARLY_ALL * seen[k]))


def _readings(page: Page) -> dict[int, list[str]]:
    """A price that changes on every page is still news."""
    found: dict[int, list[str]] = {}
    for block, text in zip(page.blocks, page.block_texts(), strict=True):
        key = stencil_key(page.places[block.place], text) if block.size < LONGEST_CLOCK else None
        if key and not PRICE.search(text):
            found.setdefault(key, []).append(text)
    return found
