"""The links and short labels of a page that may arrange its site. Its prose does not."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sitewalk.content.plain import plain_line
from sitewalk.content.template import Template
from sitewalk.web.blocks import Anchor, tag_at
from sitewalk.web.page import Page

_LONGEST_LABEL = 80
_BESIDE_A_LINK = 100
"""A line with more text than this outside its links is prose, unless a link opens it."""
_LABELS = re.compile("h[1-6]|li|dt|summary|legend|caption")
_ORNAMENTS = " \t»›>→|/·•:¶#▸▾▶▼❱❯⌄"


class Step(NamedTuple):
    url: str | None
    title: str


class Item(NamedTuple):
    step: Step
    place: str
    is_alone: bool
    """No other link stands in its block."""
    is_entry: bool
    """It is a link, and its block is little else, or describes it."""


def read_items(page: Page, template: Template, ends: Mapping[str, str]) -> dict[str, list[Item]]:
    """By the margin that they stand in, which is "" for the page's own part."""
    links: defaultdict[int, list[Anchor]] = defaultdict(list)
    for anchor in page.anchors:
        links[anchor.block].append(anchor)
    margins = [_margin_of(template, place) for place in page.places]
    may_label = [
        bool(m or _LABELS.fullmatch(tag_at(p))) for m, p in zip(margins, page.places, strict=True)
    ]
    is_paragraph = [tag_at(place) == "p" for place in page.places]
    regions: defaultdict[str, list[Item]] = defaultdict(list)
    texts = list(page.block_texts())
    for number, block in enumerate(page.blocks):
        anchors, beside = links.get(number), block.size - block.linked
        if not anchors:
            if block.size <= _LONGEST_LABEL and may_label[block.place]:
                title = _tidy(texts[number])
                if any(map(str.isalnum, title)):
                    item = Item(Step(None, title), page.places[block.place], True, False)
                    regions[margins[block.place]].append(item)
            continue
        place = page.places[block.place]
        is_described = not is_paragraph[block.place] and texts[number].startswith(anchors[0].label)
        if beside > _BESIDE_A_LINK:
            if not is_described:
                continue
            anchors = anchors[:1]
        is_entry = is_described or beside <= block.linked
        for anchor in anchors:
            if url := ends.get(anchor.url):
                item = _link(url, anchor.label, place, len(anchors) == 1, is_entry)
                regions[margins[block.place]].append(item)
    return regions


@lru_cache(maxsize=16_384)  # A menu's are the same on every page.
def _link(url: str, label: str, place: str, is_alone: bool, is_entry: bool) -> Item:
    return Item(Step(url, _tidy(label)), place, is_alone, is_entry)


@lru_cache(maxsize=16_384)
def _tidy(label: str) -> str:
    return plain_line(label).strip(_ORNAMENTS)[:200]


@lru_cache(maxsize=16_384)
def _margin_of(template: Template, place: str) -> str:
    if not template.is_margin(place):
        return ""
    lineage = accumulate(place.split("/"), lambda above, step: f"{above}/{step}")
    return next(filter(template.is_margin, lineage))
