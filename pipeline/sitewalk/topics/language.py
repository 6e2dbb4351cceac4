"""Tells which language a text is in, by its script, its letters and its commonest words.

Only model files with a block for each language use this. They must keep their answers, so a
library cannot take its place.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from sitewalk.topics.vocabulary import HANGUL
from sitewalk.topics.words import HAN, KANA, runs

_SCRIPTS = {
    "latin": re.compile("[a-z\u00c0-\u024f\u1e00-\u1eff]"),
    "cyrillic": re.compile("[\u0400-\u052f]"),
    "arabic": re.compile("[\u0600-\u06ff]"),
    "devanagari": re.compile("[\u0900-\u097f]"),
    "han": re.compile(f"[{HAN}]"),
    "kana": re.compile(f"[{KANA}]"),
    "hangul": re.compile(f"[{HANGUL}]"),
}
# Pages in every script borrow Latin words, so a smaller share of another script outweighs them.
_LATIN_WEIGHT = 0.25
_LEAST_COMMON_SHARE = 0.08
_LEAST_LETTER_SHARE = 0.012
_LEAST_RECOGNISED = 0.15


class Language(Struct, frozen=True):
    code: str
    script: str
    letters: str
    """Letters that its neighbours lack."""
    common: frozenset[str]


def _main_script(letters: str) -> str:
    if letters.isascii():
        return "latin"
    counts: dict[str, float] = {name: len(s.findall(letters)) for name, s in _SCRIPTS.items()}
    counts["other"] = len(letters) - sum(counts.values())
    counts["latin"] *= _LATIN_WEIGHT
    if counts["kana"] > counts["han"] / 10:
        counts["kana"] += counts["han"]
    return max(counts, key=counts.__getitem__)


def detect_language(
    text: str, languages: Sequence[Language], recognised: Callable[[str], float]
) -> str | None:
    """`recognised` gives the share of the text that a language's vocabulary accounts for.

    It decides for text with few common words, such as a menu or a bare title.
    """
    words = [run for run in runs(text) if not run.isdecimal()]
    letters = "".join(words)
    script = _main_script(letters)
    candidates = [language for language in languages if language.script == script]
    if len(candidates) <= 1:
        return candidates[0].code if candidates else None

    own = {c: sum(map(letters.count, c.letters)) for c in candidates}
    if max(own.values()) >= max(2, _LEAST_LETTER_SHARE * len(letters)):
        marked = [c for c in candidates if own[c] >= 0.95 * max(own.values())]
    else:
        marked = []
    counts = Counter(words)
    # The root keeps one repeated word, such as "de" in a list of names, from deciding.
    votes = {
        c: sum(counts[word] ** 0.5 for word in sorted(counts.keys() & c.common)) for c in candidates
    }
    leader = max(votes, key=lambda c: votes[c] * (2 if c in marked else 1))
    found = [counts[word] for word in leader.common if word in counts]
    if len(found) >= 2 and sum(found) >= _LEAST_COMMON_SHARE * len(words):
        tied = [c for c in candidates if votes[c] >= votes[leader] - 1]
        tied = [c for c in tied if c in marked] or tied
        if len(tied) > 1:
            leader = max(tied, key=lambda c: (own[c], recognised(c.code), votes[c]))
        return leader.code
    if marked:
        return max(marked, key=lambda c: (votes[c], recognised(c.code))).code
    # English first: it is the likeliest, and its long word list leaves little doubt.
    if script == "latin" and recognised("en") >= 2 * _LEAST_RECOGNISED:
        return "en"
    shares = {c: recognised(c.code) for c in candidates}
    best = max(shares, key=lambda c: (shares[c], c.code == "en"))
    is_backed = shares[best] > 0 and 0 < votes[best] >= votes[leader]
    return best.code if shares[best] >= _LEAST_RECOGNISED or is_backed else None
