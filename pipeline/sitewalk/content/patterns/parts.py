"""A URL in pieces, and what a piece looks like."""

import re
import sys
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote_plus

from sitewalk.web.urls import place

_WORD = re.compile(r"[A-Za-z_+-]{0,24}(?:\.[a-z]{2,5})?|[a-z]+\d?\.(?:php|cgi|aspx?|jsp)")
_HASH = re.compile(r"(?=\d*[a-f])(?=[a-f]*\d)(?:[0-9a-f]{7,12}|[0-9a-f]{40}|[0-9a-f]{64})")
NEWEST = frozenset({"HEAD", "tip", "master", "main", "trunk"})
_LONG_HASH = 40
_NAMESPACE = re.compile(r"[^\W\d][\w%]{1,40}?(?::|%3A)(?=.)")
_LANGUAGE = re.compile(r"[a-z]{2}(?:[_-][A-Za-z]{2,4})?")
_PAGING = re.compile(r"pg|paged?|page_?(?:no|num\w*)|start|offset|seite|pagina|cpage", re.I)
_PAGED_PATH = re.compile(r"(?:page|seite|pagina|comment-page)[/-]?\d+(?:\.html?)?/?$", re.I)
_SEPARATORS = re.compile(r"[\W_]+")

Parameter = tuple[str, str]


class Parts(NamedTuple):
    host: str
    segments: tuple[str, ...]
    end: str
    """The path's last slash, if it has one."""
    query: tuple[Parameter, ...]
    """Each name with its `=`, if it has one."""
    joiner: str

    @property
    def path(self) -> str:
        return "/".join((self.host, *self.segments))

    @property
    def pieces(self) -> tuple[str, ...]:
        return (*self.segments, *(value for _, value in self.query))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name, _ in self.query))


def parts_of(url: str) -> Parts:
    path, _, query = place(url).partition("?")
    host, *segments = map(sys.intern, path.removesuffix("/").split("/"))
    joiner = ";" if ";" in query and "&" not in query else "&"
    pairs = (parameter.partition("=") for parameter in query.split(joiner) if parameter)
    parameters = tuple((name + equals, value) for name, equals, value in pairs)
    return Parts(host, tuple(segments), "/" * path.endswith("/"), parameters, joiner)


def is_word(piece: str) -> bool:
    """It could be a name that a programmer chose, and not a number or a headline."""
    return _WORD.fullmatch(piece) is not None and piece.count("-") + piece.count("_") < 3


def is_language(piece: str) -> bool:
    return _LANGUAGE.fullmatch(piece) is not None


def is_hash(piece: str) -> bool:
    return _HASH.fullmatch(piece) is not None


def names_revision(parts: Parts, *, in_repository: bool) -> bool:
    """A short hash could be any id, unless its host also has URLs that name a newest revision."""
    hashes = (piece for piece in parts.pieces if is_hash(piece))
    return any(in_repository or len(h) >= _LONG_HASH for h in hashes) and not names_newest(parts)


def names_newest(parts: Parts) -> bool:
    """Not in its first directory, where `main` is as likely a section."""
    return any(
        piece.removeprefix("refs/heads/") in NEWEST
        for piece in parts.pieces[bool(parts.segments) :]
    )


def namespace_of(segment: str) -> str:
    """`Talk:` for `Talk:Boats`."""
    match = _NAMESPACE.match(segment)
    return match[0] if match else ""


def is_paging(parameter: Parameter) -> bool:
    return parameter[1].isdigit() and _PAGING.fullmatch(parameter[0].rstrip("=")) is not None


def without_paging(path: str) -> str:
    return _PAGED_PATH.sub("", path).removesuffix("/") if _PAGED_PATH.search(path) else path


def words_in(text: str) -> list[str]:
    return _SEPARATORS.sub(" ", unquote_plus(text)).lower().split()


@lru_cache(maxsize=4_096)
def words_of(text: str) -> frozenset[str]:
    return frozenset(words_in(text))
