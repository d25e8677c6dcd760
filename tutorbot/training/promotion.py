"""Refits a shared model on its shipped matrix plus local ratings, and tests it against the one in force.

The refit is a linear term on the shipped model, with that model's own probabilities as the targets of the
shipped rows. For a logistic model that is the same as fitting all the rows afresh. It also serves for trees,
which were grown on more rows than are shipped, and it keeps the weights that were set by judgement.
"""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score

from tutorbot.questions.model import Array, Model
from tutorbot.training.dataset import Dataset
from tutorbot.training.fitting import folds
from tutorbot.training.logistic import fit_on_top, sigmoid, with_ones

FOLDS = 5
MOST_LOSS = 0.02  # of AUC on the shipped matrix
_STANDARD_ERRORS = 1.7  # one-sided 95%
_LEAST_GAIN = 0.001
_BLOCKS = 20
_PENALTY, _BIAS_PENALTY = 10.0, 0.01


@dataclass(frozen=True)
class Trial:
    """AUCs on the local ratings are cross-validated by sentence."""

    weights: Array  # to add to the shipped model's; the last is for its bias
    before: float
    after: float
    margin: float  # a gain below this could be chance
    shipped_loss: float

    @property
    def is_better(self) -> bool:
        return self.after - self.before > self.margin

    @property
    def is_safe(self) -> bool:
        return self.shipped_loss <= MOST_LOSS


class Refitter:
    def __init__(self, model: Model, shipped: Dataset) -> None:
        self.model, self.shipped = model, shipped
        self.logits = model.logit(shipped.matrix)

    def fit(self, local: Dataset, start: Array | None = None) -> Array:
        """A last, extra weight is the local rows' own intercept: flags are no fair sample of questions."""
        is_local = np.arange(len(self.shipped) + len(local)) >= len(self.shipped)
        return fit_on_top(
            np.column_stack([with_ones(np.vstack([self.shipped.matrix, local.matrix])), is_local]),
            np.concatenate([self.logits, self.model.logit(local.matrix)]),
            np.concatenate([sigmoid(self.logits), local.labels]),
            np.concatenate([self.shipped.weights, local.weights]),
            np.array([_PENALTY] * len(self.model.features) + [_BIAS_PENALTY] * 2),
            start,
        ).weights

    def trial(self, local: Dataset, earlier: Dataset | None) -> Trial:
        """`earlier` is what the model in force learned from; None if that is the shipped model.

        It has seen some of the ratings, so for a fair test it is refitted in each fold too.
        """
        fitted = self.fit(local)
        after = self._held_out(local, local, fitted)
        before = self._held_out(local, earlier, fitted) if earlier else self.model.logit(local.matrix)
        shifted = self.logits + with_ones(self.shipped.matrix) @ fitted[:-1]
        return Trial(
            fitted[:-1],
            auc(local, before),
            auc(local, after),
            max(_LEAST_GAIN, _STANDARD_ERRORS * _standard_error(local, before, after)),
            auc(self.shipped, self.logits) - auc(self.shipped, shifted),
        )

    def _held_out(self, local: Dataset, training: Dataset, start: Array) -> Array:
        logits = self.model.logit(local.matrix)
        for held in folds(local.groups, FOLDS):
            fitted = self.fit(training.rows(~np.isin(training.groups, local.groups[held])), start)
            logits[held] += with_ones(local.matrix[held]) @ fitted[:-1]
        return logits


def auc(data: Dataset, logits: Array) -> float:
    return float(roc_auc_score(data.labels, logits, sample_weight=data.weights))


def _standard_error(local: Dataset, before: Array, after: Array) -> float:
    """Of the gain in AUC, by leaving out one block of sentences at a time."""
    rests = [~block for block in folds(local.groups, _BLOCKS) if len(set(local.labels[~block])) == 2]
    gains = [auc(local.rows(rest), after[rest]) - auc(local.rows(rest), before[rest]) for rest in rests]
    return float(np.sqrt((len(gains) - 1) * np.var(gains)))
