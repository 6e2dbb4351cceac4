"""A site's topics as a store keeps them: the user's label, and each model's latest answer."""

from msgspec import json

from sitewalk.topics.answer import USER, Topic

Packed = bytes | str | None

# Formats 1 and 2 kept one answer.
_decode = json.Decoder(Topic | list[Topic]).decode


def read_topics(home: str, label: str | None, packed: Packed) -> list[Topic]:
    """The label, then the sure answers, then the others. Of two alike, the later comes first."""
    answers = sorted(_answers(packed), key=lambda answer: answer.status != "ok")
    if label is None:
        return answers
    own = Topic(url=home, site=home, status="ok", label=label, confidence=1.0, source=USER)
    return [own, *answers]


def with_answer(packed: Packed, answer: Topic) -> bytes:
    """It takes the place of the same model's earlier one."""
    return json.encode([answer, *(old for old in _answers(packed) if old.source != answer.source)])


def _answers(packed: Packed) -> list[Topic]:
    answers = _decode(packed) if packed else []
    return answers if isinstance(answers, list) else [answers]
