"""Pool-based active learning: which gaps are most worth a rating.

The three measures of uncertainty and the committee are those of Niraula & Rus.
"""

from typing import NamedTuple

import numpy as np

from tutorbot.questions.model import Array
from tutorbot.training.dataset import Dataset, family
from tutorbot.training.logistic import fit_on_top, sigmoid, with_ones

OF_EACH_KIND = 2

# Each measure takes the probabilities of Good, and is highest for the gap to ask about first.


def least_confidence(p: Array) -> Array:
    return np.asarray(1 - np.maximum(p, 1 - p))


def minimum_margin(p: Array) -> Array:
    return np.asarray(-np.abs(p - (1 - p)))


def entropy(p: Array) -> Array:
    classes = np.stack([p, 1 - p])
    return np.asarray(-(classes * np.log(np.maximum(classes, 1e-300))).sum(axis=0))


def highest(scores: Array, count: int) -> list[int]:
    return list(np.argsort(-scores, kind="stable")[:count].tolist())


class Belief(NamedTuple):
    """What a logistic model makes of a pool."""

    design: Array  # the pool as its weights see it
    p: Array
    hessian: Array


def informative(known: Dataset, pool: Array, belief: Belief, count: int) -> list[int]:
    """The batch that leaves the model least unsure of the whole pool (greedy variance reduction).

    A gap scores by how much its label would tell about all the others, so an odd one scores low. Each choice
    is then counted as known, so the next is unlike it. Kinds of gap that have hardly been rated come first:
    the model may be sure of years and yet know nothing of this rater's taste for them.
    """
    design, doubt = belief.design, belief.p * (1 - belief.p)
    spread = design @ np.linalg.inv(belief.hessian)  # row i, times design row j, is their logits' covariance
    reach = spread @ ((design * doubt[:, None]).T @ design)
    is_kind = [family(name) == "kind" for name in known.features]
    kinds, rated = pool[:, is_kind] > 0, (known.matrix[:, is_kind] > 0).sum(axis=0)
    left, chosen = np.ones(len(pool), bool), []
    for _ in range(min(count, len(pool))):
        gain = doubt / (1 + doubt * np.einsum("ij,ij->i", spread, design))
        scores = gain * np.einsum("ij,ij->i", reach, spread)
        untried = left & kinds[:, rated < OF_EACH_KIND].any(axis=1)
        best = int(np.where(untried if untried.any() else left, scores, -np.inf).argmax())
        chosen.append(best)
        left[best], rated = False, rated + kinds[best]
        explained = gain[best] * (design @ spread[best])
        reach -= np.outer(explained, reach[best])
        spread -= np.outer(explained, spread[best])
    return chosen


def naive_bayes(known: Dataset, matrix: Array) -> Array:
    from sklearn.naive_bayes import GaussianNB

    # Most features are rare flags, which have no variance at all in a few rows.
    fitted = GaussianNB(var_smoothing=0.1).fit(known.matrix.astype(float), known.labels, known.weights)
    return np.asarray(fitted.predict_proba(matrix.astype(float))[:, 1])


def committee(known: Dataset, matrix: Array) -> Array:
    """The mean probability of naive Bayes, logistic regression and a linear SVM."""
    from tutorbot.training.fitting import fit_logistic

    members = naive_bayes(known, matrix), fit_logistic(known, c=0.1).probability(matrix), _svm(known, matrix)
    return np.asarray(np.mean(members, axis=0))


def _svm(known: Dataset, matrix: Array) -> Array:
    """Its margins become probabilities by Platt's method."""
    from sklearn.svm import LinearSVC

    margin = LinearSVC(C=0.01, dual=False).fit(known.matrix, known.labels, known.weights).decision_function
    margins = with_ones(margin(known.matrix))
    platt = fit_on_top(margins, np.zeros(len(known)), known.labels, known.weights, np.full(2, 0.1))
    return sigmoid(with_ones(margin(matrix)) @ platt.weights)
