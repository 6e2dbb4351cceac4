import math

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import mutual_info_score

from sitewalk.topics import weighting
from sitewalk.topics.calibration import fit_calibration, fit_sharpness
from sitewalk.topics.model import Bend, Block, softmax
from sitewalk.topics.readers import SuperPage


def test_entropy_weights_follow_the_formula():
    _, counts = weighting.count_matrix([{"own": 4, "even": 2, "most": 3}, {"even": 2, "most": 1}])
    uneven = 1 + (0.75 * math.log(0.75) + 0.25 * math.log(0.25)) / math.log(2)
    assert weighting.entropy_weights(counts) == pytest.approx([1, 0, uneven], abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_information_gain_is_the_mutual_information_of_term_and_class(seed):
    rng = np.random.default_rng(seed)
    dense, classes = rng.poisson(0.6, (40, 15)).astype(float), rng.integers(4, size=40)
    expected = [mutual_info_score(column > 0, classes) for column in dense.T]
    assert weighting.information_gain(csr_array(dense), classes) == pytest.approx(expected)


def test_training_and_applying_make_the_same_vector():
    sites = [{"a": 1, "b": 5}, {"b": 2, "c": 0.5}, {}]
    terms, counts = weighting.count_matrix(sites)
    scales = weighting.idf(counts)
    block = Block(SuperPage(), terms, scales, np.zeros((3, 2)))
    for site, expected in zip(sites, weighting.unit_vectors(counts, scales).toarray(), strict=True):
        rows, values = block.vector(site | {"unseen": 9})
        assert (
            np.bincount(rows, values, 3) == pytest.approx(expected) if rows else not any(expected)
        )


def test_calibration_recovers_the_true_sharpness():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(4000, 5))
    classes = np.array([rng.choice(5, p=chances) for chances in softmax(2.5 * scores)])
    assert fit_sharpness(scores, classes) == pytest.approx(2.5, rel=0.08)


def test_a_few_right_answers_do_not_make_the_next_certain():
    scores, classes = np.array([[1.0, -1], [-1, 1]] * 2), np.array([0, 1] * 2)
    assert softmax(fit_sharpness(scores, classes) * scores).max() == pytest.approx(5 / 6, abs=0.01)


@pytest.mark.parametrize("slope", [0.3, 1])
def test_calibration_bends_only_as_the_evidence_does(slope):
    rng = np.random.default_rng(0)
    scores = rng.normal(-0.5, 0.5, size=(4000, 5))
    chances = softmax(Bend(-3, slope).apply(6 * scores))
    sharpness, bend = fit_calibration(scores, np.array([rng.choice(5, p=p) for p in chances]))
    assert (sharpness, bend.slope) == pytest.approx((6, slope), rel=0.2)
