"""The classifier as a scikit-learn estimator."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from sitewalk.topics.answer import Method
from sitewalk.topics.embeddings import load_encoder
from sitewalk.topics.model import Floats
from sitewalk.topics.model_file import save_model
from sitewalk.topics.site import SiteText
from sitewalk.topics.training import Settings, train_model


class SiteClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A calibrated linear SVM over sites: those of `labelled_sites`, or plain texts.

    `terms` is the most terms kept in a block; `tag_weights` is for the paper's methods, and
    `embedding_model` for `best`.

    >>> texts = ["rye bread and buns", "fresh bread daily", "match and goals", "late goals win"]
    >>> classifier = SiteClassifier().fit(texts, ["bakery", "bakery", "sport", "sport"])
    >>> classifier.predict(["warm bread"]).tolist()
    ['bakery']
    """

    def __init__(
        self,
        method: Method = "best",
        *,
        C: float = Settings.cost,
        terms: int | None = None,
        tag_weights: Mapping[str, float] | None = None,
        embedding_model: str | None = None,
        random_state: int = 0,
    ) -> None:
        self.method = method
        self.C = C
        self.terms = terms
        self.tag_weights = tag_weights
        self.embedding_model = embedding_model
        self.random_state = random_state

    def fit(self, X: Iterable[SiteText | str], y: ArrayLike) -> Self:
        sites, labels = _as_sites(X), column_or_1d(y)
        check_consistent_length(sites, labels)
        check_classification_targets(labels)
        settings = Settings(
            method=self.method,
            cost=self.C,
            terms=self.terms,
            tag_weights=self.tag_weights or {},
            encoder=load_encoder(self.embedding_model) if self.embedding_model else None,
            random_seed=self.random_state,
        )
        self.model_ = train_model(sites, [str(label) for label in labels], settings)
        self.classes_ = np.unique(labels)
        return self

    def predict_proba(self, X: Iterable[SiteText | str]) -> Floats:
        check_is_fitted(self)
        chances = [self.model_.probabilities(site) for site in _as_sites(X)]
        columns = [self.model_.classes.index(str(label)) for label in self.classes_]
        return np.reshape(chances, (-1, len(columns)))[:, columns]

    def predict(self, X: Iterable[SiteText | str]) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model file for `classify`."""
        check_is_fitted(self)
        save_model(self.model_, Path(path))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _as_sites(items: Iterable[SiteText | str]) -> list[SiteText]:
    sites = [SiteText.of_text(item) if isinstance(item, str) else item for item in items]
    if isinstance(items, str) or not all(isinstance(site, SiteText) for site in sites):
        raise TypeError("X must be a sequence of texts, or of sites from sitewalk.labelled_sites")
    return sites
