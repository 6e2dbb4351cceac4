import random

import pytest
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from sitewalk.topics.measures import Answer, Confusion, calibration_error, measure


@pytest.mark.parametrize("seed", range(4))
def test_measures_agree_with_scikit_learn(seed):
    rng = random.Random(seed)
    truths = rng.choices("abcd", k=60)
    labels = [t if rng.random() < 0.6 else rng.choice(["a", "b", "other", None]) for t in truths]
    result = measure([Answer(*pair, 0.5) for pair in zip(truths, labels, strict=True)])
    given = [label or "none" for label in labels]
    expected = precision_recall_fscore_support(truths, given, labels=list("abcd"), average="macro")
    assert (result.macro_p, result.macro_r, result.macro_f1) == pytest.approx(expected[:3])
    assert result.micro_p == pytest.approx(accuracy_score(truths, given))
    assert result.unanswered == labels.count(None)


def test_the_commonest_confusion_comes_first():
    result = measure([Answer("a", "b"), Answer("b", "a"), Answer("b", "a"), Answer("a", "a")])
    assert result.confusions[0] == Confusion(label="b", taken_for="a", sites=2)


def test_calibration_error_weighs_each_bin_by_its_answers():
    sure = [Answer("a", "a", 1.0), Answer("a", "b", 0.9)]
    doubtful = [Answer("a", "a", 0.3)]
    assert calibration_error([*sure, *doubtful, Answer("a")]) == pytest.approx((0.9 + 0.7) / 3)
