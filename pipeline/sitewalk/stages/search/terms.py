"""Text to the terms that are indexed, in any script. Both back ends index these same terms."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

from sitewalk.topics.words import HAN, is_unspaced, runs

_LONGEST = 40
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WITH_HUMPS = re.compile(r"\b[A-Za-z]*?(?:[a-z][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z]*")
_SIGNED = re.compile(r"\b([A-Za-z])(\+\+|#)(?!\w)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans("đłøıħ", "dloih")
_HAN = re.compile(f"[{HAN}]")
_HANGUL = re.compile("[\uac00-\ud7a3]")
# Many pages say `lang="en"`, or nothing, whatever they are written in.
_USUAL_LANGUAGE = {"CYRILLIC": "ru", "GREEK": "el", "ARABIC": "ar", "DEVANAGARI": "hi"}


def terms_of(text: str, language: str) -> list[str]:
    """In order, and then the parts of names such as `TemporaryFile`.

    >>> terms_of("Cafés in 東京都", "en")
    ['cafe', 'in', '東京', '京都', '東', '京', '都']
    """
    return [term for word in words_of(text) for term in _terms(word, language)]


def words_of(text: str) -> list[str]:
    text = _SIGNED.sub(lambda found: found[1] + ("sharp" if found[2] == "#" else "plusplus"), text)
    names = (name for name in _WITH_HUMPS.findall(text) if len(name) <= _LONGEST)
    return runs(text) + runs(_HUMP.sub(" ", " ".join(names)))


@cache
def stemming_language(declared: str | None) -> str:
    code = (declared or "").partition("-")[0]
    code = "no" if code in ("nb", "nn") else code
    try:
        Stemmer.Stemmer(code)
    except (KeyError, UnicodeError):
        return "en"
    return code


@lru_cache(maxsize=200_000)
def _terms(word: str, language: str) -> tuple[str, ...]:
    if is_unspaced(word) or _HANGUL.match(word):  # Korean joins its particles to its words.
        pairs = [word[at : at + 2] for at in range(len(word) - 1)]
        return (*pairs, *_HAN.findall(word)) if pairs else (word,)
    word = word.casefold()[:_LONGEST]
    if not word.isascii():
        script = unicodedata.name(word[0], "").partition(" ")[0]
        language = _USUAL_LANGUAGE.get(script, language) if language == "en" else language
        if script in ("LATIN", "GREEK"):
            word = _ACCENTS.sub("", unicodedata.normalize("NFD", word)).translate(_UNACCENTED)
    stem = _stemmer(language).stemWord(word)
    return (stem if stem.isalnum() else word,)


_stemmer = cache(Stemmer.Stemmer)
