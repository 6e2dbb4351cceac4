"""Models with no training: a site gets the class whose name its words are nearest to in meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sitewalk.errors import InputError
from sitewalk.topics.dictionary import dictionary
from sitewalk.topics.embeddings import Embedding, Encoder, label_vectors
from sitewalk.topics.model import Block, Floats, Model
from sitewalk.topics.readers import InnerTranslation, Translation

# Cosines to the names of labels differ by tenths, so they need this much to become chances.
_SENTENCE_SHARPNESS = 20.0
_WORD_SHARPNESS = 17.0
_OWN_WORD = 0.2
_FINER_WEIGHT, _FINER_SHARE = 12.0, 0.7
_SLACK = 2.0
_INNER_PAGES = 0.5


def model_from_sentences(labels: Sequence[str], encoder: Encoder) -> Model:
    embedding = Embedding(encoder, _SENTENCE_SHARPNESS * label_vectors(encoder, labels))
    bias = np.zeros(len(labels))
    return Model(method="best", classes=list(labels), bias=bias, embedding=embedding)


def model_from_words(
    classes: Mapping[str, str], finer: Mapping[str, Mapping[str, str]] | None = None
) -> Model:
    """`classes` has each name with any further words for it, in any language.

    A word that is very near to one of a class's `finer` classes counts for that class too.
    """
    weights = _WORD_SHARPNESS * _nearness(classes)
    if finer:
        nearest = [_nearness(finer[name] or {name: ""}).max(axis=1) for name in classes]
        weights = _FINER_SHARE * (weights + _FINER_WEIGHT * np.column_stack(nearest) ** 2)
    entry = Block(Translation(), dictionary().words, dictionary().rarity, weights, slack=_SLACK)
    blocks = [entry, replace(entry, reader=InnerTranslation(), weights=_INNER_PAGES * weights)]
    return Model(method="best", classes=list(classes), bias=np.zeros(len(classes)), blocks=blocks)


def _nearness(classes: Mapping[str, str]) -> Floats:
    """A row for each word of the dictionary, and a column for each class."""
    known = dictionary()
    meanings = np.column_stack([_meaning(name, more) for name, more in classes.items()])
    # Squared, so that a few words near to a name count for more than many that are not far.
    nearness = known.cosines(meanings).clip(0) ** 2
    for column, more in enumerate(classes.values()):
        nearness[[known.index[word] for word in known.translate(more)], column] += _OWN_WORD
    return np.asarray(nearness)


def _meaning(name: str, more: str) -> Floats:
    meaning = dictionary().meaning(name) + 1.5 * dictionary().meaning(more)
    if not meaning.any():
        raise InputError(
            f"The label {name!r} has no word that sitewalk knows.\n"
            "Say it in plainer words, or label some sites and use `sitewalk train`."
        )
    return meaning
