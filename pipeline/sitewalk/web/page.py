"""A page, parsed once into everything that any stage needs."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

from sitewalk.web.blocks import PROSE_CHARS, Anchor, Block
from sitewalk.web.design import Design
from sitewalk.web.hints import Hints
from sitewalk.web.urls import looks_like_file

Wall = Literal[
    "blocked", "login", "consent", "age-check", "maintenance", "parked", "missing", "app-shell"
]

PARSER = 3
"""Raise it when the parser reads more from a page, and stored pages are parsed again."""
_ASIDE = re.compile(r"/(?:nav|header|footer|aside|select)\b")


class Page(Struct, kw_only=True, omit_defaults=True):
    """Stores keep this by field name: add fields with defaults, and never rename one."""

    url: str
    parser: int = 1
    """The version of the parser that read it."""
    digest: str = ""
    """A hash of what a reader sees and can click. It does not depend on the URL."""
    title: str = ""
    description: str = ""
    keywords: str = ""
    declared: str = ""
    """The kinds of thing that its schema.org and Open Graph data name, in plain words."""
    language: str = ""
    """As the page declares it, in lower case."""
    text: str = ""
    """That of its blocks, with a space between them."""
    places: tuple[str, ...] = ()
    blocks: tuple[Block, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    """The links that a reader sees, in document order."""
    emphasis: dict[str, str] = {}
    """The part of `text` inside each of h1, h2, h3, b (with strong), u and i (with em)."""
    links: dict[str, str] = {}
    """Anchor text by URL, in document order. Frames and refreshes are links too."""
    bad_links: int = 0
    forwards_to: str | None = None
    """Where the page sends its reader at once, by a refresh or a lone line of script."""
    scripts: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    """The targets of link, embed, object, audio, video and source elements."""
    images: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    """What its audio, video, embed, object and iframe elements show."""
    fields: tuple[str, ...] = ()
    """The names of the fields that a reader can type in."""
    design: Design = field(default=Design(), name="template")
    hints: Hints = Hints()
    wall: Wall | None = None
    """What stands here in place of content, if anything."""

    is_document: bool = False
    """It was a PDF or a text file, and its stored body is that rewritten as HTML."""

    def block_texts(self) -> Iterator[str]:
        text, start = self.text, 0
        for block in self.blocks:
            if size := block.size:
                yield text[start : start + size]
                start += size + 1
            else:
                yield ""

    def prose(self) -> list[str]:
        """Its blocks that are as long as a sentence, outside menus, headers and footers."""
        is_aside = [_ASIDE.search(place) for place in self.places]
        both = zip(self.blocks, self.block_texts(), strict=True)
        return [t for b, t in both if b.size - b.linked >= PROSE_CHARS and not is_aside[b.place]]

    def place_of(self, anchor: Anchor) -> str:
        return self.places[self.blocks[anchor.block].place]

    def neighbours(self) -> list[str]:
        """The distinct other pages that this one seems to link to."""
        return [url for url in self.links if url != self.url and not looks_like_file(url)]
