"""What a page has of its own, once the template of its site and of its pattern is taken away."""

import sys
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from struct import unpack
from typing import NamedTuple

from sitewalk.web.hints import Hints
from sitewalk.web.page import Page, Wall
from sitewalk.web.sketch import SKETCH_SIZE, Runs, Sketch

_FEWEST_PAGES = 3
_MOST_PAGES = 60
_TEMPLATE_SHARE = 0.55
_MOST_LINKS = 600


class Outline(NamedTuple):
    """All that is kept of a page to judge it, since a site's pages do not fit in memory."""

    url: str
    title: str
    heading: str
    links: tuple[str, ...]
    images: tuple[str, ...]
    sketch: Sketch
    hints: Hints
    wall: Wall | None
    forwards_to: str | None
    is_document: bool

    @classmethod
    def of(cls, page: Page) -> "Outline":
        return cls(
            page.url,
            page.title,
            page.emphasis.get("h1", "")[:200],
            tuple(map(sys.intern, list(page.links)[:_MOST_LINKS])),
            tuple(map(sys.intern, page.images[:40])),
            page.sketch,
            Hints(canonical=page.hints.canonical, is_noindex=page.hints.is_noindex),
            page.wall,
            page.forwards_to,
            page.is_document,
        )


class Own(NamedTuple):
    """A page less its templates."""

    runs: set[int]
    words: float
    prose_runs: set[int]
    prose_words: float
    links: list[str]
    images: set[str]


class Template:
    """What most of a group's pages have. Pages that say the same count as one."""

    def __init__(self) -> None:
        self._counts: Counter[object] = Counter()
        self._pages: set[object] = set()
        self._common: frozenset[object] | None = None

    @property
    def common(self) -> frozenset[object]:
        if self._common is None:
            least = max(_FEWEST_PAGES, _TEMPLATE_SHARE * len(self._pages))
            self._common = frozenset(part for part, n in self._counts.items() if n >= least)
        return self._common

    def learn(self, page: Outline) -> None:
        sketch = page.sketch
        key = page.title, page.heading or sketch.writing
        if len(self._pages) < _MOST_PAGES and key not in self._pages:
            self._pages.add(key)
            runs = {*hashes_of(sketch.writing), *hashes_of(sketch.prose)}
            self._counts.update((*runs, *page.links, *page.images))
            self._common = None


def own_part(page: Outline, templates: Iterable[Template]) -> Own:
    sketch = page.sketch
    runs, prose = set(hashes_of(sketch.writing)), set(hashes_of(sketch.prose))
    links, images = list(page.links), set(page.images)
    for common in (template.common for template in templates):
        runs, prose, images = runs - common, prose - common, images - common
        links = [url for url in links if url not in common]
    return Own(
        runs, _words(runs, sketch.writing), prose, _words(prose, sketch.prose), links, images
    )


@lru_cache(maxsize=2_048)
def hashes_of(runs: Runs) -> tuple[int, ...]:
    return unpack(f"<{len(runs.hashes) // 4}I", runs.hashes)


def share_within(part: set[int], whole: Runs) -> float | None:
    """How much of `part` is in the other text, or None if their sketches cannot tell."""
    theirs = hashes_of(whole)
    comparable = {h for h in part if h <= theirs[-1]} if len(theirs) == SKETCH_SIZE else part
    return len(comparable.intersection(theirs)) / len(comparable) if comparable else None


def _words(own: set[int], whole: Runs) -> float:
    return whole.words * len(own) / (len(whole.hashes) // 4) if own else 0
