"""Which parameters name a thing, and which choose a view of it."""

from collections import Counter, defaultdict

from sitewalk.content.patterns.known import ATTESTED, KnownUrls
from sitewalk.content.patterns.parts import (
    NEWEST,
    Parts,
    is_paging,
    is_word,
    names_revision,
    namespace_of,
    words_of,
)
from sitewalk.content.patterns.shape import REVISION, Shape

_MOST_CHOICES = 30
_MOST_BRANCHES = 12
_LITERAL_DEPTH = 3


class Queries:
    """Gives a shape to each URL with a query."""

    def __init__(self, known: KnownUrls) -> None:
        self._known = known
        self._branches: defaultdict[tuple[object, ...], set[str]] = defaultdict(set)
        self._values: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._choices: Counter[tuple[str, str]] = Counter()
        self._alone: Counter[tuple[str, str]] = Counter()

    def add(self, parts: Parts) -> None:
        for name, value in parts.query:
            values = self._values[parts.host, name]
            self._choices[parts.host, name] += value not in values and is_word(value)
            values[value] += 1
        self._alone[parts.host, parts.query[0][0]] += len(parts.query) == 1
        for depth, segment in enumerate(parts.segments[:_LITERAL_DEPTH]):
            self._branches[parts.host, parts.names, parts.segments[:depth]].add(segment)

    def shape(self, parts: Parts) -> Shape:
        host = parts.host
        thing = max(parts.names, key=lambda name: self._thingness(host, name))
        path = self._path_before_query(parts)

        def written(name: str, value: str) -> str:
            is_choice = value in NEWEST or (
                (name != thing or path.endswith("*") or self._only_chooses(host, name))
                and is_word(value)
                and len(self._values[host, name]) / 2 <= self._choices[host, name] <= _MOST_CHOICES
                and self._values[host, name][value] >= ATTESTED
            )
            if not name.endswith("="):
                return name if is_word(name) else "*"
            return name + (value if is_choice else "*")

        query = tuple(dict.fromkeys(written(*parameter) for parameter in parts.query))
        unpaged = [parameter for parameter in parts.query if not is_paging(parameter)]
        base = self._known.at(parts.path, *unpaged) if len(unpaged) < len(parts.query) else None
        subject = base or self._subject_of_query(parts, thing)
        is_repository = self._known.is_repository(host)
        is_revision = names_revision(parts, in_repository=is_repository) and (
            is_repository or path.endswith("*")
        )
        return Shape(
            f"{path}?{parts.joiner.join(query)}",
            subject,
            is_view=True,
            is_paging=len(unpaged) < len(parts.query) and (base is not None or len(unpaged) < 3),
            words=words_of(" ".join((path.partition("/")[2], *query)))
            | (REVISION if is_revision else set()),
            traits=tuple(f"{host}?{parameter}" for parameter in query),
        )

    def _only_chooses(self, host: str, name: str) -> bool:
        is_all_words = self._choices[host, name] == len(self._values[host, name])
        return is_all_words and self._alone[host, name] < ATTESTED

    def _thingness(self, host: str, name: str) -> tuple[int, int]:
        """The parameter that names a thing often stands alone, and has the most values."""
        alone = self._alone[host, name]
        return alone * (alone >= ATTESTED), len(self._values[host, name])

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
                if url := self._known.at(parts.path, *kept):
                    return url
        named = (self._known.named(parts.host, v) for _, v in query if not v.isdigit())
        return next(filter(None, named), None) or self._known.at(parts.path)
