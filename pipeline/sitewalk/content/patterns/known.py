"""The URLs that a site links to, by what they are made of."""

from collections import Counter

from sitewalk.content.patterns.parts import Parameter, Parts, names_newest, parts_of, words_in

ATTESTED = 3
"""So many URLs make a habit of the site's."""


class KnownUrls:
    def __init__(self) -> None:
        self.parts: dict[str, Parts] = {}
        self._by_parts: dict[tuple[str | Parameter, ...], str] = {}
        self._by_name: dict[tuple[str, ...], str] = {}
        self._newest: Counter[str] = Counter()

    def add(self, url: str) -> Parts:
        parts = self.parts[url] = parts_of(url)
        self._by_parts.setdefault((parts.path, *sorted(set(parts.query))), url)
        self._newest[parts.host] += names_newest(parts)
        if parts.segments and not parts.query:
            self._by_name.setdefault((parts.host, *words_in(parts.segments[-1])), url)
        return parts

    def at(self, path: str, *query: Parameter) -> str | None:
        return self._by_parts.get((path, *sorted(set(query))))

    def named(self, host: str, name: str) -> str | None:
        """The URL whose path ends in these words."""
        return self._by_name.get((host, *words_in(name)))

    def is_repository(self, host: str) -> bool:
        return self._newest[host] >= ATTESTED
