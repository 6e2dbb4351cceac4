"""The five ways to represent a page as counts of terms."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sitewalk.options import Features
from sitewalk.web.page import Page

# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words.
_UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3々\u3041-\u30fa\u30fc\u3400-\u9fff"
_UNSPACED += "\U00020000-\U0003134f"
# Accents and the vowel signs of Arabic and the Indic scripts, which \w leaves out.
_MARKS = "\u0300-\u036f\u064b-\u0652\u0900-\u0963\u0971-\u0dff"
_WORD = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]+|[{_MARKS}]+)+)")


def words(text: str) -> list[str]:
    """Words and numbers in lower case. Text without spaces gives overlapping pairs of letters.

    >>> words("Guide 2.0: 東京大学")
    ['guide', '2', '0', '東京', '京大', '大学']
    """
    found = []
    for run, word in _WORD.findall(unicodedata.normalize("NFKC", text).casefold()):
        if len(run) > 1:
            found += [run[start : start + 2] for start in range(len(run) - 1)]
        else:
            found.append(word or run)
    return found


class Representation(NamedTuple):
    name: str
    terms: Callable[[Page], Iterable[str]]

    def vector(self, page: Page) -> Counter[str]:
        return Counter(self.terms(page))


REPRESENTATIONS: dict[Features, Representation] = {
    "title": Representation("title words", lambda page: words(page.title)),
    "body": Representation("body words", lambda page: words(page.text)),
    "scripts": Representation("script links", lambda page: page.scripts),
    "resources": Representation("resource links", lambda page: page.resources),
    "images": Representation("image links", lambda page: page.images),
}
