"""A dictionary from about a hundred languages into English, with a vector for each English word.

It is drawn from pretrained models when the ready-made model is built, so that a text in any of
those languages can be read by what was learnt in English, and with no network to run.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any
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
_TELLING_CHARS = 1_000


def shortest_part(text: str) -> int:
    """The fewest letters that mean something inside a longer word, in the script of `text`."""
    return next((letters for starts, letters in _SHORTEST_PARTS if starts(text)), 4)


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
        self._meanings = lru_cache(maxsize=50_000)(self._look_up)
        self.glosses = lru_cache(maxsize=64)(self._glosses)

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

    @cached_property
    def _vectors(self) -> NDArray[np.int8]:
        with np.load(self._path) as file:
            return np.asarray(file["vectors"])

    def translate(self, text: str) -> dict[str, float]:
        """How often `text` says each English word."""
        counts: dict[str, float] = {}
        for _, word, times in self.glosses(text):
            counts[word] = counts.get(word, 0) + times
        return counts

    def english_share(self, text: str) -> float:
        """Of its longer words, since so many short ones are English by chance."""
        found = [
            self._meanings(run[:_LONGEST_RUN])[0]
            for run in runs(text)
            if len(run) > _FALSE_FRIEND_LETTERS
        ]
        return sum(found) / len(found) if found else 1.0

    def _glosses(self, text: str) -> list[tuple[str, str, float]]:
        """Each word as written, with an English word that it stands for, and how many times."""
        is_in_english = self.english_share(text[:_TELLING_CHARS]) >= 0.5
        found = []
        for run, count in Counter(runs(text)).items():
            is_english, parts = self._meanings(run[:_LONGEST_RUN])
            # German has "war" and "hat", and an English text has names that mean something.
            is_short = len(run) <= _FALSE_FRIEND_LETTERS
            is_odd = is_in_english != is_english and run.isascii() and (is_short or is_in_english)
            times = count * _DOUBTFUL if is_odd else count
            found += [(part, word, times * share) for part, own in parts for word, share in own]
        return found

    def _look_up(self, run: str) -> tuple[bool, Sequence[tuple[str, Glosses]]]:
        """Whether it is an English word, and its parts with their meanings."""
        if run.isdecimal():
            return False, ()
        if run.isascii() and (word := spell.__wrapped__(run, "en")) in self.index:
            return True, ((run, ((word, 1),)),)
        if (glosses := self._foreign(run)) is not None:
            return False, ((run, glosses),)
        parts = self._split(run)
        if is_unspaced(run):
            return False, parts
        # What is left over may be an ending, or may change the meaning.
        covered = min(1, sum(len(part) for part, _ in parts) / len(run) + 0.2) ** 2
        return False, [(run, tuple((w, s * covered) for w, s in own)) for _, own in parts]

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
