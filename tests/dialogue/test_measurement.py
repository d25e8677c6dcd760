"""The lesson measures learning, and nothing else."""

from statistics import mean

import pytest

from tests.support.simulation import lessons
from tutorbot.lesson.gain import Result


def pooled(runs):
    return sum((result for result, _ in runs), Result())


def coverage(runs):
    return mean(result.tally.interval[0] <= true <= result.tally.interval[1] for result, true in runs)


def test_one_who_learns_nothing_averages_no_gain():
    runs = list(lessons(200))
    assert pooled(runs).tally.gain == pytest.approx(0, abs=4)
    assert coverage(runs) >= 0.78


def test_one_who_memorises_answers_gains_on_practised_questions_only():
    tally = pooled(lessons(150, memorises=True)).tally
    assert tally.gain == pytest.approx(0, abs=5)
    assert tally.practised == tally.total


def test_one_who_learns_the_passages_gains_on_both():
    runs = list(lessons(200, from_passages=0.6))
    tally, true = pooled(runs).tally, mean(true for _, true in runs)
    assert tally.gain == pytest.approx(true, abs=4)
    assert 100 * (tally.practised - tally.before) / tally.total == pytest.approx(true, abs=4)
    assert coverage(runs) >= 0.78


def test_flagging_misses_manufactures_no_gain():
    runs = list(lessons(150, flags_misses=True, memorises=True))
    result = pooled(runs)
    assert result.as_taken.gain == pytest.approx(0, abs=5)
    assert not result.is_clear_gain
    assert "Without the flags" in " ".join(result.in_words())
    assert mean(result.is_clear_gain for result, _ in runs) <= 0.12  # luck alone gives one in ten
