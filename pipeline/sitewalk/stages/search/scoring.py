"""The order of passages: BM25F, with what the rest of each one's page says. It does no I/O."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import log, log2
from typing import NamedTuple

from sitewalk.store.passages.protocol import Entry

_USUAL_TERMS = 100
_TITLE, _HEADINGS, _LINKS = 2.5, 1.0, 0.5
"""A word there counts as so many in the text."""
_PAIR = 0.3
"""For two words of the query that stand side by side."""
_CITED = 0.01
"""For each doubling of the pages that cite a page."""
_AGAIN = 0.7
"""Each further passage of one page counts for so much less."""
_FUSION = 20


class Word(NamedTuple):
    terms: tuple[str, ...]
    """Its stem in each of the languages that are searched."""
    passages: int
    rarity: float


class _Bm25(NamedTuple):
    saturation: float
    length_matters: float

    def score(
        self, words: Sequence[Word], counts: Iterable[int], length: float, boosts: Iterable[float]
    ) -> float:
        """`length` is 1 for the usual one."""
        norm = 1 + self.length_matters * (length - 1)
        weights = (count / norm + boost for count, boost in zip(counts, boosts, strict=True))
        return 2 * sum(
            word.rarity * weight / (weight + self.saturation)
            for word, weight in zip(words, weights, strict=True)
        )


_PASSAGE, _PAGE = _Bm25(1.2, 0.5), _Bm25(4, 0.75)


def rarity(passages: int, of: int) -> float:
    return log(1 + (max(0, of - passages) + 0.5) / (passages + 0.5))


def scores_by_words(
    words: Sequence[Word], entries: Sequence[Entry], usual_passages: float
) -> dict[str, float]:
    """By id: half for the passage, and half for its page, as far as the candidates show that."""
    counts = {entry.id: _counts(words, entry.terms) for entry in entries}
    by_page = defaultdict(list)
    for entry in entries:
        by_page[entry.url].append(entry)
    scores = {}
    for own in by_page.values():
        page = own[0]
        named = _counts(words, page.title_terms), _counts(words, page.link_terms)
        about = [
            _TITLE * bool(title) + _LINKS * bool(links) for title, links in zip(*named, strict=True)
        ]
        totals = map(sum, zip(*(counts[entry.id] for entry in own), strict=True))
        of_page = _PAGE.score(words, totals, page.page_passages / usual_passages, about)
        standing = 1 + _CITED * log2(1 + page.citations)
        for entry in own:
            headings = _counts(words, entry.heading_terms)
            boosts = [a + _HEADINGS * bool(h) for a, h in zip(about, headings, strict=True)]
            length = (entry.terms.count(" ") + 1) / _USUAL_TERMS
            of_passage = _PASSAGE.score(words, counts[entry.id], length, boosts)
            scores[entry.id] = standing * ((of_passage + of_page) / 2 + _pairs(words, entry))
    return scores


def fused(*orders: Iterable[str]) -> dict[str, float]:
    """Reciprocal rank fusion."""
    scores: defaultdict[str, float] = defaultdict(float)
    for order in orders:
        for place, name in enumerate(order):
            scores[name] += _FUSION / (_FUSION + place)
    return scores


def varied(entries: Iterable[Entry], scores: Mapping[str, float]) -> list[tuple[Entry, float]]:
    """Best first, so that one long page does not fill the list."""
    seen: Counter[str] = Counter()
    scored = []
    for entry in sorted(entries, key=lambda entry: (-scores[entry.id], entry.url, entry.position)):
        scored.append((entry, scores[entry.id] * _AGAIN ** seen[entry.url]))
        seen[entry.url] += 1
    return sorted(scored, key=lambda pair: -pair[1])


def _counts(words: Sequence[Word], terms: str) -> list[int]:
    counts = Counter(terms.split())
    return [sum(counts[term] for term in word.terms) for word in words]


def _pairs(words: Sequence[Word], entry: Entry) -> float:
    text = f" {entry.title_terms} | {entry.heading_terms} | {entry.terms} "
    return _PAIR * sum(
        2 * min(first.rarity, second.rarity)
        for first, second in pairwise(words)
        if any(f" {a} {b} " in text for a in first.terms for b in second.terms)
    )
