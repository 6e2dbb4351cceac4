"""What a page has of its own, in the little that is kept of it: a site does not fit in memory."""

import re
import sys
from collections.abc import Collection
from typing import NamedTuple
from zlib import crc32

from sitewalk.content.patterns.parts import is_a_loop
from sitewalk.content.shingles import Shingles, shingles_of
from sitewalk.content.template import Template
from sitewalk.web.blocks import PROSE_CHARS, Anchor, region_of, tag_at
from sitewalk.web.digest import lasting_address
from sitewalk.web.page import Page, Wall
from sitewalk.web.urls import path_of

_MOST_LINKS = 600
_MOST_BLOCKS = 200  # So many show what kind of page it is.
_SHORT_TEXT = 1_500
_TELLING_LINKS = 60
_NOTICE_CHARS = range(20, 400)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
# In any language, a date is a year with the few words or numbers that lead up to it or follow it.
_YEAR = re.compile(r"(?:19|20)\d\d(?<!\d{5})(?!\d)((?:[^\d\s]\d\d?(?!\d)){1,2})?")
_BEFORE_A_YEAR = re.compile(r"(?:[^\w\n]{0,3}\w+){0,4}")  # It reads backwards.
_CLOCK_OR_MONTH = re.compile(r"\d(?:\d?:\d\d:\d\d|\d?\s(?:\d\d?\s){20,})")
_WORD = re.compile(r"[\w-]+")
_DIGITS = re.compile(r"\d+")
_FIGURE = re.compile(r"\b\d{1,15}\b")


class Profile(NamedTuple):
    url: str
    title: str
    heading: str
    language: str
    layout: int
    """The same for pages whose own blocks stand in the same places."""
    shingles: Shingles
    digest: int
    """The same for pages that have the same title, own text and pictures."""
    wording: int
    """A hash of its title and own text, less dates and figures."""
    data: int
    """A hash of those figures, and of its own pictures and players."""
    has_figures: bool
    written: int
    """Characters of its own outside links, headings and controls."""
    prose: int
    """Those of them in blocks as long as a sentence."""
    linked: int
    typed: int
    """Characters that stand in its text areas."""
    in_form: int
    fields: int
    images: int
    rows: int
    """The most blocks with a link that it has in one place."""
    links: tuple[str, ...]
    own_links: tuple[str, ...]
    citations: tuple[str, ...]
    """Those of them that stand in its running text."""
    headlines: tuple[str, ...]
    """Where those of its headings lead that are links."""
    notices: tuple[str, ...]
    """If it says next to nothing: its sentences that come with a link or a form."""
    canonical: str
    is_noindex: bool
    wall: Wall | None
    forwards_to: str | None
    is_document: bool


def profile_of(page: Page, template: Template, usual: Collection[str]) -> Profile:
    """`usual` has the images and fields that most of the site's pages have."""
    tags = [tag_at(place) for place in page.places]
    margins = [template.is_margin(place) for place in page.places]
    regions = [region_of(place) for place in page.places]
    texts, is_held = page.block_texts(), template.holds(page)
    lines, headings, said = [], [], []
    sizes: dict[str, int] = {}
    written = prose = linked = typed = in_form = 0
    forms = ["/form" in place for place in page.places]
    room = _MOST_BLOCKS
    rows = [0] * len(tags)
    for block, text, is_template in zip(page.blocks, texts, is_held, strict=True):
        tag = tags[block.place]
        if is_template or margins[block.place] or tag == "select":
            continue
        if (room := room - 1) < 0:
            break
        region = regions[block.place]
        sizes[region] = sizes.get(region, 0) + block.size
        is_sentence = block.size - block.linked >= max(PROSE_CHARS, block.linked)
        letters = max(0, block.size - block.linked - _figures_in(text))
        linked += block.linked
        rows[block.place] += block.linked > 0 or not block.size
        in_form += letters * forms[block.place]
        if block.size >= 2 * block.linked:
            said.append(text)
        if tag in _HEADINGS:
            headings.append(text)
        elif tag == "textarea":
            typed += letters
            lines.append(text)
        else:
            written += letters
            prose += letters if is_sentence and 2 * letters > block.size else 0
            if 4 * letters >= block.size:
                lines.append(text)
    anchors = [a for a in template.own_anchors(page, is_held) if a.url != page.url][:_MOST_LINKS]
    headlines = (
        a.url
        for a in anchors
        if tags[(block := page.blocks[a.block]).place] in _HEADINGS
        and 2 * block.linked > block.size
    )
    media = [address for address in media_of(page) if address not in usual]
    wording, figures = _wording_and_figures(page.url, "\n".join((page.title, *said)), anchors)

    def is_in_text(anchor: Anchor) -> bool:
        block = page.blocks[anchor.block]
        is_sentence = block.size - block.linked >= max(PROSE_CHARS, block.linked)
        return is_sentence or page.places[block.place] in template.prose_places

    shown = page.title, typed, *said, *media, *(anchor.label for anchor in anchors)
    first = next(iter(sizes), "")
    return Profile(
        url=page.url,
        title=page.title,
        heading=page.emphasis.get("h1", "")[:200] or next(iter(headings), "")[:200],
        layout=_hash(first, max(sizes, key=sizes.__getitem__, default="")),
        shingles=shingles_of(" ".join(lines)),
        digest=hash(shown if len(said) > len(headings) and room >= 0 else page.digest),
        wording=wording,
        data=_hash(*figures, *media),
        has_figures=bool(figures),
        written=written,
        prose=prose,
        linked=linked,
        typed=typed,
        in_form=in_form,
        language=page.language,
        citations=_distinct([anchor.url for anchor in anchors if is_in_text(anchor)]),
        fields=sum(name not in usual for name in page.fields),
        images=len(media),
        rows=max(rows, default=0),
        links=_distinct(page.links),
        own_links=_distinct([anchor.url for anchor in anchors]),
        headlines=_distinct(list(headlines)),
        notices=_notices(page, texts, margins) if written < _NOTICE_CHARS.stop else (),
        canonical=page.hints.canonical,
        is_noindex=page.hints.is_noindex,
        wall=page.wall,
        forwards_to=page.forwards_to,
        is_document=page.is_document,
    )


def _figures_in(text: str) -> int:
    data = text.encode(errors="replace")
    return len(data) - len(data.translate(None, b"0123456789:-/.,"))


def _wording_and_figures(url: str, text: str, anchors: list[Anchor]) -> tuple[int, list[str]]:
    """A figure that only counts along with the URL, as a page's number does, says nothing."""
    if len(text) > _SHORT_TEXT:
        return _hash(text), []
    anchors = anchors[:_TELLING_LINKS]
    targets = _DIGITS.sub("", "\n".join(anchor.url for anchor in anchors)).split()
    labels = (anchor.label for anchor in anchors if not anchor.label.isdigit())
    text = "\n".join((text, *dict.fromkeys(labels), *dict.fromkeys(targets)))
    if is_a_loop(path := path_of(url)):  # Nor does a page that only repeats its address.
        echoes = set(path.lower().split("/"))
        text = " ".join(word for word in _WORD.findall(text.lower()) if word not in echoes)
    text = _CLOCK_OR_MONTH.sub("", _without_dates(text))
    counters = set(_FIGURE.findall(url, url.index("/", 8)))
    return _hash(_FIGURE.sub("", text)), [f for f in _FIGURE.findall(text) if f not in counters]


def _without_dates(text: str) -> str:
    pieces = _YEAR.split(text)
    kept = []
    for before, month_and_day in zip(pieces[:-1:2], pieces[1::2], strict=True):
        lead = None if month_and_day else _BEFORE_A_YEAR.match(before[:-60:-1])
        kept.append(before[: len(before) - lead.end()] if lead else before)
    return "".join((*kept, pieces[-1]))


def _notices(page: Page, texts: list[str], margins: list[bool]) -> tuple[str, ...]:
    blocks = page.blocks
    return tuple(
        sys.intern(texts[n])
        for n, block in enumerate(blocks)
        if block.size - block.linked in _NOTICE_CHARS
        and not margins[block.place]
        and tag_at(page.places[block.place]) not in _HEADINGS
        and any(
            not margins[b.place] and (b.linked or "/form" in page.places[b.place])
            for b in blocks[n : n + 2]
        )
    )


def _distinct(urls: Collection[str]) -> tuple[str, ...]:
    return tuple(map(sys.intern, list(dict.fromkeys(urls))[:_MOST_LINKS]))


def _hash(*texts: str) -> int:
    return crc32("\n".join(texts).encode(errors="replace"))


def heed_noindex(pages: Collection[Profile]) -> bool:
    """A site that hides nearly every page from search engines says nothing by it."""
    return sum(not page.is_noindex for page in pages) > len(pages) / 20


def media_of(page: Page) -> list[str]:
    return [lasting_address(url) for url in (*page.images, *page.players)]
