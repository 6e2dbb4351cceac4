"""Which parameters name a thing, and which choose a view of it."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable

from sitewalk.content.patterns.parts import (
    HABIT,
    Parameter,
    Shape,
    is_small_number,
    is_word,
    namespace_of,
    parts_of,
)
from sitewalk.content.patterns.paths import Paths

_MOST_CHOICES = 30
_MOST_TRIED = 8


class Queries:
    """Gives a shape to each URL with a query."""

    def __init__(self, urls: Iterable[str], paths: Paths) -> None:
        self._paths = paths
        self._by_parts: dict[int, str] = {}
        self._values: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._paths_with: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        alone: defaultdict[tuple[str, str], int] = defaultdict(int)
        for url in urls:
            path, query, _ = parts_of(url)
            self._by_parts.setdefault(_key(path, query), url)
            for name, value in query:
                self._values[name][value] += 1
            if len(seen := self._paths_with[_names(query)]) < _MOST_CHOICES:
                seen.add(path)
            if len(query) == 1:
                alone[path, query[0][0]] += 1
        self._things = {pair for pair, urls in alone.items() if urls >= HABIT}
        self._words = {name: sum(map(is_word, values)) for name, values in self._values.items()}

    def shape(self, url: str) -> Shape:
        path, query, joiner = parts_of(url)
        self._by_parts.setdefault(_key(path, query), url)
        subject, added = self._subject(path, query)
        names = [name for name, _ in query]
        written = tuple(
            dict.fromkeys(  # A list of values, as of filters, chooses no view.
                f"{name}*"
                if value and (names.count(name) > 1 or "%5B" in name or "[" in name)
                else self._written(path, name, value)
                for name, value in query
            )
        )
        host = path.partition("/")[0]
        if len(seen := self._paths_with[_names(query)]) < HABIT:
            seen.add(path)
        if len(seen) >= HABIT:  # It is no script's own query.
            path = f"{host}/*" if subject else self._paths.shape(path).pattern
        return Shape(
            sys.intern(f"{path}?{joiner.join(written)}"),
            subject,
            is_numbered=len(added) == 1 and is_small_number(added[0][1]),
            traits=tuple(sys.intern(f"{host}?{parameter}") for parameter in written),
        )

    def _written(self, path: str, name: str, value: str) -> str:
        """A choice is a word that comes with many things, and has few others beside it."""
        if not name.endswith("="):
            return name if is_word(name) else "*"
        values = self._values.get(name, Counter())
        is_among_few = (path, name) not in self._things and (
            len(values) / 2 <= self._words.get(name, 0) <= _MOST_CHOICES
        )
        if is_word(value) and values[value] >= max(HABIT, 0 if is_among_few else 2 * len(values)):
            return name + value
        return f"{name}{namespace_of(value)}*"

    def _subject(
        self, path: str, query: tuple[Parameter, ...]
    ) -> tuple[str | None, tuple[Parameter, ...]]:
        """The known URL that has the most of these parameters, and those that it lacks."""
        if len(query) > 1:
            tried = range(min(len(query), _MOST_TRIED))
            less = [(*query[:n], *query[n + 1 :]) for n in reversed(tried)]
            for kept in (*less, *((query[n],) for n in tried)):
                url = self._by_parts.get(_key(path, kept))
                if url and (added := tuple(p for p in query if p not in kept)):
                    return url, added
        for name, value in query[:_MOST_TRIED]:  # `/w?title=Boats&action=edit` for `/w/Boats`
            if value and not value.isdigit() and (url := self._paths.at(f"{path}/{value}")):
                return url, tuple(p for p in query if p != (name, value))
        return self._paths.at(path), query


def _key(path: str, query: Iterable[Parameter]) -> int:
    return hash((path, frozenset(query)))


def _names(query: Iterable[Parameter]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name, _ in query))
