"""Logistic regression on top of another model's logits, by Newton's method and with NumPy alone."""

from typing import NamedTuple

import numpy as np

from tutorbot.questions.model import Array

_MOST_STEPS = 50
_CLOSE_ENOUGH = 1e-3  # of the loss that a further step would save


class Fit(NamedTuple):
    weights: Array
    hessian: Array  # how sure the fit is: the inverse of the weights' covariance


def sigmoid(logits: Array) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def with_ones(matrix: Array) -> Array:
    return np.column_stack([matrix, np.ones(len(matrix))])


def fit_on_top(
    design: Array, offsets: Array, targets: Array, counts: Array, penalty: Array, start: Array | None = None
) -> Fit:
    """The weights to add to `offsets`. Targets may be probabilities; each weight has its own L2 penalty."""

    def loss(weights: Array) -> float:
        logits = offsets + design @ weights
        return float(counts @ (np.logaddexp(0, logits) - targets * logits) + penalty @ weights**2 / 2)

    weights = np.zeros(len(penalty)) if start is None else start
    coarse = design.astype(np.float32)  # twice as fast, and the Hessian only steers
    for _ in range(_MOST_STEPS):
        p = sigmoid(offsets + design @ weights)
        scaled = coarse * np.sqrt(counts * p * (1 - p), dtype=np.float32)[:, None]
        hessian = scaled.T @ scaled + np.diag(penalty)
        downhill = design.T @ (counts * (targets - p)) - penalty * weights
        step = np.linalg.solve(hessian, downhill)
        if downhill @ step / 2 < _CLOSE_ENOUGH:
            return Fit(weights + step, hessian)
        before = loss(weights)
        while loss(weights + step) > before:  # a rating against a confident model makes Newton overshoot
            step /= 2
        weights = weights + step
    return Fit(weights, hessian)
