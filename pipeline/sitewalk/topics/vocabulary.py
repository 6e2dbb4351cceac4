"""Finds a vocabulary's entries in text, in any of their inflected forms.

An entry is a word, a stem (`photograph*`) or a pair of them (`real estate`). The first word of a
pair is cut to five letters, since it inflects too.
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import zip_longest

from sitewalk.topics.words import HAN, KANA, runs

HANGUL = "\uac00-\ud7a3"
_FOUND_INSIDE_RUNS = re.compile(f"[{HAN}{KANA}{HANGUL}]").match
_ARABIC_ARTICLE = re.compile("^(?:[وبف]?ال|لل)(?=..)")
_SAME_LETTERS = str.maketrans("ёأإآıى", "еاااiي")
_FIRST_OF_PAIR = 5
_SHORTEST_STEM = 3
_LONGEST_INSIDE = 8


def fold(word: str) -> str:
    """One spelling for letters that writers mix up, and no Arabic article."""
    return word if word.isascii() else _ARABIC_ARTICLE.sub("", word).translate(_SAME_LETTERS)


def singular(word: str) -> str:
    """Roughly, for English. Leaves `news` and `physics`, which mean something else without it."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is", "ics", "news")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]


@lru_cache(maxsize=20_000)
def spell(word: str, language: str) -> str:
    if language != "en":
        return fold(word)
    # "movie" and "movies" must meet, as "story" and "stories" do.
    return word[:-2] + "y" if word.endswith("ie") and len(word) > 3 else singular(word)


def pair(first: str, second: str) -> str:
    return f"{first[:_FIRST_OF_PAIR]} {second}"


def find_entries(text: str, entries: Container[str], language: str) -> Iterator[tuple[str, str]]:
    """Each entry that occurs in `text`, with the words as they stand there."""
    written = runs(text)
    spelt = [spell(word, language) for word in written]
    is_taken = False
    for index, (word, following) in enumerate(zip_longest(spelt, spelt[1:], fillvalue="")):
        if is_taken:
            is_taken = False
        elif _FOUND_INSIDE_RUNS(word):
            yield from ((entry, entry) for entry in _inside(word, entries))
        elif entry := _longest(pair(word, ""), following, entries):
            is_taken = True
            yield entry, " ".join(written[index : index + 2])
        elif entry := _longest("", word, entries):
            yield entry, written[index]


def _longest(start: str, word: str, entries: Container[str]) -> str | None:
    if start + word in entries:
        return start + word
    for end in range(min(len(word), 20), _SHORTEST_STEM - 1, -1):
        if (stem := f"{start}{word[:end]}*") in entries:
            return stem
    return None


def _inside(run: str, entries: Container[str]) -> Iterator[str]:
    start = 0
    while start < len(run):
        pieces = (run[start : start + size] for size in range(_LONGEST_INSIDE, 1, -1))
        entry = next((piece for piece in pieces if piece in entries), None)
        start += len(entry) if entry else 1
        if entry:
            yield entry
