import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tutorbot.training import active_evaluation, querying
from tutorbot.training.active_evaluation import Protocol, Setup, simulate
from tutorbot.training.dataset import Dataset, shipped_dataset
from tutorbot.training.querying import Belief, highest


def informative(pool, p, count, features=("a:x", "a:y", "a:z")):
    pool = np.array(pool, float)
    return querying.informative(
        Dataset.of([], features, [], []), pool, Belief(pool, np.array(p), np.eye(3)), count
    )


@given(st.lists(st.integers(0, 1024), min_size=1))
def test_the_three_measures_of_uncertainty_rank_alike(steps):
    p = np.array(steps) / 1024
    measures = querying.least_confidence, querying.minimum_margin, querying.entropy
    assert len({tuple(highest(measure(p), len(p))) for measure in measures}) == 1
    assert abs(p[highest(querying.entropy(p), 1)[0]] - 0.5) == np.abs(p - 0.5).min()


def test_an_informative_batch_is_typical_and_varied():
    pool = [[0, 0, 3], *[[3, 0, 0]] * 5, *[[0, 3, 0]] * 4]
    assert [pool[index] for index in informative(pool, [0.5] * 10, 2)] == [[3, 0, 0], [0, 3, 0]]
    assert sorted(informative(pool, [0.5] * 10, 50)) == list(range(10))


def test_a_kind_never_rated_is_asked_about_however_sure_the_model_is():
    pool, p = [*[[1, 0, 0]] * 9, [0, 0, 1]], [0.5] * 9 + [0.99]
    assert informative(pool, p, 1) != [9]
    assert informative(pool, p, 1, features=("a:x", "a:y", "kind:year")) == [9]


def test_the_committee_tells_good_gaps_from_others():
    data = shipped_dataset("gap")
    known, test = data.rows(data.groups % 2 == 0), data.rows(data.groups % 2 == 1)
    assert np.mean((querying.committee(known, test.matrix) > 0.5) == test.labels) > 0.7


def test_the_default_strategy_learns_faster_than_random_sampling():
    data, protocol = shipped_dataset("gap"), Protocol(6, 120, by_sentence=True)
    ours, chance = (
        simulate(data, Setup(active_evaluation.logistic, strategy), protocol).accuracy.y
        for strategy in (active_evaluation.informative, active_evaluation.at_random)
    )
    assert ours[0] == chance[0]  # the same seed
    assert ours[10:].mean() > chance[10:].mean()


def test_the_papers_protocol_runs_until_the_pool_is_empty(tmp_path, monkeypatch):
    monkeypatch.setattr(active_evaluation, "plot", lambda path, curves, *_: f"{path.name} {len(curves)}")
    data, protocol = shipped_dataset("gap").rows(np.arange(75)), active_evaluation.FULL._replace(runs=2)
    curve = simulate(data, Setup(querying.naive_bayes, active_evaluation.at_random), protocol).f1
    assert (curve.x[0], curve.x[-1]) == (8, 48)
    lines = list(active_evaluation.compare(data, tmp_path, protocol))
    assert {"strategies_f1.png 4", "committee_accuracy.png 2", "batch_size_f1.png 4"} <= set(lines)
    assert {"seed_size_f1.png 5", "ours_accuracy.png 4"} <= set(lines)
