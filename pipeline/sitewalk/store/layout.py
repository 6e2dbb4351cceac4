"""Where each page stands in its site, as the graph shows it."""

import json
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct

from sitewalk.content.outline.tree import Outline


class SectionNode(NamedTuple):
    id: str
    """It lasts as long as the titles down to the section do."""
    title: str
    url: str | None
    pages: int
    position: int
    parent: str | None
    holds: tuple[str, ...]


class Layout(Struct):
    outline: Outline = Outline()
    depths: dict[str, int] = {}
    """Clicks from home."""
    key_pages: dict[str, int] = {}
    """The place of each, from 1."""

    def of(self, url: str) -> tuple[int | None, int | None, str | None]:
        return self.depths.get(url), self.key_pages.get(url), self.outline.titles.get(url)

    def section_nodes(self, home: str) -> Iterator[SectionNode]:
        ids: list[str] = []
        namesakes: Counter[tuple[str | None, str]] = Counter()
        for position, each in enumerate(self.outline.sections):
            parent = None if each.parent is None else ids[each.parent]
            namesakes[parent, each.title] += 1
            name = json.dumps([parent or home, each.title, namesakes[parent, each.title]])
            ids.append(sha256(name.encode()).hexdigest()[:32])
            yield SectionNode(
                ids[-1], each.title, each.url, each.pages, position, parent, each.holds
            )
