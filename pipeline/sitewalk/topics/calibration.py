"""Turns an SVM's scores into chances that can be taken at their word."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from sitewalk.topics.model import Floats
from sitewalk.topics.weighting import Classes

# For when there are too few sites to hold any out.
CAUTIOUS_SHARPNESS = 2.0


def fit_sharpness(scores: Floats, classes: Classes) -> float:
    """The factor on held-out `scores` under which their softmax best predicts `classes`."""
    sites, width = scores.shape
    if sites == 0:
        return CAUTIOUS_SHARPNESS
    # As in Platt's method: ten right answers out of ten do not make the next one certain.
    doubt = 1 / (sites + 2)
    targets = np.full(scores.shape, doubt / (width - 1))
    targets[np.arange(sites), classes] = 1 - doubt

    def loss(sharpness: float) -> float:
        return float(-(targets * log_softmax(sharpness * scores, axis=1)).sum())

    return float(minimize_scalar(loss, bounds=(0.5, 40), method="bounded").x)
