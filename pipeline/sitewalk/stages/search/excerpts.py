"""The part of a passage that shows why it was found."""

import re

from sitewalk.content.plain import plain_line
from sitewalk.content.text.targets import without_targets
from sitewalk.stages.search.terms import terms_of

_HEADING = re.compile(r"\A#+ .*\n+")
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=[。！？।])")


def excerpt(markdown: str, query: str, size: int) -> str:
    """One line, from the sentence that has most of the query's words."""
    text = plain_line(without_targets(_HEADING.sub("", markdown)))
    wanted, sentences = set(terms_of(query, "en")), _SENTENCE_END.split(text)
    shared = [sum(map(len, wanted.intersection(terms_of(each, "en")))) for each in sentences]
    text = "".join(sentences[shared.index(max(shared)) if len(text) > size else 0 :])
    if len(text) <= size:
        return text
    return text[: text.rfind(" ", size // 2, size) % size or size] + "…"
