"""Reads the vocabulary files.

A section is a language, known by its `script`, its `common` words and any `letters` of its own.

A topic's line lists telling words, then `|`, then weaker ones. `a_b` is a pair of words. A word of
at least `stems` letters also stands for every longer word that starts with it; a final `*` asks for
that in a shorter word, and a final `.` forbids it.
"""

from collections import defaultdict
from configparser import ConfigParser
from dataclasses import dataclass
from pathlib import Path

from sitewalk.topics.vocabulary import pair, spell
from sitewalk.topics.words import runs

FOLDER = Path(__file__).parent / "vocabularies"
WEAK = 0.5


@dataclass(frozen=True)
class Vocabulary:
    language: str
    script: str
    letters: str
    common: list[str]
    entries: dict[str, dict[str, float]]
    """For each entry, its weight in each of its topics."""
    telling: dict[str, list[str]]
    """Each topic's telling words, as written."""


def read_vocabularies(folder: Path = FOLDER) -> list[Vocabulary]:
    parser = ConfigParser(interpolation=None)
    parser.read(sorted(folder.glob("*.ini")), encoding="utf-8")
    return [_read(language, dict(parser[language])) for language in parser.sections()]


def _read(language: str, lines: dict[str, str]) -> Vocabulary:
    script, common = lines.pop("script"), runs(lines.pop("common", ""))
    letters = lines.pop("letters", "")
    stems = int(lines.pop("stems", 99))
    entries: dict[str, dict[str, float]] = defaultdict(dict)
    by_topic = {}
    for topic, line in lines.items():
        telling, _, weaker = line.partition("|")
        by_topic[topic.capitalize()] = telling.split()
        for written, weight in ((weaker, WEAK), (telling, 1.0)):
            for item in written.split():
                entries[_entry(item, language, stems)][topic.capitalize()] = weight
    return Vocabulary(language, script, letters, common, dict(entries), by_topic)


def _entry(item: str, language: str, stems: int) -> str:
    *first, last = [spell(word, language) for word in runs(item)]
    is_stem = item.endswith("*") or (len(last) >= stems and not item.endswith("."))
    return (pair(first[0], last) if first else last) + "*" * is_stem
