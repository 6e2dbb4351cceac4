"""The models that ship with sitewalk, and the model-written words that they are built from."""

from configparser import ConfigParser
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from sitewalk.topics.answer import READY_MADE
from sitewalk.topics.model import Model
from sitewalk.topics.model_file import load_model
from sitewalk.topics.named import model_from_words

MODEL_FILE = Path(__file__).with_name("topics.model")
_WHOLE_SECTION = "*"


@cache
def ready_made_model() -> Model:
    return with_subtopics(replace(load_model(MODEL_FILE), source=READY_MADE))


def with_subtopics(model: Model) -> Model:
    """For the ready-made model, and those that are made from it."""
    is_its_kin = model.is_translating and model.classes == ready_made_topics()
    return replace(model, finer=partial(_finer_model, "subtopics")) if is_its_kin else model


def ready_made_topics() -> list[str]:
    return list(read_taxonomy("subtopics"))


@cache
def iab_model() -> Model:
    tiers = {name: lines[_WHOLE_SECTION] for name, lines in read_taxonomy("iab").items()}
    model = model_from_words(tiers, {name: _finer_classes("iab", name) for name in tiers})
    return replace(model, source="iab", finer=partial(_finer_model, "iab"))


@cache
def read_taxonomy(name: str) -> dict[str, dict[str, str]]:
    """For each class, its finer classes and the words for each."""
    parser = ConfigParser(interpolation=None)
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    parser.read(MODEL_FILE.with_name(f"{name}.ini"), encoding="utf-8")
    return {section: dict(parser[section]) for section in parser.sections()}


@cache
def _finer_model(taxonomy: str, label: str) -> Model | None:
    classes = _finer_classes(taxonomy, label)
    # The class itself stands for "none of the finer ones".
    return model_from_words({**classes, label: ""}) if classes else None


def _finer_classes(taxonomy: str, label: str) -> dict[str, str]:
    lines = read_taxonomy(taxonomy)[label]
    return {name: words for name, words in lines.items() if name != _WHOLE_SECTION}
