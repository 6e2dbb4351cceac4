"""From a job's arguments to the model that it uses."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from sitewalk.errors import InputError
from sitewalk.options import AnyPath
from sitewalk.topics.answer import READY_MADE, Method, Taxonomy
from sitewalk.topics.embeddings import DEFAULT_ENCODER, Encoder, load_encoder
from sitewalk.topics.model import Model
from sitewalk.topics.model_file import load_model
from sitewalk.topics.named import model_from_sentences, model_from_words
from sitewalk.topics.readymade import iab_model, ready_made_model, with_subtopics

if TYPE_CHECKING:
    from sitewalk.topics.training import Settings

Embeddings = bool | AnyPath
"""True for the usual sentence model; or a folder, or a name on Hugging Face."""


def choose_model(
    model: AnyPath | None,
    labels: str | Sequence[str] | None,
    embeddings: Embeddings,
    taxonomy: Taxonomy | None = None,
) -> Model:
    if taxonomy not in (None, *get_args(Taxonomy)):
        raise InputError(f"--taxonomy must be one of {', '.join(get_args(Taxonomy))}.")
    choices = {"--labels": labels, "--model": model, "--taxonomy": taxonomy}
    if len(given := [flag for flag, value in choices.items() if value is not None]) > 1:
        raise InputError(f"{' and '.join(given)} each choose the classes.\nGive only one.")
    if labels is not None:
        names = _label_names(labels)
        if embeddings:
            chosen = model_from_sentences(names, _encoder(embeddings))
        else:
            chosen = model_from_words(dict.fromkeys(names, ""))
        return replace(chosen, source=f"labels:{','.join(sorted(names))}")
    if model is None or (model == READY_MADE and not Path(model).exists()):
        chosen = iab_model() if taxonomy == "iab" else ready_made_model()
    else:
        source = None if isinstance(embeddings, bool) else os.fspath(embeddings)
        path = Path(model).expanduser()
        chosen = with_subtopics(replace(load_model(path, source), source=f"model:{path.name}"))
    if embeddings and not chosen.embedding:
        raise InputError(
            "This model does not use embeddings.\nTrain one with --embeddings, or give --labels."
        )
    return chosen


def training_settings(
    method: Method, embeddings: Embeddings, tag_weights: Mapping[str, float] | None, seed: int
) -> "Settings":
    from sitewalk.topics.training import Settings

    if embeddings and method != "best":
        raise InputError("Embeddings are for --method best only.")
    if tag_weights and method in ("best", "superpage"):
        raise InputError("--tag-weight is for --method paper and plain-pagerank only.")
    encoder = _encoder(embeddings) if embeddings else None
    return Settings(method=method, encoder=encoder, tag_weights=tag_weights or {}, random_seed=seed)


def _encoder(embeddings: Embeddings) -> Encoder:
    return load_encoder(DEFAULT_ENCODER if isinstance(embeddings, bool) else os.fspath(embeddings))


def _label_names(labels: str | Sequence[str]) -> list[str]:
    given = labels.split(",") if isinstance(labels, str) else labels
    names = list(dict.fromkeys(name.strip() for name in given if name.strip()))
    if len(names) < 2:
        raise InputError('--labels needs two or more, as in --labels "law firm,dentist,school"')
    return names
