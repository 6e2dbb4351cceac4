"""The model that ships with sitewalk, its model-written vocabularies, and what rebuilds it."""

from functools import cache
from pathlib import Path

from sitewalk.topics.model import Model
from sitewalk.topics.model_file import load_model

MODEL_FILE = Path(__file__).with_name("topics.model")


@cache
def ready_made_model() -> Model:
    return load_model(MODEL_FILE)
