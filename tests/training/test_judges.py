import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutorbot.training.judges import MOST_WEIGHT, Vote, alpha, settle


def panel(question, verdicts):
    return [Vote(f"judge {n}", question, verdict == "+") for n, verdict in enumerate(verdicts)]


@pytest.mark.parametrize(
    ("verdicts", "labels"),
    [
        ("++++", [True]),
        ("+++-", [True]),
        ("++--", []),
        ("+---", [False]),
        ("++-", []),
        ("++++--", [False]),  # two thirds is just short of 0.67
        ("+-", [True, False]),  # too few for a panel
    ],
)
def test_a_panel_gives_one_label_or_none(verdicts, labels):
    assert [label.good for label in settle(panel("q", verdicts)).labels] == labels


def test_a_contrary_judge_is_dropped_with_all_their_votes():
    votes = [vote for n in range(10) for vote in panel(f"q{n}", "+++++++-" if n % 2 else "-------+")]
    settled = settle([*votes, Vote("judge 7", "alone", True)])
    assert settled.dropped_judges == {"judge 7"}
    assert [label.good for label in settled.labels] == [False, True] * 5
    assert settled.alpha < 0.6
    assert settled.alpha_after == 1


def test_judges_who_all_err_as_often_are_all_kept():
    votes = [vote for n in range(7) for vote in panel(f"q{n}", "+" * n + "-" + "+" * (6 - n))]
    assert not settle(votes).dropped_judges


def test_alpha_matches_a_case_worked_by_hand():
    # 6 Good and 3 not: 1 - (9 - 1) * (2 * 1 / 2) / (6 * 3). A lone rating pairs with nothing.
    assert alpha([[1, 1, 1, 1], [1, 1, 0], [0, 0], [1]]) == pytest.approx(5 / 9)
    assert alpha([[True, True], [True, True]]) is None


def test_a_busy_rater_is_capped_and_the_others_are_not():
    settled = settle([*(Vote("busy", str(n), True) for n in range(1000)), Vote("quiet", "q", False, 0.5)])
    assert sum(label.weight for label in settled.labels[:-1]) == pytest.approx(MOST_WEIGHT)
    assert (settled.labels[-1].weight, settled.capped) == (0.5, 1)


@given(st.dictionaries(st.tuples(st.sampled_from("abcdefg"), st.sampled_from("pqrs")), st.booleans()))
def test_the_order_of_votes_does_not_matter(table):
    votes = [Vote(judge, question, good) for (judge, question), good in table.items()]
    assert sorted(settle(votes).labels) == sorted(settle(votes[::-1]).labels)


def test_one_disagreement_does_not_cost_a_judge_their_other_ratings():
    settled = settle([*panel("q", "+++++++-"), Vote("judge 7", "alone", True)])
    assert (settled.dropped_judges, len(settled.labels)) == ({"judge 7"}, 2)
