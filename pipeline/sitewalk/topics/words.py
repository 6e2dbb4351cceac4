"""Text to words, in any script. Saved models depend on every detail of this file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from urllib.parse import unquote

HAN = "\u3400-\u9fff\U00020000-\U0003134f々"
KANA = "\u3041-\u3096\u30a1-\u30faー"
THAI_AND_NEIGHBOURS = "\u0e01-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3"
# Indic vowel signs are parts of words, but \w leaves them out.
_SIGNS = "\u0900-\u0963\u0971-\u0dff"
_UNSPACED = HAN + KANA + THAI_AND_NEIGHBOURS
_RUN = re.compile(rf"[{_UNSPACED}]+|(?:[^\W\d_{_UNSPACED}]+|[{_SIGNS}]+)+|\d+")
_ASCII_RUN = re.compile("[a-z]+|[0-9]+")  # The same for such text, and quicker.
_STARTS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_STARTS_THAI = re.compile(f"[{THAI_AND_NEIGHBOURS}]").match
_HAN = re.compile(f"[{HAN}]")
# Soft hyphens, joiners, stress marks and the optional vowels of Arabic and Hebrew.
_SILENT = re.compile("[\u00ad\u200c\u200d\u0300-\u036f\u0591-\u05bd\u0640\u064b-\u0652]")
_LONGEST_WORD = 30


def runs(text: str) -> list[str]:
    """The runs of letters or digits, in lower case. In Chinese, one run is a whole clause."""
    if text.isascii():
        return _ASCII_RUN.findall(text.lower())
    text = _SILENT.sub("", unicodedata.normalize("NFKC", text).lower())
    return _RUN.findall(text.lower())


def is_unspaced(run: str) -> bool:
    return _STARTS_UNSPACED(run) is not None


def words(text: str) -> list[str]:
    """Words, with overlapping pieces standing in for them where a script has no spaces.

    >>> words("Café 24 東京都")
    ['café', '00', '東京', '京都', '東', '京', '都']
    """
    found = []
    for run in runs(text):
        if run.isdecimal():
            found.append("0" * min(len(run), 6))
        elif run < "\u0e00" or not is_unspaced(run):
            if 1 < len(run) <= _LONGEST_WORD:
                found.append(run)
        else:
            size = 3 if _STARTS_THAI(run) else 2
            found += [run[i : i + size] for i in range(len(run) - size + 1)]
            found += _HAN.findall(run)
    return found


def url_text(url: str) -> str:
    """The parts of a URL that somebody chose: no scheme, `www` or query."""
    host, _, path = url.partition("://")[2].partition("?")[0].partition("/")
    if "xn--" in host:
        try:
            host = host.encode().decode("idna")
        except UnicodeError:
            host = ""
    return f"{host.removeprefix('www.')} {unquote(path)}"


def grams(word: str) -> list[str]:
    """The pieces of 3 to 5 characters, which forms and compounds of one word share."""
    padded = f" {word} "
    return [padded[i : i + size] for size in (3, 4, 5) for i in range(len(padded) - size + 1)]


def count_grams(text_words: Iterable[str]) -> Counter[str]:
    return Counter(gram for word in text_words for gram in grams(word))
