"""How good a set of answers is: the paper's measures, calibration and confusions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from sitewalk.topics.model import Model
from sitewalk.topics.site import SiteText

_BINS = 10
_RESAMPLES = 300


class Answer(NamedTuple):
    truth: str
    label: str | None = None
    confidence: float = 0.0


@dataclass(frozen=True, kw_only=True)
class ClassScore:
    precision: float
    recall: float
    f1: float
    sites: int


@dataclass(frozen=True, kw_only=True)
class Confusion:
    label: str
    taken_for: str | None
    """None for sites that could not be read."""
    sites: int


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """A site with no answer counts as wrong. Macro means are over the classes of the rows."""

    macro_p: float
    macro_r: float
    macro_f1: float
    micro_p: float
    """The share of sites labelled rightly, which is also micro recall and accuracy."""
    macro_f1_error: float
    """Its standard error, from resampling the sites."""
    calibration_error: float
    sites: int
    unanswered: int
    folds: int | None = None
    """Set after a cross-validation."""
    per_class: dict[str, ClassScore]
    confusions: list[Confusion]
    """Every kind of mistake, the commonest first."""


def answer_of(model: Model, site: SiteText | None, truth: str) -> Answer:
    if site is None:
        return Answer(truth)
    chances = model.probabilities(site)
    return Answer(truth, model.classes[chances.argmax()], float(chances.max()))


def measure(answers: Sequence[Answer]) -> Evaluation:
    from sklearn.metrics import precision_recall_fscore_support

    names = sorted({answer.truth for answer in answers})
    number: dict[str | None, int] = {name: index for index, name in enumerate(names)}
    pairs = np.array([(number[a.truth], number.get(a.label, -1)) for a in answers])
    by_class = partial(precision_recall_fscore_support, labels=range(len(names)), zero_division=0)
    precision, recall, f1, sizes = by_class(*pairs.T)
    rng = np.random.default_rng(0)
    resampled = (by_class(*rng.choice(pairs, len(pairs)).T) for _ in range(_RESAMPLES))
    mistakes = Counter((a.truth, a.label) for a in answers if a.label != a.truth)
    return Evaluation(
        macro_p=float(precision.mean()),
        macro_r=float(recall.mean()),
        macro_f1=float(f1.mean()),
        micro_p=1 - mistakes.total() / len(answers),
        macro_f1_error=float(np.std([f[n > 0].mean() for _, _, f, n in resampled])),
        calibration_error=calibration_error(answers),
        sites=len(answers),
        unanswered=sum(answer.label is None for answer in answers),
        per_class={
            name: ClassScore(precision=float(p), recall=float(r), f1=float(f), sites=int(n))
            for name, p, r, f, n in zip(names, precision, recall, f1, sizes, strict=True)
        },
        confusions=[
            Confusion(label=truth, taken_for=label, sites=count)
            for (truth, label), count in mistakes.most_common()
        ],
    )


def calibration_error(answers: Sequence[Answer]) -> float:
    """The mean gap between confidence and accuracy, over ten equal bins of confidence."""
    given = [answer for answer in answers if answer.label is not None]
    gaps = [0.0] * _BINS
    for truth, label, confidence in given:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - (label == truth)
    return sum(map(abs, gaps)) / max(len(given), 1)
