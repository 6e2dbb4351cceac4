"""Turns an SVM's scores into chances that can be taken at their word."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from sitewalk.topics.model import Bend, Floats
from sitewalk.topics.weighting import Classes

# For when there are too few sites to hold any out.
CAUTIOUS_SHARPNESS = 2.0
# Halfway from "not this class" to "may be".
_KNEE = -0.5


def fit_sharpness(scores: Floats, classes: Classes) -> float:
    """The factor on held-out `scores` under which their softmax best predicts `classes`."""
    return _fit(scores, classes, most_bend=0)[0]


def fit_calibration(scores: Floats, classes: Classes) -> tuple[float, Bend]:
    """As `fit_sharpness`, with a second slope for high scores. It changes no label.

    Between two like classes that both score well, a lead means less than it does over the rest.
    """
    return _fit(scores, classes, most_bend=2.5 if scores.shape[1] > 2 else 0)


def _fit(scores: Floats, classes: Classes, most_bend: float) -> tuple[float, Bend]:
    sites, width = scores.shape
    if sites == 0:
        return CAUTIOUS_SHARPNESS, Bend()
    # As in Platt's method: ten right answers out of ten do not make the next one certain.
    doubt = 1 / (sites + 2)
    targets = np.full(scores.shape, doubt / (width - 1))
    targets[np.arange(sites), classes] = 1 - doubt

    def curve(logs: Floats) -> tuple[float, Bend]:
        sharpness, slope = np.exp(logs).tolist()
        return sharpness, Bend(sharpness * _KNEE, slope)

    def loss(logs: Floats) -> float:
        sharpness, bend = curve(logs)
        misfit = -(targets * log_softmax(bend.apply(sharpness * scores), axis=1)).sum()
        return float(misfit + 2 * logs[1] ** 2)  # A bend must be earned by evidence.

    return curve(minimize(loss, [1, 0], bounds=[(-0.7, 3.7), (-most_bend, 0)]).x)
