"""Which parts of a path name a thing, and which choose a view of it.

Paths that share heads and tails form a table, whose shorter side is the views. Many pages with a
few endings each give `/*/history`. A few directories with the same many names give `/log/*`.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

from sitewalk.content.patterns.parts import (
    HABIT,
    Shape,
    is_a_loop,
    is_hash,
    is_small_number,
    is_word,
    namespace_of,
    stem_of,
)
from sitewalk.web.urls import place

_DEEPEST_HEAD = 6
_LONGEST_ENDING = 3
_SPELT_DIRECTORIES = 2
_EDGE = re.compile(r"[/._-]+")
_NUMBER = re.compile(r"(?<=/)(?:\d+|(?=[a-f]*\d)[0-9a-f]{6,})(?=/|$)")
_LAST_NUMBER = re.compile(r"(?:/[^/\d]{1,16})?[/_-]?(\d+)$")
_NUMBERED = re.compile(r"([a-z]{3,12})\d+(?:\.html?)?")
_EXTENSION = re.compile(r"(?:\.[a-z]{2,5}|/)$")


class Paths:
    """Gives a shape to each URL without a query."""

    def __init__(self, urls: Iterable[str]) -> None:
        self._by_stem: dict[str, str] = {}
        for url in urls:
            self.add(url)
        splits = {split for stem in self._by_stem for split in _splits(stem)}
        heads = Counter(tail for _, tail in splits)
        self._tails = Counter(head for head, tail in splits if heads[tail] > 1)
        votes = Counter(h for h, tail in splits if 1 < heads[tail] <= self._tails[h])
        self._mirrors = {head for head, tails in votes.items() if tails >= 2 * HABIT}
        endings = {pair for stem in self._by_stem for pair in self._endings(stem)}
        self._subjects = Counter(ending for _, ending in endings)
        self._views = Counter(stem for stem, ending in endings if self._subjects[ending] >= HABIT)

    def add(self, url: str) -> None:
        self._by_stem.setdefault(stem_of(place(url)), url)

    def at(self, path: str) -> str | None:
        return self._by_stem.get(stem_of(path))

    def shape(self, path: str) -> Shape:
        stem = stem_of(path)
        host, (mirror, tail) = stem.partition("/")[0], self._mirror(stem)
        if is_a_loop(stem):
            return Shape("/".join((*stem.split("/")[:2], "*")), tail=stem)
        first_page = self._first_page(stem)
        habits = [
            (self._subjects[ending], len(subject), subject, ending)
            for subject, ending in self._endings(stem)
            if self._subjects[ending] >= max(HABIT, self._views[subject], self._tails[mirror] / 3)
            and (not mirror or (subject.count("/") > mirror.count("/") and "." not in ending))
        ]
        if not habits:
            pattern = f"{mirror}/*" if mirror else _plain_pattern(path)
            return Shape(sys.intern(pattern), first_page, bool(first_page), tail)
        *_, subject, ending = max(habits)
        rest = path[len(stem) :]
        if not any(map(str.isalpha, ending)):
            return Shape(_plain_pattern(path), self._by_stem[subject], True, tail)
        pattern = sys.intern(f"{mirror or host}/*{ending}{rest}".replace("**", "*"))
        return Shape(pattern, self._by_stem[subject], bool(first_page), tail)

    def _mirror(self, stem: str) -> tuple[str, str]:
        """Its longest head whose last name is one of a few with the same tails, and the rest."""
        found = [split for split in _splits(stem) if split[0] in self._mirrors]
        return found[-1] if found else ("", "")

    def _endings(self, stem: str) -> Iterator[tuple[str, str]]:
        """Each known path that this one extends, with what it adds."""
        edges = [edge.start() for edge in _EDGE.finditer(stem, stem.find("/") + 2)]
        for edge in edges[-_LONGEST_ENDING - 1 :] if "/" in stem else ():
            if stem[:edge] in self._by_stem:
                yield stem[:edge], _NUMBER.sub("*", stem[edge:])

    def _first_page(self, stem: str) -> str | None:
        """`/news` for `/news/page/2` and `/news2`, if the numbers start low enough to be pages."""
        found = _LAST_NUMBER.search(stem, max(0, stem.find("/"))) if "/" in stem else None
        if not (found and is_small_number(found[1])):
            return None
        before = stem[: found.start(1)]
        is_counted = f"{before}2" in self._by_stem and f"{before}0" not in self._by_stem
        has_own_first = f"{before}1" in self._by_stem
        if not is_counted or has_own_first:
            return None
        return self._by_stem.get(before.rstrip("/_-")) or self._by_stem.get(stem[: found.start()])


def _splits(stem: str) -> Iterator[tuple[str, str]]:
    """Each head, and the path without that head's last name. All revisions count as one."""
    segments = ["*" if is_hash(segment) else segment for segment in stem.split("/")[:-1]]
    name = stem.rpartition("/")[2]
    if not name.isdigit():  # Every list has a second page, and every year a May.
        for depth in range(1, min(len(segments), _DEEPEST_HEAD)):
            rest = (*segments[:depth], "", *segments[depth + 1 :], name)
            yield "/".join(segments[: depth + 1]), "/".join(rest)


def _plain_pattern(path: str) -> str:
    host, *segments = path.removesuffix("/").split("/")
    if not segments:
        return path
    kept = [host]
    for depth, segment in enumerate(segments):
        if namespace := namespace_of(segment):
            return "/".join((*kept, f"{namespace}*"))
        is_spelt = depth < min(_SPELT_DIRECTORIES, len(segments) - 1) and is_word(segment)
        kept.append(segment if is_spelt else "*")
    if numbered := _NUMBERED.fullmatch(segments[-1]):
        kept[-1] = f"{numbered[1]}*"
    extension = _EXTENSION.search(path, len(host))
    return "/".join(kept) + (extension[0] if extension else "")
