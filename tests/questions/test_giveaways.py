import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutorbot.grading.verdict import Context
from tutorbot.questions.giveaways import occurrences, shows_answer
from tutorbot.questions.question import Question


def question(answer, *aliases):
    return Question(f"{answer} is the answer.", 0, len(answer), context=Context(aliases))


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Arteries and veins", question("artery")),
        ("How rivers erode, and what is eroded", question("eroding")),
        ("The light-year", question("light year")),
        ("Where RNA is made", question("ribonucleic acid (RNA)", "ribonucleic acid", "RNA")),
        ("Faraday's lectures", question("Michael Faraday", "Faraday")),
    ],
)
def test_shows(text, asked):
    assert shows_answer(text, asked)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("A region of the brain", question("ion")),
        ("Light takes a year", question("light year")),
        ("A base pairs with a partner", question("adenine (A)", "adenine", "A")),
        ("Doctors who travel", question("World Health Organization", "WHO")),
    ],
)
def test_does_not_show(text, asked):
    assert not shows_answer(text, asked)


@given(st.text(max_size=60), st.lists(st.text(max_size=8), max_size=3))
def test_occurrences_lie_in_the_text_in_order_and_apart(text, names):
    edges = [edge for span in occurrences(text, names) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
