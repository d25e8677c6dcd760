import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutorbot.lesson.gain import Result, Tally
from tutorbot.lesson.hints import HIDDEN, MOST_HINTS, hint


def test_the_interval_is_agresti_and_caffos():
    # (5/8 - 3/8) ± 1.2816 · √(2 · 3/8 · 5/8 / 8)
    assert Tally(6, 2, 4).interval == pytest.approx((-6.02, 56.02), abs=0.01)
    assert Tally(6, 2, 4).gain == pytest.approx(33.33, abs=0.01)


@pytest.mark.parametrize(
    ("before", "after", "change"), [(20, 60, 0.5), (40, 30, -0.25), (5, 5, 0), (100, 100, None)]
)
def test_normalised_change(before, after, change):
    assert Tally(100, before, after).normalised_change == change


def test_words_claim_only_what_the_interval_allows():
    unsure, clear = Tally(6, 2, 4), Tally(6, 0, 5)
    assert "can't tell for sure" in " ".join(Result(unsure, unsure).in_words())
    assert "clear gain" in " ".join(Result(clear, clear).in_words())
    assert "Normalised" not in " ".join(Result(clear, clear).in_words())
    assert "Normalised change: +0.83" in " ".join(Result(clear, clear).in_words(pooled=True))


def test_hints_grow():
    assert [hint("fault line", level) for level in range(3)] == ["", "f···· ····", "fau·· li··"]


@given(st.text("abcé019 -'", min_size=1).filter(lambda text: any(c.isalnum() for c in text)))
def test_no_hint_is_the_answer(answer):
    assert HIDDEN in hint(answer, MOST_HINTS)
