"""The words that only make a question of a query. Few pages have them, so they seem rare."""

from functools import cache

from sitewalk.stages.search.terms import terms_of

_ASKING = {
    "en": "how what why when where which who do does did can could should would i my me we you",
    "de": "wie was warum wann wo welche wer ich mein kann man",
    "es": "cómo qué cuándo dónde cuál quién puedo yo mi",
    "fr": "comment pourquoi quand quel quelle quoi je puis mon",
    "it": "come cosa perché quando dove quale chi posso mio",
    "nl": "hoe wat waarom wanneer waar welke wie ik mijn kan",
    "pt": "como porque quando onde qual quem posso eu meu",
    "ru": "как что почему когда где какой кто я мне можно",
}
_UNSPACED = "怎么 怎样 如何 什么 为什么 哪里 吗 どう なぜ どこ ですか ますか 어떻게 무엇"


@cache
def asking_terms(language: str) -> frozenset[str]:
    """They count for less, and are still found: "The Who" is a band."""
    return frozenset(terms_of(f"{_ASKING.get(language, '')} {_UNSPACED}", language))
