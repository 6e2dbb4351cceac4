"""What search asks of an index. It finds candidates; their order is worked out elsewhere."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol


class Entry(NamedTuple):
    """A passage as it is indexed. Terms have one space between them, and no other ASCII sign."""

    id: str
    url: str
    link: str
    position: int
    title: str
    headings: Sequence[str]
    text: str
    page_passages: int
    citations: int
    """About how many pages link to its page in their own text."""
    title_terms: str
    heading_terms: str
    link_terms: str
    """Of the labels of those links."""
    terms: str

    @property
    def is_sampled(self) -> bool:
        return int(self.id[:4], 16) % ONE_IN == 0


ONE_IN = 64
"""The sample from which the frequency of a common term is estimated."""


class IndexedPage(NamedTuple):
    url: str
    stamp: str
    entries: list[Entry]


class PassageIndex(Protocol):
    """A page has its passages once, however many sites hold it."""

    def states(self) -> dict[str, bytes]:
        """What `finish` was last given for each site."""

    def stamps(self, urls: Sequence[str]) -> dict[str, str]: ...

    def replace(self, pages: Sequence[IndexedPage]) -> None:
        """A passage keeps its vector if its title and text are as they were."""

    def finish(self, home: str, urls: Collection[str], state: bytes | None) -> None:
        """These are now the site's pages, and those of no site go. None forgets the site."""

    def size(self) -> int: ...

    def counts(self, words: Sequence[Sequence[str]], *, in_sample: bool) -> list[int]:
        """For each word, how many passages have any of its terms in their text."""

    def matches(self, terms: Sequence[str], home: str | None, most: int) -> list[Entry]:
        """The likeliest passages with any of the terms, in any field."""

    def use_encoder(self, name: str, dimensions: int) -> None:
        """The vectors of any other encoder go."""

    def without_vectors(self, home: str | None) -> list[str]: ...

    def entries(self, ids: Sequence[str]) -> list[Entry]: ...

    def save_vectors(self, by_id: Mapping[str, Sequence[float]]) -> None: ...

    def nearest(self, vector: Sequence[float], home: str | None, most: int) -> list[str]:
        """Ids, the nearest first."""

    def close(self) -> None: ...
