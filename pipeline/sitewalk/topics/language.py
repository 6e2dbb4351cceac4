"""Tells which language a text is in, by its script and its commonest words."""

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
_LEAST_RECOGNISED = 0.2


class Language(Struct, frozen=True):
    code: str
    script: str
    common: frozenset[str]


def main_script(text: str) -> str:
    letters = "".join(run for run in runs(text) if not run.isdecimal())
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
    script = main_script(text)
    candidates = [language for language in languages if language.script == script]
    if len(candidates) <= 1:
        return candidates[0].code if candidates else None
    counts = Counter(run for run in runs(text) if not run.isdecimal())
    # The root keeps one repeated word, such as "de" in a list of names, from deciding.
    votes = {c.code: sum(counts[word] ** 0.5 for word in sorted(c.common)) for c in candidates}
    leader = max(candidates, key=lambda language: votes[language.code])
    found = [counts[word] for word in leader.common if word in counts and len(word) > 1]
    tied = [code for code, vote in votes.items() if vote > votes[leader.code] - 1]
    if len(found) >= 2 and sum(found) >= _LEAST_COMMON_SHARE * counts.total():
        return max(tied, key=lambda code: (recognised(code), votes[code])) if tied[1:] else tied[0]
    shares = {code: recognised(code) for code in votes}
    best = max(shares, key=shares.__getitem__)
    is_plain = shares[best] >= _LEAST_RECOGNISED or (shares[best] and best in tied and found)
    return best if is_plain else None
