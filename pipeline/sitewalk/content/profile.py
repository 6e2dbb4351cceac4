"""What a page has of its own, in the little that is kept of it: a site does not fit in memory."""

import re
import sys
from collections.abc import Collection, Iterable
from hashlib import sha256
from itertools import compress, islice
from typing import NamedTuple
from zlib import crc32

from sitewalk.content.patterns.parts import is_a_loop
from sitewalk.content.shingles import Shingles, shingles_of
from sitewalk.content.template import Template
from sitewalk.web.blocks import PROSE_CHARS, Anchor, Block, region_of, tag_at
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
    digest: bytes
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

    def interned(self) -> "Profile":
        """With one copy of each URL for the whole site."""
        own_links = _interned(self.own_links)
        return self._replace(
            links=_interned(self.links),
            own_links=own_links,
            citations=own_links if self.citations == self.own_links else _interned(self.citations),
            headlines=_interned(self.headlines),
            notices=_interned(self.notices),
        )


def profile_of(page: Page, template: Template, usual: Collection[str]) -> Profile:
    """`usual` has the images and fields that most of the site's pages have."""
    url, places, blocks = page.url, page.places, page.blocks
    tags = list(map(tag_at, places))
    is_own = template.own_blocks(page)
    lines, headings, said = [], [], []
    sizes: dict[str, int] = {}
    written = prose = linked = typed = in_form = 0
    room = _MOST_BLOCKS
    rows = [0] * len(tags)
    for block, text in compress(zip(blocks, page.block_texts(), strict=True), is_own):
        at, size, in_links = block.place, block.size, block.linked
        if (tag := tags[at]) == "select":
            continue
        if (room := room - 1) < 0:
            break
        region = region_of(places[at])
        sizes[region] = sizes.get(region, 0) + size
        letters = max(0, size - in_links - _figures_in(text)) if size > in_links else 0
        linked += in_links
        rows[at] += in_links > 0 or not size
        if "/form" in places[at]:
            in_form += letters
        if size >= 2 * in_links:
            said.append(text)
        if tag in _HEADINGS:
            headings.append(text)
        elif tag == "textarea":
            typed += letters
            lines.append(text)
        else:
            written += letters
            if 2 * letters > size and _is_sentence(block):
                prose += letters
            if 4 * letters >= size:
                lines.append(text)
    anchors = [a for a in page.anchors if is_own[a.block] and a.url != url][:_MOST_LINKS]
    headlines, citations = [], []
    for anchor in anchors:
        block = blocks[anchor.block]
        if tags[block.place] in _HEADINGS and 2 * block.linked > block.size:
            headlines.append(anchor.url)
        if places[block.place] in template.prose_places or _is_sentence(block):
            citations.append(anchor.url)
    own_links = _distinct([anchor.url for anchor in anchors])
    media = [address for address in media_of(page) if address not in usual]
    wording, figures = _wording_and_figures(url, "\n".join((page.title, *said)), anchors)
    shown = page.title, str(typed), *said, *media, *[anchor.label for anchor in anchors]
    first = next(iter(sizes), "")
    return Profile(
        url=url,
        title=page.title,
        heading=page.emphasis.get("h1", "")[:200] or next(iter(headings), "")[:200],
        layout=_hash(first, max(sizes, key=sizes.__getitem__, default="")),
        shingles=shingles_of(" ".join(lines)),
        digest=_digest(shown if len(said) > len(headings) and room >= 0 else [page.digest]),
        wording=wording,
        data=_hash(*figures, *media),
        has_figures=bool(figures),
        written=written,
        prose=prose,
        linked=linked,
        typed=typed,
        in_form=in_form,
        language=page.language,
        citations=own_links if len(citations) == len(anchors) else _distinct(citations),
        fields=sum(name not in usual for name in page.fields),
        images=len(media),
        rows=max(rows, default=0),
        links=tuple(islice(page.links, _MOST_LINKS)),
        own_links=own_links,
        headlines=_distinct(headlines),
        notices=_notices(page, template) if written < _NOTICE_CHARS.stop else (),
        canonical=page.hints.canonical,
        is_noindex=page.hints.is_noindex,
        wall=page.wall,
        forwards_to=page.forwards_to,
        is_document=page.is_document,
    )


def _is_sentence(block: Block) -> bool:
    written = block.size - block.linked
    return written >= PROSE_CHARS and written >= block.linked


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


def _notices(page: Page, template: Template) -> tuple[str, ...]:
    blocks, texts, margins = page.blocks, list(page.block_texts()), template.margins_of(page)
    return tuple(
        texts[n]
        for n, block in enumerate(blocks)
        if block.size - block.linked in _NOTICE_CHARS
        and not margins[block.place]
        and tag_at(page.places[block.place]) not in _HEADINGS
        and any(
            not margins[b.place] and (b.linked or "/form" in page.places[b.place])
            for b in blocks[n : n + 2]
        )
    )


def _distinct(urls: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(urls))


def _interned(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(sys.intern, texts))


def _digest(texts: Iterable[str]) -> bytes:
    return sha256("\n".join(texts).encode(errors="replace")).digest()[:12]


def _hash(*texts: str) -> int:
    return crc32("\n".join(texts).encode(errors="replace"))


def heed_noindex(pages: Collection[Profile]) -> bool:
    """A site that hides nearly every page from search engines says nothing by it."""
    return sum(not page.is_noindex for page in pages) > len(pages) / 20


def media_of(page: Page) -> list[str]:
    return [lasting_address(url) for url in (*page.images, *page.players)]
