"""From labelled sites to a Model: count terms, weight and select them, fit the SVM, calibrate."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from sitewalk.errors import InputError
from sitewalk.topics import readers, weighting
from sitewalk.topics.answer import Method
from sitewalk.topics.calibration import fit_calibration
from sitewalk.topics.embeddings import Embedding, Encoder
from sitewalk.topics.model import Bend, Block, Floats, Model
from sitewalk.topics.site import SiteText, check_method
from sitewalk.topics.weighting import Classes
from sitewalk.topics.words import words

PAPER_TERMS = 5_000
_BEST_TERMS = 100_000
_FOCUS_POWER = 0.35
_EMBEDDING_WEIGHT = 0.5
_NAME_WEIGHT = 3.0
_MANY_CLASSES = 20
_MOST_SPANNING_SITES = 3_000
# Each block has unit length before its weight. They were chosen by cross-validation.
BEST_BLOCKS: Sequence[tuple[readers.AnyReader, float]] = (
    (readers.EntryWords(), 0.6),
    (readers.HeadGrams(), 0.42),
    (readers.BodyGrams(), 0.42),
    (readers.LeadStems(), 0.42),
    (readers.InnerWords(), 0.3),
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    method: Method = "best"
    cost: float = 2.0
    """The SVM's C."""
    terms: int | None = None
    tag_weights: Mapping[str, float] = field(default_factory=dict)
    encoder: Encoder | None = None
    random_seed: int = 0

    def __post_init__(self) -> None:
        check_method(self.method)
        if self.encoder and self.method != "best":
            raise InputError("Embeddings are for --method best only.")
        if self.terms is not None and self.terms < 1:
            raise InputError("The number of terms must be at least 1.")
        for tag, weight in self.tag_weights.items():
            if tag not in readers.TAG_WEIGHTS or not 1 <= weight <= 1000:
                raise InputError(
                    f"Cannot give the tag {tag!r} the weight {weight}.\nA weight is from 1 to "
                    f"1000, and the tags are {', '.join(readers.TAG_WEIGHTS)}."
                )


def train_model(sites: Sequence[SiteText], labels: Sequence[str], settings: Settings) -> Model:
    names = sorted(set(labels))
    if len(names) < 2:
        raise InputError("Training needs sites of at least two classes.")
    real = len(sites)
    if settings.method == "best":
        # A label's own words are one more example of it, which helps most when there are few.
        spelt = {name: " ".join(words(name)) for name in names if not name.isdecimal()}
        sites = [*sites, *(SiteText.of_text(text, title=text) for text in spelt.values())]
        labels = [*labels, *spelt]
    classes = np.searchsorted(names, labels)
    problem = _Problem(sites, classes, real, settings)

    scores: list[Floats] = [np.empty((0, len(names)))]
    truths = [classes[:0]]
    for held_out in _folds(classes[:real], settings.random_seed):
        rows = np.setdiff1d(np.arange(len(classes)), held_out)
        if len(set(classes[rows])) == len(names):
            scores.append(problem.held_out_scores(rows, held_out))
            truths.append(classes[held_out])
    return problem.model(names, *fit_calibration(np.vstack(scores), np.concatenate(truths)))


def fit_svm(
    vectors: csr_array, classes: Classes, cost: float, sample_weight: Floats | None = None
) -> tuple[Floats, Floats]:
    """A column of weights and a bias for each class, with every class counting equally."""
    given = np.ones(len(classes)) if sample_weight is None else sample_weight
    shares = np.bincount(classes, given)
    svm = LinearSVC(C=cost, dual=True, tol=0.01, intercept_scaling=0.5, random_state=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        svm.fit(vectors, classes, given * (shares.mean() / shares)[classes])
    weights, bias = svm.coef_.T, svm.intercept_
    if len(shares) == 2:
        return np.hstack([-weights, weights]), np.hstack([-bias, bias])
    return weights, bias


def _fit_in_span(
    vectors: csr_array, classes: Classes, cost: float, sample_weight: Floats
) -> tuple[Floats, Floats]:
    """As `fit_svm`, in the few dimensions that the sites span, where it is the same problem.

    liblinear would hold two doubles for every term and class.
    """
    squares, axes = np.linalg.eigh((vectors @ vectors.T).toarray())
    axes, lengths = axes[:, squares > 1e-9], np.sqrt(squares[squares > 1e-9])
    weights, bias = fit_svm(csr_array(axes * lengths), classes, cost, sample_weight)
    return vectors.T.astype(np.float32) @ ((axes / lengths) @ weights).astype(np.float32), bias


def _folds(classes: Classes, seed: int) -> list[Classes]:
    """Each class is dealt evenly over the folds. A class's only site is never held out."""
    # StratifiedKFold refuses classes that are all smaller than the folds, as first labels are.
    count = 5 if len(classes) < 2_000 else 3
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    order = shuffled[np.argsort(classes[shuffled], kind="stable")]
    order = order[np.bincount(classes)[classes[order]] > 1]
    return [order[start::count] for start in range(min(count, len(order)))]


class _Problem:
    """Terms are counted once. Scales and selection are learnt afresh from each fit's own rows."""

    def __init__(
        self, sites: Sequence[SiteText], classes: Classes, real: int, settings: Settings
    ) -> None:
        self._importance = np.where(np.arange(len(sites)) < real, 1, _NAME_WEIGHT)
        self._classes, self._settings = classes, settings
        self._blocks = BEST_BLOCKS
        self._scale: Callable[[csr_array, Classes, int | None], Floats] = best_scales
        if settings.method != "best":
            paper = readers.TopicVector({**readers.TAG_WEIGHTS, **settings.tag_weights})
            self._blocks = [(readers.SuperPage() if settings.method == "superpage" else paper, 1)]
            self._scale = _paper_scales
        self._counted = [
            weighting.count_matrix(map(reader.count_site, sites)) for reader, _ in self._blocks
        ]
        if not any(terms for terms, _ in self._counted):
            raise InputError("The labelled sites have no words to learn from.")
        self._embedded = []
        if encoder := settings.encoder:
            vectors = np.array([encoder.encode_site(site) for site in sites])
            self._embedded = [csr_array(_EMBEDDING_WEIGHT * vectors)]

    def fit(self, rows: Classes) -> tuple[list[Floats], csr_array, Floats, Floats]:
        """Each block's scales, every site's vector, and the SVM's weights and bias."""
        classes = self._classes[rows]
        scales, parts = [], []
        for (_, weight), (_, counts) in zip(self._blocks, self._counted, strict=True):
            scales.append(self._scale(counts[rows], classes, self._settings.terms))
            parts.append(weight * weighting.unit_vectors(counts, scales[-1]))
        vectors = hstack(parts + self._embedded, format="csr")
        is_wide = classes.max() >= _MANY_CLASSES and len(rows) <= _MOST_SPANNING_SITES
        solve = _fit_in_span if is_wide else fit_svm
        svm = solve(vectors[rows], classes, self._settings.cost, self._importance[rows])
        return scales, vectors, *svm

    def held_out_scores(self, rows: Classes, held_out: Classes) -> Floats:
        _, vectors, weights, bias = self.fit(rows)
        return np.asarray(vectors[held_out].astype(weights.dtype) @ weights + bias)

    def model(self, names: list[str], sharpness: float, bend: Bend) -> Model:
        all_scales, _, weights, bias = self.fit(np.arange(len(self._classes)))
        blocks, start = [], 0
        for (reader, weight), (terms, _), scales in zip(
            self._blocks, self._counted, all_scales, strict=True
        ):
            kept = np.flatnonzero(scales)
            # Rounded as in a model file, so that saving a model changes no answer.
            own = (sharpness * weight * weights[start + kept]).astype(np.float16)
            blocks.append(Block(reader, [terms[i] for i in kept], scales[kept].astype("f2"), own))
            start += len(terms)
        embedding = None
        if encoder := self._settings.encoder:
            own = (sharpness * _EMBEDDING_WEIGHT * weights[start:]).astype(np.float16)
            embedding = Embedding(encoder, own.astype(np.float32))
        return Model(
            method=self._settings.method,
            classes=names,
            bias=(sharpness * bias).astype(np.float16).astype(float),
            bend=bend,
            blocks=blocks,
            embedding=embedding,
        )


def _paper_scales(counts: csr_array, classes: Classes, terms: int | None) -> Floats:
    gain = weighting.information_gain(counts, classes)
    return weighting.keep_best(weighting.entropy_weights(counts), gain, terms or PAPER_TERMS)


def best_scales(counts: csr_array, classes: Classes, terms: int | None) -> Floats:
    scales = weighting.idf(counts) * weighting.class_focus(counts, classes) ** _FOCUS_POWER
    return weighting.keep_best(scales, weighting.site_frequency(counts), terms or _BEST_TERMS)
