"""One learner's own correction: a linear term on a model's logit, refitted from their ratings at every use.

It changes which questions they get, and not how many. Features are measured from those of a typical
question, and the intercept, which says how harsh the rater is, is fitted and then left out.
"""

from functools import cache

import numpy as np

from tutorbot.questions.model import Array, Model, as_matrix
from tutorbot.training.dataset import Dataset, family, shipped_dataset
from tutorbot.training.logistic import Fit, fit_on_top, with_ones

# How far a weight is expected to move. Tastes differ by kind of gap far more than by anything else.
KIND_SPREAD = 2.0
OTHER_SPREAD = 0.15
HARSHNESS_SPREAD = 2.0


def corrected(model: Model, own: Dataset) -> Model:
    weights = fit_correction(model, own).weights[:-1]
    return model.corrected(weights, -float(weights @ _typical(model.features)))


def fit_correction(model: Model, own: Dataset) -> Fit:
    spreads = [KIND_SPREAD if family(name) == "kind" else OTHER_SPREAD for name in model.features]
    penalty = 1 / np.array([*spreads, HARSHNESS_SPREAD]) ** 2
    return fit_on_top(design(model, own.matrix), model.logit(own.matrix), own.labels, own.weights, penalty)


def design(model: Model, matrix: Array) -> Array:
    return with_ones(matrix - _typical(model.features))


@cache
def _typical(features: tuple[str, ...]) -> Array:
    """The mean of the gaps that authors and readers asked for."""
    data = shipped_dataset("importance")
    mean = np.average(data.matrix[data.labels], axis=0, weights=data.weights[data.labels])
    return np.asarray(as_matrix([dict(zip(data.features, mean, strict=True))], features)[0])
