"""A site's template: what the pages of a layout have in the same place. The rest is their own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from sitewalk.web.blocks import PROSE_CHARS, Anchor, tag_at
from sitewalk.web.page import Page

FEWEST_PAGES = 3
SAMPLE = 120
"""So many pages, fairly chosen, show a site's template."""
_MOST = 0.5
_FIGURE_CHARS = 2  # So short a text is the same on many pages by chance.
_FEWEST_IN_A_LAYOUT = 5
_NEARLY_ALL = 0.85
_OUTER_LANDMARK = re.compile(r"(?:/div[^/]*){0,2}/(?:header|footer|aside)\b")


class Template(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Stores keep this by field name: add fields with defaults, and never rename one."""

    keys: frozenset[int] = frozenset()
    """Of the blocks that most pages of a layout repeat."""
    margins: frozenset[str] = frozenset()
    """The places around the pages' own text: menus, sidebars, breadcrumbs, footers.

    Links there belong to the template even if they differ from page to page, or from day to day.
    """
    prose_places: frozenset[str] = frozenset()
    """Where several pages have prose of their own."""

    def is_margin(self, place: str) -> bool:
        """Whether `place` is one of the margins or lies in one. A `nav` always is.

        So are the page's outer header, footer and aside, while too few pages are known to tell.
        """
        if not self.keys and _OUTER_LANDMARK.match(place):
            return True
        return _is_in_nav(place) or not self.margins.isdisjoint(_lineage(place))

    def margins_of(self, page: Page) -> list[bool]:
        """For each place of the page, whether it is a margin."""
        return list(map(self.is_margin, page.places))

    def own_blocks(self, page: Page) -> list[bool]:
        """For each block of the page, whether it stands outside the margins and is not repeated."""
        keys, margins = self.keys, self.margins_of(page)
        return [not (margins[b.place] or (b.key in keys and b.size)) for b in page.blocks]

    def own_anchors(self, page: Page) -> list[Anchor]:
        """The links that stand outside the template, wherever they lead."""
        is_own = self.own_blocks(page)
        return [anchor for anchor in page.anchors if is_own[anchor.block]]

    def own_text(self, page: Page) -> str:
        """A line for each block that is not repeated, and is no link in a margin."""
        keys, margins = self.keys, self.margins_of(page)
        return "\n".join(
            text
            for text, b in zip(page.block_texts(), page.blocks, strict=True)
            if text and not (b.key in keys or (margins[b.place] and 2 * b.linked >= b.size))
        )


def layout_of(page: Page) -> str:
    """The pages of a layout open in the same place."""
    return page.places[0] if page.places else ""


def learn_template(pages: Iterable[Page]) -> Template:
    """Views of one page count once, so that what they show does not pass for template."""
    pages = [page for page in pages if page.blocks]
    names = Counter(map(_name, pages))
    # A name that most pages have is the site's, and tells none of them apart.
    distinct = {_name(p) if 2 * names[_name(p)] <= len(pages) else p.text: p for p in pages}
    layouts = defaultdict(list)
    for page in distinct.values():
        layouts[layout_of(page)].append(page)
    groups = [group for group in layouts.values() if len(group) >= _FEWEST_IN_A_LAYOUT]
    if sum(map(len, groups[:1])) < len(distinct):
        groups.append(list(distinct.values()))
    keys = frozenset(key for group in groups for key in _repeated(group))
    prose = Counter(place for s in distinct.values() for place in _places_of_prose(s, keys))
    margins = {place for group in groups for place in _margins(group, keys)}
    return Template(
        keys=keys,
        margins=frozenset(p for p in margins if margins.isdisjoint(_lineage(p)[:-1])),
        prose_places=frozenset(place for place, pages in prose.items() if pages >= FEWEST_PAGES),
    )


def _name(page: Page) -> tuple[str, str]:
    return page.title, page.emphasis.get("h1") or page.text


def _repeated(group: list[Page]) -> Iterator[int]:
    counts = Counter(
        key
        for page in group
        for key in {b.key for b in page.blocks if b.linked or b.size > _FIGURE_CHARS}
    )
    enough = max(FEWEST_PAGES, _MOST * len(group))
    return (key for key, pages in counts.items() if pages >= enough)


def _places_of_prose(page: Page, keys: frozenset[int]) -> set[str]:
    own = (block for block in page.blocks if block.key not in keys)
    return {page.places[b.place] for b in own if b.size - b.linked >= PROSE_CHARS}


def _margins(group: list[Page], keys: frozenset[int]) -> Iterator[str]:
    """The places that stand beside the main text on most pages, or that hardly ever vary."""
    repeated: Counter[str] = Counter()
    written: Counter[str] = Counter()
    linked: Counter[str] = Counter()
    for page in group:
        places = page.places
        for block in page.blocks:
            if block.key in keys:
                repeated[places[block.place]] += block.size
            else:
                written[places[block.place]] += block.size - block.linked
                linked[places[block.place]] += block.linked
    headed = {p for place in written if tag_at(place) in ("h1", "h2") for p in _lineage(place)}
    repeated, written, linked = map(_with_all_below, (repeated, written, linked))
    holders = (place for place, size in written.items() if size > _NEARLY_ALL * written[""])
    main = max((p for p in holders if tag_at(p) not in ("p", "pre")), key=len, default="")
    present = [set().union(*map(_lineage, page.places)) for page in group]
    beside = [places for places in present if main in places]
    for place, pages in Counter(place for places in beside for place in places).items():
        own = written[place] + linked[place]
        is_usual = pages >= max(FEWEST_PAGES, _MOST * len(beside))
        is_aside = main not in _lineage(place) and place not in _lineage(main)
        is_minor = 2 * own <= written[""] + linked[""] and repeated[place] > 2 * own
        if place and is_usual and place not in headed and (is_aside or is_minor):
            yield place


def _with_all_below(sizes: Counter[str]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for place, size in sizes.items():
        for above in _lineage(place):
            totals[above] += size
    return totals


@lru_cache(maxsize=16_384)
def _lineage(place: str) -> tuple[str, ...]:
    """From the body down to the place itself."""
    return (*(place[:end] for end, letter in enumerate(place) if letter == "/"), place)


@lru_cache(maxsize=16_384)
def _is_in_nav(place: str) -> bool:
    return "/nav/" in f"{place}/" or "/nav." in place
