"""A dictionary from about a hundred languages into English, with a vector for each English word.

It is drawn from pretrained models when the ready-made model is built, so that a text in any of
those languages can be read by what was learnt in English, and with no network to run.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sitewalk.topics.vocabulary import HANGUL, spell
from sitewalk.topics.words import HAN, KANA, is_unspaced, runs

DICTIONARY_FILE = Path(__file__).parent / "readymade" / "dictionary.npz"
SENSES = 3

Glosses = tuple[tuple[str, float], ...]
"""English words, each with its share of the meaning. The shares add up to 1 at most."""

_LONGEST_RUN = 200
_LONGEST_PART = 14
_SHORTEST_PARTS = (
    (re.compile(f"[{HAN}]").match, 1),
    (re.compile(f"[{HANGUL}{KANA}]").match, 2),
    (re.compile("[\u0590-\u109f]").match, 3),  # From Hebrew to Burmese, vowels are few or signs.
)
_FALSE_FRIEND_LETTERS = 4
_DOUBTFUL = 0.3
_TELLING_CHARS = 600
_LEAST_SHARE = 0.1


def shortest_part(text: str) -> int:
    """The fewest letters that mean something inside a longer word, in the script of `text`."""
    return next((letters for starts, letters in _SHORTEST_PARTS if starts(text)), 4)


class _Meaning(NamedTuple):
    glosses: Glosses
    written: tuple[str, ...]
    """What each gloss stands for: the word, or a part of a clause."""
    is_english: bool = False
    in_english: float = 1
    elsewhere: float = 1
    """What it counts for in an English text, and in any other."""


class Dictionary:
    """Foreign words are kept as sorted checksums, so that opening it builds no table."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with np.load(path) as file:
            self.words: list[str] = file["words"].tobytes().decode().split()
            self.rarity: NDArray[np.float32] = file["rarity"].astype(np.float32)
            """Near 0 for a word that most sites have, and 1 for one that hardly any has."""
            self._keys = file["keys"].astype(np.uint32).data
            self._senses, self._shares = file["senses"], file["shares"]
        self.index = {word: row for row, word in enumerate(self.words)}
        self._meaning_of = lru_cache(maxsize=50_000)(self._look_up)

    def meaning(self, text: str) -> NDArray[np.float32]:
        """A unit vector, or zeros if no word of `text` is known."""
        counts = self.translate(text)
        rows = [self.index[word] for word in counts]
        weights = np.array(list(counts.values()), np.float32) * self.rarity[rows]
        return _unit(weights @ _unit(self._vectors[rows]))

    def cosines(self, vectors: NDArray[np.floating[Any]]) -> NDArray[np.float32]:
        """A row for each of `words`, and a column for each column of `vectors`."""
        columns = _unit(vectors.T).T
        # A part at a time, since all the vectors as floats would be four times their size.
        return np.vstack([_unit(part) @ columns for part in np.array_split(self._vectors, 16)])

    def unit_vectors(self) -> NDArray[np.float32]:
        """A row for each of `words`."""
        return _unit(self._vectors)

    @cached_property
    def _vectors(self) -> NDArray[np.int8]:
        with np.load(self._path) as file:
            return np.asarray(file["vectors"])

    def translate(self, text: str) -> dict[str, float]:
        """How often `text` says each English word."""
        is_in_english = self.english_share(text) >= 0.5
        counts: dict[str, float] = {}
        for run, count in Counter(runs(text)).items():
            meaning = self._meaning_of(run)
            times = count * (meaning.in_english if is_in_english else meaning.elsewhere)
            for word, share in meaning.glosses:
                counts[word] = counts.get(word, 0) + times * share
        return counts

    def sources(self, words: Container[str], text: str) -> dict[str, str]:
        """For each of the English `words`, what in `text` says it best."""
        found = []
        for run, count in Counter(runs(text)).items():
            meaning = self._meaning_of(run)
            for word, share in meaning.glosses:
                if word in words:
                    written = meaning.written[meaning.glosses.index((word, share))]
                    found.append((count * share, written, word))
        return {word: written for _, written, word in sorted(found)}

    def english_share(self, text: str) -> float:
        """Of its first longer words, since so many short ones are English by chance."""
        longer = [run for run in runs(text[:_TELLING_CHARS]) if len(run) > _FALSE_FRIEND_LETTERS]
        return (
            sum(self._meaning_of(run).is_english for run in longer) / len(longer) if longer else 1
        )

    def _look_up(self, run: str) -> _Meaning:
        # German has "war" and "hat", and an English text has names that mean something.
        if run.isascii() and (word := spell.__wrapped__(run, "en")) in self.index:
            elsewhere = _DOUBTFUL if len(run) <= _FALSE_FRIEND_LETTERS else 1
            return _Meaning(((word, 1),), (run,), is_english=True, elsewhere=elsewhere)
        glosses = () if run.isdecimal() else self._foreign(run)
        parts = [(run, glosses)] if glosses is not None else self._split(run[:_LONGEST_RUN])
        trust = 1.0
        if not is_unspaced(run):  # What is left over may be an ending, or may change the meaning.
            trust = min(1, sum(len(part) for part, _ in parts) / len(run) + 0.2) ** 2
            parts = [(run, own) for _, own in parts]
        kept = [
            (p, (w, s * trust)) for p, own in parts for w, s in own if s * trust >= _LEAST_SHARE
        ]
        return _Meaning(
            tuple(gloss for _, gloss in kept),
            tuple(part for part, _ in kept),
            in_english=_DOUBTFUL if run.isascii() else 1,
        )

    def _split(self, run: str) -> Sequence[tuple[str, Glosses]]:
        """The stem of an inflected word, the parts of a compound, or the words of a clause."""
        best: list[tuple[float, tuple[tuple[str, Glosses], ...]]] = [(0, ())] * (len(run) + 1)
        for start in range(len(run)):
            worth, parts = best[start]
            best[start + 1] = max(best[start + 1], best[start])
            last = min(len(run), start + _LONGEST_PART)
            for end in range(start + shortest_part(run[start]), last + 1):
                part = run[start:end]
                glosses = ((part, 1.0),) if part in self.index else self._foreign(part)
                if glosses is not None:
                    meaning = 0.3 + sum(share for _, share in glosses)
                    gain = len(part) ** 2 * meaning * (1 if start else 1.5)
                    best[end] = max(best[end], (worth + gain, (*parts, (part, glosses))))
        return best[-1][1]

    def _foreign(self, word: str) -> Glosses | None:
        key = crc32(word.encode())
        row = bisect_left(self._keys, key)
        if row == len(self._keys) or self._keys[row] != key:
            return None
        senses = zip(self._senses[row].tolist(), self._shares[row].tolist(), strict=True)
        return tuple((self.words[sense], share / 255) for sense, share in senses if share)


def _unit(rows: NDArray[Any]) -> NDArray[np.float32]:
    rows = rows.astype(np.float32)
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-9))


@cache
def dictionary() -> Dictionary:
    return Dictionary(DICTIONARY_FILE)


def save_dictionary(
    path: Path,
    words: Sequence[str],
    rarity: NDArray[np.float64],
    vectors: NDArray[np.float32],
    foreign: Mapping[str, Glosses],
) -> None:
    index = {word: row for row, word in enumerate(words)}
    entries = sorted({crc32(word.encode()): own for word, own in foreign.items()}.items())
    senses, shares = np.zeros((2, len(entries), SENSES))
    for row, (_, glosses) in enumerate(entries):
        for column, (word, share) in enumerate(glosses):
            senses[row, column], shares[row, column] = index[word], round(255 * share)
    np.savez(
        path,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        rarity=rarity.astype("<f2"),
        vectors=np.round(127 * vectors / abs(vectors).max(axis=1, keepdims=True)).astype(np.int8),
        keys=np.array([key for key, _ in entries], "<u4"),
        senses=senses.astype("<u2"),
        shares=shares.astype(np.uint8),
    )
