import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tutorbot.questions.model import shipped
from tutorbot.training.building import fit_gap
from tutorbot.training.dataset import Dataset, shipped_dataset
from tutorbot.training.fitting import as_model, boosted_trees, fit_logistic, folds, held_out_logits
from tutorbot.training.gap_evaluation import equal_error_rate


def noisy(rows=600):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(rows, 4)).astype(np.float32)
    labels = 2 * matrix[:, 0] + (matrix[:, 1] * matrix[:, 2] > 0) + random.logistic(size=rows) > 0.5
    return Dataset(("a:1", "a:2", "b:1", "b:2"), matrix, labels, np.arange(rows) // 5, np.ones(rows))


def test_stored_trees_predict_as_scikit_learn_does():
    data = noisy()
    fitted = boosted_trees(trees=30, depth=4).fit(data.matrix, data.labels)
    logits = as_model(fitted, data.features).logit(data.matrix)
    assert logits == pytest.approx(fitted.decision_function(data.matrix), abs=1e-5)


def test_logistic_regression_finds_the_feature_that_matters():
    assert fit_logistic(noisy(), c=1).weights == pytest.approx([2, 0, 0, 0], abs=0.4)


def test_folds_hold_out_every_row_once_and_split_no_group():
    groups = noisy().groups
    held = list(folds(groups, 10))
    assert (np.sum(held, axis=0) == 1).all()
    assert not any(set(groups[rows]) & set(groups[~rows]) for rows in held)


def test_the_equal_error_rate():
    labels = np.array([False, False, False, True, False, True, True, True])
    assert equal_error_rate(labels, np.arange(8)) == 0.25


def test_the_shipped_matrix_gives_the_shipped_gap_model_and_its_published_figure():
    data = shipped_dataset("gap")
    assert fit_gap(data).weights == pytest.approx(shipped().gap.weights, abs=0.02)
    assert roc_auc_score(data.labels, held_out_logits(data, fit_gap)) > 0.865


def test_the_importance_matrix_has_the_columns_of_its_model():
    assert shipped_dataset("importance").features == shipped().importance.features
