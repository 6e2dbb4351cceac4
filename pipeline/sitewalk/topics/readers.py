"""The ways to count a site's terms.

A model file names its readers by tag. So that it keeps its answers, a released reader never
changes: a better one gets a new tag.
"""

import re
from collections import Counter
from collections.abc import Collection, Container, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct

from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.site import PageText, SiteText
from sitewalk.topics.vocabulary import find_entries, singular
from sitewalk.topics.words import count_grams, url_text, words

TAG_WEIGHTS: dict[str, float] = {"title": 10, "keywords": 8, "description": 6}
TAG_WEIGHTS |= {"h1": 4, "h2": 3, "h3": 2, "b": 1.5, "u": 1.2, "i": 1.1}
_HEAD_WEIGHT = 5
_ANCHOR = "anchor:"
# An entry page with less text than this is a doorway, and the pages behind it speak for it.
_DOORWAY_CHARS = 300
_LEAD_CHARS, _ENTRY_CHARS, _INNER_CHARS = 500, 8_000, 2_000
_DOMAIN_KINDS = (
    (re.compile(r"\.(?:edu|(?:edu|ac|sch)\.\w\w)$"), "education"),
    (re.compile(r"\.(?:gov|(?:gov|gouv|gob|go)\.\w\w)$"), "government"),
)

Counts = dict[str, float]
_Parts = tuple[tuple[str, float], ...]
"""Texts, each with its weight."""


class Reader(Struct, frozen=True, tag_field="kind"):
    is_of_words: ClassVar[bool] = True
    """Whether a term means something to a person, and so can explain an answer."""
    is_general: ClassVar[bool] = True
    """Whether it counts every word, and not only those that tell of a topic."""

    def pages(self, site: SiteText) -> Sequence[PageText]:
        return site.pages[:1]

    def count(self, page: PageText, known: Container[str]) -> Mapping[str, float]:
        raise NotImplementedError

    def as_written(self, terms: Collection[str], page: PageText) -> dict[str, str]:
        """How the page spells each of `terms`, which it has."""
        return {term: term for term in terms}

    def count_site(self, site: SiteText, known: Container[str] = ()) -> Mapping[str, float]:
        return total([self.count(page, known) for page in self.pages(site)])


def total(counts: Sequence[Mapping[str, float]]) -> Mapping[str, float]:
    if len(counts) == 1:
        return counts[0]
    summed: Counter[str] = Counter()
    for count in counts:
        summed.update(count)
    return summed


def _weigh(*parts: tuple[Sequence[str], float]) -> Counts:
    counts: Counts = {}
    for terms, weight in parts:
        for term, count in Counter(terms).items():
            counts[term] = counts.get(term, 0) + weight * count
    return counts


class EntryWords(Reader, frozen=True, tag="entry-words"):
    def count(self, page: PageText, known: Container[str]) -> Counts:
        return _weigh((words(page.text), 1), (words(page.head), _HEAD_WEIGHT))


class HeadGrams(Reader, frozen=True, tag="head-grams"):
    is_of_words = False

    def count(self, page: PageText, known: Container[str]) -> Mapping[str, float]:
        return count_grams(words(f"{url_text(page.url)} {page.head}"))


class BodyGrams(Reader, frozen=True, tag="body-grams"):
    is_of_words = False

    def count(self, page: PageText, known: Container[str]) -> Mapping[str, float]:
        return count_grams(words(page.text[:6_000])[:500])


class LeadStems(Reader, frozen=True, tag="lead-stems"):
    """The first six letters of each word, counting less the later it comes."""

    is_of_words = False

    def count(self, page: PageText, known: Container[str]) -> Counts:
        counts: Counts = {}
        for place, word in enumerate(words(f"{page.head} {page.text[:3_000]}")):
            counts[word[:6]] = counts.get(word[:6], 0) + 3 / (1 + place / 15)
        return counts


class InnerWords(Reader, frozen=True, tag="inner-words"):
    def pages(self, site: SiteText) -> Sequence[PageText]:
        return site.pages[1:]

    def count(self, page: PageText, known: Container[str]) -> Mapping[str, float]:
        return Counter(words(f"{page.head} {page.text[:5_000]}"))


class TopicVector(Reader, frozen=True, tag="topic-vector"):
    """The paper's: the words of anchors, and those of the content counted by their tags."""

    tag_weights: dict[str, float]

    def pages(self, site: SiteText) -> Sequence[PageText]:
        return site.pages

    def count(self, page: PageText, known: Container[str]) -> Counts:
        head = {"title": page.title, "keywords": page.keywords, "description": page.description}
        weight = self.tag_weights
        return _weigh(
            ([_ANCHOR + word for word in words(page.anchors)], 1),
            (words(page.text), 1),
            *((words(text), weight.get(tag, 1)) for tag, text in head.items()),
            # These words are in the text too, so have been counted once.
            *((words(text), weight.get(tag, 1) - 1) for tag, text in page.emphasis.items()),
        )

    def as_written(self, terms: Collection[str], page: PageText) -> dict[str, str]:
        return {term: term.removeprefix(_ANCHOR) for term in terms}


class SuperPage(Reader, frozen=True, tag="super-page"):
    """The paper's baseline: all pages as one plain text."""

    def pages(self, site: SiteText) -> Sequence[PageText]:
        return site.pages

    def count(self, page: PageText, known: Container[str]) -> Mapping[str, float]:
        return Counter(words(f"{page.title} {page.keywords} {page.description} {page.text}"))


class _Front(Reader, frozen=True):
    def pages(self, site: SiteText) -> Sequence[PageText]:
        return site.pages[: 5 if len(site.pages[0].text) < _DOORWAY_CHARS else 1]


class EnglishWords(_Front, frozen=True, tag="english-words"):
    def count(self, page: PageText, known: Container[str]) -> Counts:
        text, head = ([singular(word) for word in words(part)] for part in (page.text, page.head))
        return _weigh((text, 1), (head, _HEAD_WEIGHT))

    def as_written(self, terms: Collection[str], page: PageText) -> dict[str, str]:
        written = dict.fromkeys(words(f"{page.head} {page.text}"))
        return {singular(word): word for word in reversed(written) if singular(word) in terms}


class Entries(_Front, frozen=True, tag="vocabulary"):
    """The entries of one language's vocabulary."""

    is_general = False
    language: str

    def count(self, page: PageText, known: Container[str]) -> Counts:
        text, head = (
            [entry for entry, _ in find_entries(part, known, self.language)]
            for part in (page.text, page.head)
        )
        return _weigh((text, 1), (head, _HEAD_WEIGHT))

    def as_written(self, terms: Collection[str], page: PageText) -> dict[str, str]:
        return dict(reversed([*find_entries(f"{page.head} {page.text}", terms, self.language)]))


class Translation(Reader, frozen=True, tag="translation"):
    """The English for what a site says. Model files rely on the dictionary staying as it is."""

    def parts(self, page: PageText) -> _Parts:
        return (
            (f"{page.head} {page.declared}", _HEAD_WEIGHT),
            (f"{url_text(page.url)} {_domain_kind(page.url)}", 3),
            (page.text[:_LEAD_CHARS], 1),
            (page.text[:_ENTRY_CHARS], 1),
        )

    def count(self, page: PageText, known: Container[str]) -> Counts:
        return _translate(self.parts(page))

    def as_written(self, terms: Collection[str], page: PageText) -> dict[str, str]:
        return dictionary().sources(terms, " ".join(text for text, _ in self.parts(page)))


class InnerTranslation(Translation, frozen=True, tag="inner-translation"):
    def pages(self, site: SiteText) -> Sequence[PageText]:
        return site.pages[1:]

    def parts(self, page: PageText) -> _Parts:
        return (f"{page.head} {page.declared}", 2), (page.text[:_INNER_CHARS], 1)


class Declaration(Translation, frozen=True, tag="declaration"):
    def parts(self, page: PageText) -> _Parts:
        return ((page.declared, _HEAD_WEIGHT),)


# Several blocks read a page, and again after each round of its crawl, among hundreds of sites.
@lru_cache(maxsize=1_500)
def _translate(parts: _Parts) -> Counts:
    counts: Counts = {}
    for text, weight in parts:
        for word, times in dictionary().translate(text).items():
            counts[word] = counts.get(word, 0) + weight * times
    return counts


def _domain_kind(url: str) -> str:
    """Some domains are open to one kind of owner alone."""
    host = url.partition("://")[2].partition("/")[0]
    return " ".join(kind for ending, kind in _DOMAIN_KINDS if ending.search(host))


AnyReader = (
    (EntryWords | HeadGrams | BodyGrams | LeadStems | InnerWords)
    | (TopicVector | SuperPage)
    | (EnglishWords | Entries | Translation | InnerTranslation | Declaration)
)
