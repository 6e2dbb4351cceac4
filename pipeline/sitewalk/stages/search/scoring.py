"""The order of passages: BM25F, with what the rest of each one's page says. It does no I/O."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import log, log2
from typing import NamedTuple

from sitewalk.store.passages.protocol import Entry

_SATURATION = 1.2
_LENGTH_MATTERS = 0.5
_USUAL_TERMS = 100
_TITLE, _HEADINGS, _LINKS = 2.0, 1.0, 1.0
_PAIR = 0.3
"""For two words of the query that stand side by side."""
_PAGE = 0.5
"""The share of a score that comes from the page's best match for each word, in any passage."""
_CITED = 0.02
"""For each doubling of the pages that cite a page."""
_AGAIN = 0.7
"""Each further passage of one page counts for so much less."""
_FUSION = 20


class Word(NamedTuple):
    terms: tuple[str, ...]
    """Its stem in each of the languages that are searched."""
    passages: int
    rarity: float


def rarity(passages: int, of: int) -> float:
    return log(1 + (max(0, of - passages) + 0.5) / (passages + 0.5))


def scores_by_words(words: Sequence[Word], entries: Sequence[Entry]) -> dict[str, float]:
    """By id."""
    matches = {entry.id: _matches(words, entry) for entry in entries}
    best: defaultdict[str, list[float]] = defaultdict(lambda: [0.0] * len(words))
    for entry in entries:
        best[entry.url] = list(map(max, best[entry.url], matches[entry.id]))
    return {
        entry.id: (1 + _CITED * log2(1 + entry.citations))
        * (
            (1 - _PAGE) * sum(matches[entry.id])
            + _PAGE * sum(best[entry.url])
            + _pairs(words, entry)
        )
        for entry in entries
    }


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


def _matches(words: Sequence[Word], entry: Entry) -> list[float]:
    text = entry.terms.split()
    counts = Counter(text)
    length = 1 - _LENGTH_MATTERS + _LENGTH_MATTERS * len(text) / _USUAL_TERMS
    fields = [
        (_TITLE, set(entry.title_terms.split())),
        (_HEADINGS, set(entry.heading_terms.split())),
        (_LINKS, set(entry.link_terms.split())),
    ]
    matches = []
    for word in words:
        weight = sum(counts[term] for term in word.terms) / length
        weight += sum(boost for boost, terms in fields if not terms.isdisjoint(word.terms))
        matches.append(word.rarity * weight * (_SATURATION + 1) / (weight + _SATURATION))
    return matches


def _pairs(words: Sequence[Word], entry: Entry) -> float:
    text = f" {entry.title_terms} | {entry.heading_terms} | {entry.terms} "
    return _PAIR * sum(
        2 * min(first.rarity, second.rarity)
        for first, second in pairwise(words)
        if any(f" {a} {b} " in text for a in first.terms for b in second.terms)
    )
