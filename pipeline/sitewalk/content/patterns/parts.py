"""A URL in pieces, and what a piece looks like."""

import re
from typing import NamedTuple

from sitewalk.web.urls import place, without_index

HABIT = 3
"""So many URLs make a habit of the site's."""

_WORD = re.compile(r"[A-Za-z_+~@-]{0,24}(?:\.[a-z]{2,5})?|[a-z_-]+\d?\.[a-z]{2,5}|(?:%..){1,60}")
_HASH = re.compile(r"(?=\d*[a-f])(?=[a-f]*\d)(?:[0-9a-f]{6,16}|[0-9a-f]{32,64})")
_NAMESPACE = re.compile(r"(?:[A-Z]|%..)[\w%]{1,60}?(?::|%3A)(?=.)")
_PAGE_EXTENSION = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp)$")

Parameter = tuple[str, str]


class Shape(NamedTuple):
    """A URL's pattern, and how it relates to other URLs."""

    pattern: str
    """With `*` for what names a thing, and in full where it chooses a view."""
    subject: str | None = None
    """A known URL that this one only adds to."""
    is_numbered: bool = False
    """What it adds is a small number, as for the later pages of a list."""
    tail: str = ""
    """If another directory has the same names: the path below it, as `a/b` for `/log/a/b`."""
    traits: tuple[str, ...] = ()
    """Its parameters, each of which other patterns may have too."""

    @property
    def is_plain(self) -> bool:
        return not (self.subject or self.traits or self.tail or namespace_in(self.pattern))


class Parts(NamedTuple):
    path: str
    """With its host."""
    query: tuple[Parameter, ...]
    """Each name with its `=`, if it has one."""
    joiner: str


def parts_of(url: str) -> Parts:
    path, _, query = place(url).partition("?")
    joiner = ";" if ";" in query and "&" not in query else "&"
    pairs = (parameter.partition("=") for parameter in query.split(joiner) if parameter)
    return Parts(path, tuple((name + equals, value) for name, equals, value in pairs), joiner)


def stem_of(path: str) -> str:
    """`a.test/d` for `a.test/d/`, `a.test/d/index.html` and `a.test/d.html`."""
    return _PAGE_EXTENSION.sub("", without_index(path)).removesuffix("/")


def is_word(piece: str) -> bool:
    """It could be a name that a programmer chose, and not a number or a headline."""
    return _WORD.fullmatch(piece) is not None and piece.count("-") + piece.count("_") < 3


def is_hash(piece: str) -> bool:
    return len(piece) >= 6 and _HASH.fullmatch(piece) is not None


def is_a_loop(path: str) -> bool:
    """Relative links can lead ever deeper, through the same few names."""
    names = [segment for segment in path.split("/") if segment and not segment.isdigit()]
    return len(names) - len(set(names)) > 1


def is_small_number(piece: str) -> bool:
    return piece.isdigit() and len(piece) < 6


def namespace_of(segment: str) -> str:
    """`Talk:` for `Talk:Boats`."""
    match = _NAMESPACE.match(segment)
    return match[0] if match else ""


def namespace_in(pattern: str) -> bool:
    return ":*" in pattern or "%3A*" in pattern
