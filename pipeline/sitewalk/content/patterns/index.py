"""Groups the URLs that a site links to, and finds for each the page that it may be a view of."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from typing import NamedTuple

from sitewalk.content.patterns.parts import (
    NEWEST,
    Parameter,
    Parts,
    is_hash,
    is_language,
    is_paging,
    is_word,
    names_newest,
    names_revision,
    namespace_of,
    parts_of,
    without_paging,
    words_in,
)
from sitewalk.content.patterns.words import ACTIONS, MAYBE_ACTIONS

_ATTESTED = 3
"""So many URLs make a habit of the site's."""
_MOST_CHOICES = 30
_MOST_BRANCHES = 12
_LITERAL_DEPTH = 3
_REVISION = frozenset({"revision"})
_NUMBERED = re.compile(r"([a-z]{3,12})\d+")
_TAILS = (3, 2, 1)


class Shape(NamedTuple):
    pattern: str
    """With `*` for what names a thing, and in full where it chooses a view."""
    subject: str | None = None
    """A known URL that this one only adds to, or says again in another place."""
    is_view: bool = False
    """It has a query, a subject or a revision: it may well be the software's."""
    is_paging: bool = False
    words: frozenset[str] = frozenset()
    """Those that the pattern spells out. For a view, those that set it apart."""
    traits: tuple[str, ...] = ()
    """Its parameters, each of which other patterns may have too."""
    is_mirror: bool = False

    @property
    def is_generated(self) -> bool:
        """A view, or in a namespace such as `Special:`. No other URL is ever skipped."""
        return self.is_view or self.pattern.endswith((":*", "%3A*"))


class UrlIndex:
    """What it says of a URL may change as more are added, but depends on nothing else."""

    def __init__(self) -> None:
        self._parts: dict[str, Parts] = {}
        self._by_parts: dict[tuple[str, frozenset[Parameter]], str] = {}
        self._by_name: dict[tuple[str, str], str] = {}
        self._by_tail: dict[tuple[str, ...], str] = {}
        self._mirrors: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
        self._mirrored: Counter[tuple[str, ...]] = Counter()
        self._suffixes: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._branches: defaultdict[tuple[object, ...], set[str]] = defaultdict(set)
        self._values: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._choices: Counter[tuple[str, str]] = Counter()
        self._newest: Counter[str] = Counter()
        self._alone: Counter[tuple[str, str]] = Counter()

    def __len__(self) -> int:
        return len(self._parts)

    def add(self, url: str) -> None:
        if url in self._parts:
            return
        parts = self._parts[url] = parts_of(url)
        self._by_parts.setdefault((parts.path, frozenset(parts.query)), url)
        self._newest[parts.host] += names_newest(parts)
        if parts.query:
            self._add_query(parts)
        elif parts.segments:
            self._add_path(url, parts)

    def find_habits(self) -> None:
        """Count which beginnings and endings recur. This looks at every URL."""
        self._mirrors.clear()
        self._suffixes.clear()
        mirrored: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for url, parts in self._parts.items():
            if parts.query or not (found := self._twin(url, parts)):
                continue
            twin, (ours, theirs) = found
            self._mirrors[ours, theirs] += 1
            mirrored[ours].add(url)
            mirrored[theirs].add(twin)
        for parts in self._parts.values():
            for depth in () if parts.query else _suffix_depths(parts):
                self._suffixes[parts.host, parts.segments[depth]].add(parts.segments[depth - 1])
        self._mirrored = Counter({start: len(urls) for start, urls in mirrored.items()})

    def shape(self, url: str) -> Shape:
        self.add(url)
        parts = self._parts[url]
        if parts.query:
            return self._with_query(parts)
        if (base := without_paging(parts.path)) != parts.path:
            return Shape(_plain_pattern(parts), self._known(base), is_paging=True)
        shape = self._revision(url, parts) or self._suffix(parts) or self._mirror(url, parts)
        pattern = _plain_pattern(parts)
        return shape or Shape(pattern, words=_words(pattern.partition("/")[2]))

    def _known(self, path: str, *query: Parameter) -> str | None:
        return self._by_parts.get((path, frozenset(query)))

    def _is_repository(self, host: str) -> bool:
        return self._newest[host] >= _ATTESTED

    # URLs with a query.

    def _add_query(self, parts: Parts) -> None:
        for name, value in parts.query:
            values = self._values[parts.host, name]
            self._choices[parts.host, name] += value not in values and is_word(value)
            values[value] += 1
        self._alone[parts.host, parts.query[0][0]] += len(parts.query) == 1
        for depth, segment in enumerate(parts.segments[:_LITERAL_DEPTH]):
            self._branches[parts.host, parts.names, parts.segments[:depth]].add(segment)

    def _with_query(self, parts: Parts) -> Shape:
        host = parts.host
        thing = max(parts.names, key=lambda name: self._thingness(host, name))
        path = self._path_before_query(parts)

        def written(name: str, value: str) -> str:
            is_choice = value in NEWEST or (
                (name != thing or path.endswith("*") or self._only_chooses(host, name))
                and is_word(value)
                and len(self._values[host, name]) / 2 <= self._choices[host, name] <= _MOST_CHOICES
                and self._values[host, name][value] >= _ATTESTED
            )
            if not name.endswith("="):
                return name if is_word(name) else "*"
            return name + (value if is_choice else "*")

        query = tuple(dict.fromkeys(written(*parameter) for parameter in parts.query))
        unpaged = [parameter for parameter in parts.query if not is_paging(parameter)]
        base = self._known(parts.path, *unpaged) if len(unpaged) < len(parts.query) else None
        subject = base or self._subject_of_query(parts, thing)
        is_repository = self._is_repository(host)
        is_revision = names_revision(parts, in_repository=is_repository) and (
            is_repository or path.endswith("*")
        )
        return Shape(
            f"{path}?{parts.joiner.join(query)}",
            subject,
            is_view=True,
            is_paging=len(unpaged) < len(parts.query) and (base is not None or len(unpaged) < 3),
            words=_words(" ".join((path.partition("/")[2], *query)))
            | (_REVISION if is_revision else set()),
            traits=tuple(f"{host}?{parameter}" for parameter in query),
        )

    def _only_chooses(self, host: str, name: str) -> bool:
        is_all_words = self._choices[host, name] == len(self._values[host, name])
        return is_all_words and self._alone[host, name] < _ATTESTED

    def _thingness(self, host: str, name: str) -> tuple[int, int]:
        """The parameter that names a thing often stands alone, and has the most values."""
        alone = self._alone[host, name]
        return alone * (alone >= _ATTESTED), len(self._values[host, name])

    def _path_before_query(self, parts: Parts) -> str:
        for depth, segment in enumerate(parts.segments):
            branches = self._branches.get((parts.host, parts.names, parts.segments[:depth]), ())
            is_script = depth == len(parts.segments) - 1 and "." in segment and len(branches) < 40
            if not (
                is_word(segment) and branches and (is_script or len(branches) <= _MOST_BRANCHES)
            ):
                return "/".join((parts.host, *parts.segments[:depth], f"{namespace_of(segment)}*"))
        return parts.path + parts.end

    def _subject_of_query(self, parts: Parts, thing: str) -> str | None:
        query = parts.query
        if len(query) > 1:
            less = [(*query[:n], *query[n + 1 :]) for n in reversed(range(min(len(query), 8)))]
            alone = sorted(([p] for p in query), key=lambda p: p[0][0] != thing)
            for kept in (*alone, *less):
                if url := self._known(parts.path, *kept):
                    return url
        named = (self._by_name.get((parts.host, _name(v))) for _, v in query if not v.isdigit())
        return next(filter(None, named), None) or self._known(parts.path)

    # URLs without one.

    def _add_path(self, url: str, parts: Parts) -> None:
        host, segments = parts.host, parts.segments
        self._by_name.setdefault((host, _name(segments[-1])), url)
        for size in _TAILS:
            if size <= len(segments):
                first = self._by_tail.setdefault((host, *segments[-size:]), url)
                if first != url and _acts(self._parts[first], size) > _acts(parts, size):
                    self._by_tail[host, *segments[-size:]] = url

    def _twin(
        self, url: str, parts: Parts
    ) -> tuple[str, tuple[tuple[str, ...], tuple[str, ...]]] | None:
        """The URL that ends most like this one, and how each begins."""
        segments = parts.segments
        for size in _TAILS:
            twin = self._by_tail.get((parts.host, *segments[-size:]), url)
            if size < len(segments) and twin != url:
                theirs = self._parts[twin].segments
                while size < min(len(segments) - 1, len(theirs)):
                    if segments[-size - 1] != theirs[-size - 1]:
                        break
                    size += 1
                return twin, (segments[:-size], theirs[:-size])
        return None

    def _revision(self, url: str, parts: Parts) -> Shape | None:
        is_repository = self._is_repository(parts.host)
        if not names_revision(parts, in_repository=is_repository):
            return None
        start = list(takewhile(lambda segment: not is_hash(segment), parts.segments))
        twin = (self._twin(url, parts) or (None,))[0]
        words = _words(" ".join(start[-1:])) | (_REVISION if is_repository or twin else set())
        return Shape("/".join((parts.host, *start, "*")), twin, is_view=True, words=words)

    def _mirror(self, url: str, parts: Parts) -> Shape | None:
        """`/log/a/b` beside `/tree/a/b`. A translation is a page of its own."""
        twin, (ours, theirs) = self._twin(url, parts) or (None, ((), ()))
        apart = [segment for segment in ours if segment not in theirs]
        if not apart or self._mirrors[ours, theirs] < _ATTESTED or any(map(is_language, apart)):
            return None
        pattern = "/".join((parts.host, *ours, "*"))
        is_branch = twin and names_newest(self._parts[twin]) and not names_newest(parts)
        words = _words(" ".join(apart)) | (_REVISION if is_branch else set())
        return Shape(pattern, twin, is_view=True, words=words, is_mirror=True)

    def _suffix(self, parts: Parts) -> Shape | None:
        """`/boat-7/reviews/` below `/boat-7/`, as below many others."""
        host, segments = parts.host, parts.segments
        for depth in _suffix_depths(parts):
            word = segments[depth]
            parent = self._known("/".join((host, *segments[:depth])))
            # One word below many pages, and not many words below each of a few.
            mirrored = max(self._mirrored[segments[:end]] for end in range(1, depth + 1))
            is_habit = len(self._suffixes.get((host, word), ())) >= max(_ATTESTED, mirrored)
            if parent and is_habit and is_word(word) and "." not in word:
                start = segments[:1] if depth > 1 and is_word(segments[0]) else ()
                rest = [
                    s if is_word(s) and len(self._suffixes[host, s]) >= _ATTESTED else "*"
                    for s in segments[depth:]
                ]
                pattern = "/".join((host, *start, "*", *rest)) + parts.end
                return Shape(pattern, parent, is_view=True, words=_words(" ".join(rest)))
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
    words = _words(" ".join(start))
    return (
        any(map(is_hash, start)),
        len(words & ACTIONS),
        len(words & MAYBE_ACTIONS),
        not names_newest(parts),
    )


def _name(piece: str) -> str:
    return " ".join(words_in(piece))


def _words(text: str) -> frozenset[str]:
    return frozenset(words_in(text))
