"""A trained model: linear weights, applied with NumPy alone, so that loading one is quick."""

import heapq
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitewalk.topics.answer import DEFAULT_THRESHOLD, Guess, Method, Topic
from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.embeddings import Embedding
from sitewalk.topics.language import Language, detect_language
from sitewalk.topics.readers import AnyReader, Translation, total
from sitewalk.topics.site import PageText, SiteText
from sitewalk.topics.words import runs

Floats = NDArray[np.floating[Any]]

UNLISTED = "*"
"""The language of a block that reads those with no vocabulary."""

_RUNNERS_UP = 2
_WORDS = 8
_PAGES = 3
_LANGUAGE_CHARS = 3_000
# A general word list meets a third of any Latin text by accident; a vocabulary hardly any.
_CHANCE_SHARE = 0.35
_SURE_SUBTOPIC = 0.65


class Bend(NamedTuple):
    """Above the knee, scores rise by this slope."""

    knee: float = 0.0
    slope: float = 1.0

    def apply(self, scores: Floats) -> Floats:
        return np.asarray(scores + (self.slope - 1) * np.maximum(scores - self.knee, 0))


@dataclass(frozen=True, eq=False)
class Block:
    """One reader's terms. A site's vector is log(1 + count) * scale, brought to unit length."""

    reader: AnyReader
    terms: list[str]
    scales: Floats
    weights: Floats
    """A row for each term and a column for each class."""
    language: str | None = None
    """If set, the block reads sites in this language only."""
    slack: float = 0.0
    """Counts as part of a vector's length, so that a few words say less than many."""

    @cached_property
    def index(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms)}

    def vector(self, counts: Mapping[str, float]) -> tuple[list[int], Floats]:
        index = self.index
        known = {index[term]: count for term, count in counts.items() if term in index}
        rows = list(known)
        values = np.log1p(np.array(list(known.values()), float)) * self.scales[rows]
        return rows, values / (np.hypot(np.linalg.norm(values), self.slack) or 1)


@dataclass(frozen=True, eq=False)
class _Reading:
    """What one block made of one site."""

    block: Block
    by_page: list[tuple[PageText, Mapping[str, float]]]
    counts: Mapping[str, float]
    rows: list[int]
    values: Floats

    @classmethod
    def of(cls, block: Block, site: SiteText) -> "_Reading":
        by_page = [(p, block.reader.count(p, block.index)) for p in block.reader.pages(site)]
        counts = total([counts for _, counts in by_page])
        return cls(block, by_page, counts, *block.vector(counts))


@dataclass(frozen=True, eq=False, kw_only=True)
class Model:
    """The weights are scaled so that a softmax of the bent scores is calibrated."""

    method: Method
    classes: list[str]
    bias: Floats
    bend: Bend = field(default_factory=Bend)
    blocks: list[Block] = field(default_factory=list)
    embedding: Embedding | None = None
    languages: list[Language] = field(default_factory=list)
    credit: str = ""
    source: str = ""
    """What its answers are kept under."""
    finer: "Callable[[str], Model | None] | None" = None
    """The model that divides a class further."""

    @cached_property
    def is_translating(self) -> bool:
        """Such a model reads any language, and needs only a few of a site's pages."""
        return any(isinstance(block.reader, Translation) for block in self.blocks)

    def probabilities(self, site: SiteText) -> Floats:
        return self._weigh(site)[0]

    def name(self, url: str, site: SiteText, threshold: float = DEFAULT_THRESHOLD) -> Topic:
        chances, readings, doubt = self._weigh(site)
        order = np.argsort(-chances, kind="stable")[: 1 + _RUNNERS_UP].tolist()
        best, *others = [
            Guess(label=self.classes[i], confidence=round(float(chances[i]), 4)) for i in order
        ]
        if not doubt and best.confidence < threshold:
            doubt = f"its confidence is below {threshold:g}"
        words, pages = _evidence(readings, order[0])
        return Topic(
            url=url,
            status="unsure" if doubt else "ok",
            label=best.label,
            confidence=best.confidence,
            subtopic=None if doubt else self._subtopic(site, best),
            reason=doubt,
            runners_up=tuple(others),
            words=words,
            pages=pages or tuple(page.url for page in site.pages[:1] if self.embedding),
            source=self.source,
        )

    def _subtopic(self, site: SiteText, topic: Guess) -> str | None:
        """A finer class, if it and its topic are likely to be right together."""
        finer = self.finer and self.finer(topic.label)
        if not finer:
            return None
        chances = finer.probabilities(site)
        best = finer.classes[chances.argmax()]
        is_likely = topic.confidence * chances.max() >= _SURE_SUBTOPIC
        return best if is_likely and best != topic.label else None

    def language_of(self, site: SiteText) -> str | None:
        """The site's language, if the model has words for it."""
        page = PageText(
            text=site.opening(_LANGUAGE_CHARS // 3 if self.is_translating else _LANGUAGE_CHARS)
        )
        length = sum(len(run) > 1 and not run.isdecimal() for run in runs(page.text))

        def recognised(language: str) -> float:
            if self.is_translating:  # It can do without a vocabulary, so need not try each one.
                is_english = language == "en"
                return dictionary().english_share(page.text) - _CHANCE_SHARE if is_english else 0
            shares = [0.0]
            for block in self.blocks:
                if block.language == language and block.reader.is_of_words:
                    counts = block.reader.count(page, block.index)
                    known = sum(n for t, n in counts.items() if t in block.index and t[0] != "0")
                    is_general = block.reader.is_general
                    shares.append(known / max(length, 1) - _CHANCE_SHARE * is_general)
            return max(shares)

        language = detect_language(page.text, self.languages, recognised)
        return language if any(block.language == language for block in self.blocks) else None

    def _weigh(self, site: SiteText) -> tuple[Floats, list[_Reading], str]:
        """Each class's chance, what each block read, and any cause for doubt."""
        if not site.pages:
            site = SiteText.of_text("")
        doubt, trust = "", 1.0
        language = self.language_of(site) if self.languages else None
        if self.languages and language is None and self.is_translating:
            language = UNLISTED
        elif self.languages and language is None:
            # Borrowed English words still give a hint.
            language, doubt, trust = "en", "the model does not know its language", 0.4
        readings = [_Reading.of(b, site) for b in self.blocks if b.language in (None, language)]
        scores = self.bias + sum(r.values @ r.block.weights[r.rows] for r in readings)
        if self.embedding:
            scores = scores + self.embedding.scores(site)
        elif not any(r.rows for r in readings if r.block.reader.is_of_words):
            doubt = doubt or "the model knows none of its words"
        return softmax(trust * self.bend.apply(scores)), readings, doubt


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True), dtype=float)
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def _evidence(readings: list[_Reading], winner: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words and the pages that add most to the winner's lead over the mean class."""
    words: dict[str, float] = {}
    pages: dict[str, float] = {}
    for reading, gain_of in _gains_by_reader(readings, winner):
        reader = reading.block.reader
        unspelt = _strongest(gain_of, _WORDS + 4) if reader.is_of_words else ()
        for page, counts in reading.by_page:
            shares = (g * n / reading.counts[t] for t, n in counts.items() if (g := gain_of.get(t)))
            pages[page.url] = pages.get(page.url, 0) + sum(shares)
            if here := [term for term in unspelt if term in counts and not term.isdecimal()]:
                for term, word in reader.as_written(set(here), page).items():
                    words[word] = words.get(word, 0) + gain_of[term]
                unspelt = tuple(term for term in unspelt if term not in here)
    return _strongest(words, _WORDS), _strongest(pages, _PAGES)


def _gains_by_reader(
    readings: list[_Reading], winner: int
) -> Iterable[tuple[_Reading, dict[str, float]]]:
    """What each term adds, summed over the blocks that share a reader."""
    summed: dict[type, tuple[_Reading, dict[str, float]]] = {}
    for reading in readings:
        block = reading.block
        weights = block.weights[reading.rows].astype(float)
        gains = reading.values * (weights[:, winner] - weights.mean(axis=1))
        _, gain_of = summed.setdefault(type(block.reader), (reading, {}))
        for row, gain in zip(reading.rows, gains.tolist(), strict=True):
            gain_of[block.terms[row]] = gain_of.get(block.terms[row], 0) + gain
    return summed.values()


def _strongest(gains: Mapping[str, float], count: int) -> tuple[str, ...]:
    best = heapq.nsmallest(count, ((-gain, key) for key, gain in gains.items() if gain > 0))
    return tuple(key for _, key in best)
