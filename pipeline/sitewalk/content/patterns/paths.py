"""Which paths are views of other paths: below them, beside them, or in another revision."""

import re
from collections import Counter, defaultdict
from itertools import takewhile

from sitewalk.content.patterns.known import ATTESTED, KnownUrls
from sitewalk.content.patterns.parts import (
    Parts,
    is_hash,
    is_language,
    is_word,
    names_newest,
    names_revision,
    namespace_of,
    without_paging,
    words_of,
)
from sitewalk.content.patterns.shape import REVISION, Shape
from sitewalk.content.patterns.words import ACTIONS, MAYBE_ACTIONS

_NUMBERED = re.compile(r"([a-z]{3,12})\d+")
_TAILS = (3, 2, 1)


class Paths:
    """Gives a shape to each URL without a query."""

    def __init__(self, known: KnownUrls) -> None:
        self._known = known
        self._by_tail: dict[tuple[str, ...], str] = {}
        self._mirrors: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
        self._mirrored: Counter[tuple[str, ...]] = Counter()
        self._suffixes: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def add(self, url: str, parts: Parts) -> None:
        host, segments = parts.host, parts.segments
        for size in _TAILS:
            if size <= len(segments):
                first = self._by_tail.setdefault((host, *segments[-size:]), url)
                if first != url and _acts(self._known.parts[first], size) > _acts(parts, size):
                    self._by_tail[host, *segments[-size:]] = url

    def find_habits(self) -> None:
        """Count which beginnings and endings recur. This looks at every URL."""
        self._mirrors.clear()
        self._suffixes.clear()
        mirrored: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for url, parts in self._known.parts.items():
            if parts.query or not (found := self._twin(url, parts)):
                continue
            twin, (ours, theirs) = found
            self._mirrors[ours, theirs] += 1
            mirrored[ours].add(url)
            mirrored[theirs].add(twin)
        for parts in self._known.parts.values():
            for depth in () if parts.query else _suffix_depths(parts):
                self._suffixes[parts.host, parts.segments[depth]].add(parts.segments[depth - 1])
        self._mirrored = Counter({start: len(urls) for start, urls in mirrored.items()})

    def shape(self, url: str, parts: Parts) -> Shape:
        if (base := without_paging(parts.path)) != parts.path:
            return Shape(_plain_pattern(parts), self._known.at(base), is_paging=True)
        shape = self._revision(url, parts) or self._suffix(parts) or self._mirror(url, parts)
        pattern = _plain_pattern(parts)
        return shape or Shape(pattern, words=words_of(pattern.partition("/")[2]))

    def _twin(
        self, url: str, parts: Parts
    ) -> tuple[str, tuple[tuple[str, ...], tuple[str, ...]]] | None:
        """The URL that ends most like this one, and how each begins."""
        segments = parts.segments
        for size in _TAILS:
            twin = self._by_tail.get((parts.host, *segments[-size:]), url)
            if size < len(segments) and twin != url:
                theirs = self._known.parts[twin].segments
                while size < min(len(segments) - 1, len(theirs)):
                    if segments[-size - 1] != theirs[-size - 1]:
                        break
                    size += 1
                return twin, (segments[:-size], theirs[:-size])
        return None

    def _revision(self, url: str, parts: Parts) -> Shape | None:
        is_repository = self._known.is_repository(parts.host)
        if not names_revision(parts, in_repository=is_repository):
            return None
        start = list(takewhile(lambda segment: not is_hash(segment), parts.segments))
        twin = (self._twin(url, parts) or (None,))[0]
        words = words_of(" ".join(start[-1:])) | (REVISION if is_repository or twin else set())
        return Shape("/".join((parts.host, *start, "*")), twin, is_view=True, words=words)

    def _mirror(self, url: str, parts: Parts) -> Shape | None:
        """`/log/a/b` beside `/tree/a/b`. A translation is a page of its own."""
        twin, (ours, theirs) = self._twin(url, parts) or (None, ((), ()))
        apart = [segment for segment in ours if segment not in theirs]
        if not apart or self._mirrors[ours, theirs] < ATTESTED or any(map(is_language, apart)):
            return None
        pattern = "/".join((parts.host, *ours, "*"))
        is_branch = twin and names_newest(self._known.parts[twin]) and not names_newest(parts)
        words = words_of(" ".join(apart)) | (REVISION if is_branch else set())
        return Shape(pattern, twin, is_view=True, words=words, is_mirror=True)

    def _suffix(self, parts: Parts) -> Shape | None:
        """`/boat-7/reviews/` below `/boat-7/`, as below many others."""
        host, segments = parts.host, parts.segments
        for depth in _suffix_depths(parts):
            word = segments[depth]
            parent = self._known.at("/".join((host, *segments[:depth])))
            # One word below many pages, and not many words below each of a few.
            mirrored = max(self._mirrored[segments[:end]] for end in range(1, depth + 1))
            is_habit = len(self._suffixes.get((host, word), ())) >= max(ATTESTED, mirrored)
            if parent and is_habit and is_word(word) and "." not in word:
                start = segments[:1] if depth > 1 and is_word(segments[0]) else ()
                rest = [
                    s if is_word(s) and len(self._suffixes[host, s]) >= ATTESTED else "*"
                    for s in segments[depth:]
                ]
                pattern = "/".join((host, *start, "*", *rest)) + parts.end
                return Shape(pattern, parent, is_view=True, words=words_of(" ".join(rest)))
        return None


def _suffix_depths(parts: Parts) -> range:
    return range(max(1, len(parts.segments) - 2), len(parts.segments))


def _plain_pattern(parts: Parts) -> str:
    *directories, last = parts.segments or ("",)
    kept = [s if depth < 2 and is_word(s) else "*" for depth, s in enumerate(directories)]
    for depth, segment in enumerate(parts.segments):
        if namespace := namespace_of(segment):
            return "/".join((parts.host, *kept[:depth], f"{namespace}*"))
    stem = numbered[1] if (numbered := _NUMBERED.fullmatch(last)) else ""
    return "/".join((parts.host, *kept, f"{stem}*" if last else "")) + (parts.end if last else "")


def _acts(parts: Parts, tail: int) -> tuple[bool, int, int, bool]:
    """Of two twins, the one whose start names an action or a revision is the view."""
    start = parts.segments[:-tail]
    words = words_of(" ".join(start))
    return (
        any(map(is_hash, start)),
        len(words & ACTIONS),
        len(words & MAYBE_ACTIONS),
        not names_newest(parts),
    )
