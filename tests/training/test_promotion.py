from dataclasses import replace

import numpy as np
import pytest

from tutorbot.training.dataset import shipped_dataset
from tutorbot.training.fitting import fit_logistic, folds
from tutorbot.training.judges import Vote, settle
from tutorbot.training.logistic import fit_on_top, with_ones
from tutorbot.training.promotion import Refitter, auc


@pytest.fixture(scope="module")
def parts():
    """A stand-in for the shipped model, and rows that it never saw: some to rate, some to test on."""
    data = shipped_dataset("gap")
    local, test, *_ = folds(data.groups, 4)
    shipped = data.rows(~local & ~test)
    return Refitter(fit_logistic(shipped, c=0.1), shipped), data.rows(local), data.rows(test)


def disliking(kind, data):
    return replace(data, labels=data.labels & (data.matrix[:, data.features.index(kind)] == 0))


def test_the_refit_equals_a_fresh_fit_on_all_the_rows(parts):
    refitter, local, _ = parts
    local, shipped = disliking("kind:name", local), refitter.shipped
    fields = ("labels", "groups", "weights")
    both = replace(shipped, **{f: np.r_[getattr(shipped, f), getattr(local, f)] for f in fields})
    own_intercept = np.r_[np.zeros(len(shipped)), np.full(len(local), 30)]
    fresh = fit_logistic(
        replace(both, matrix=np.c_[np.r_[shipped.matrix, local.matrix], own_intercept]), c=0.1
    )
    assert refitter.model.weights + refitter.fit(local)[:-2] == pytest.approx(fresh.weights[:-1], abs=0.04)


def test_newton_survives_ratings_against_a_confident_model():
    fit = fit_on_top(np.ones((50, 1)), np.full(50, 12.0), np.arange(50) % 2, np.ones(50), np.array([0.01]))
    assert fit.weights == pytest.approx([-12], abs=0.1)


def test_a_shared_taste_passes_the_gate_once(parts):
    refitter, local, _ = parts
    local = replace(disliking("kind:name", local), weights=local.weights / 8)
    first = refitter.trial(local, None)
    assert first.is_better
    assert first.is_safe
    assert not refitter.trial(local, local).is_better


def test_inverted_ratings_lose_too_much_on_the_shipped_rows(parts):
    refitter, local, _ = parts
    trial = refitter.trial(replace(local, labels=~local.labels, weights=local.weights * 2), None)
    assert trial.is_better
    assert not trial.is_safe


def test_random_ratings_seldom_pass(parts):
    refitter, local, _ = parts
    shuffles = (np.random.default_rng(seed).permutation(local.labels) for seed in range(6))
    assert sum(refitter.trial(replace(local, labels=labels), None).is_better for labels in shuffles) <= 1


def test_one_troll_among_ten_honest_raters_hardly_moves_the_model(parts):
    refitter, local, test = parts

    def auc_with(votes):
        questions, labels, weights = map(np.array, zip(*settle(votes).labels, strict=True))
        fitted = refitter.fit(replace(local.rows(questions.astype(int)), labels=labels, weights=weights))
        return auc(test, refitter.model.logit(test.matrix) + with_ones(test.matrix) @ fitted[:-1])

    honest = [Vote(f"rater {n % 10}", str(n), bool(good)) for n, good in enumerate(local.labels)]
    troll = [Vote("troll", vote.question, not vote.good) for vote in honest]
    assert abs(auc_with(honest + troll) - auc_with(honest)) < 0.01
    crowd = [vote._replace(judge=f"troll {n}") for n, vote in enumerate(troll)]
    assert auc_with(honest + crowd) < auc_with(honest) - 0.01  # so it is the cap that holds a troll back
