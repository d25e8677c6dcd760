"""Fits models with scikit-learn and keeps them as plain arrays, so that scoring needs only NumPy."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from tutorbot.questions.model import Array, Forest, Model
from tutorbot.training.dataset import Dataset


def fit_logistic(data: Dataset, c: float) -> Model:
    """L2 logistic regression. Features are all of the order of 1, so they are not scaled."""
    fitted = LogisticRegression(C=c, max_iter=1000)
    fitted.fit(data.matrix.astype(float), data.labels, sample_weight=data.weights)
    return Model(data.features, fitted.coef_[0], float(fitted.intercept_[0]))


def fit_trees(data: Dataset, trees: int, depth: int) -> Model:
    fitted = boosted_trees(trees, depth).fit(data.matrix, data.labels, sample_weight=data.weights)
    return as_model(fitted, data.features)


def boosted_trees(trees: int, depth: int) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=trees,
        max_depth=depth,
        max_leaf_nodes=None,
        min_samples_leaf=40,
        l2_regularization=10,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )


def as_model(fitted: HistGradientBoostingClassifier, features: tuple[str, ...]) -> Model:
    """scikit-learn has no public view of these trees; a test checks that both predict alike."""
    forest = _forest([predictor.nodes for [predictor] in fitted._predictors], fitted.max_depth)
    return Model(features, np.zeros(len(features)), fitted._baseline_prediction.item(), forest)


def _forest(trees: list[Any], depth: int) -> Forest:
    """Pads each tree to full depth: below an early leaf, every row goes left."""
    splits = 2**depth - 1
    columns = np.zeros((len(trees), splits), np.int16)
    thresholds = np.full((len(trees), splits), np.inf)
    leaves = np.zeros((len(trees), splits + 1), np.float32)
    for tree, nodes in enumerate(trees):
        pending = [(nodes[0], 0)]
        for node, place in pending:
            if place >= splits:
                leaves[tree, place - splits] = node["value"]
            elif node["is_leaf"]:
                pending.append((node, 2 * place + 1))
            else:
                columns[tree, place], thresholds[tree, place] = node["feature_idx"], node["num_threshold"]
                pending += [(nodes[node["left"]], 2 * place + 1), (nodes[node["right"]], 2 * place + 2)]
    return Forest(columns, thresholds, leaves)


def folds(groups: Array, count: int, seed: int = 0) -> Iterator[Array]:
    """For each fold, which rows it holds out. No group is split."""
    names, group = np.unique(groups, return_inverse=True)
    dealt = np.random.default_rng(seed).permutation(len(names))[group] % count
    return (dealt == fold for fold in range(min(count, len(names))))


def held_out_logits(data: Dataset, fit: Callable[[Dataset], Model], count: int = 10, seed: int = 0) -> Array:
    """Each row's logit under a model that saw nothing of the row's group."""
    logits = np.zeros(len(data))
    for held in folds(data.groups, count, seed):
        logits[held] = fit(data.rows(~held)).logit(data.matrix[held])
    return logits
