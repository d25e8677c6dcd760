import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutorbot.questions.sentences import split


@pytest.mark.parametrize(
    "sentences",
    [
        ["Iron rusts.", "Does gold?", "It never does!", "That is why it lasts."],
        ["Dr. Snow traced cholera to a pump on Broad St. in 1854.", "The handle was removed."],
        ["J. J. Thomson found the electron.", "W. H. Bragg studied crystals."],
        ["The U.S. Senate met.", "It sat in the U.S.", "The vote was close."],
        ["Some gases, e.g. Argon, are inert.", "See Fig. 3 and Brown v. Board."],
        ["Pi is about 3.14.", "22 sevenths is close."],
        ['She called it "radioactivity."', "(The word stuck.)", "Others used it."],
        ["Lime is made by heating chalk (see Ch. Two. It is short) in a kiln.", "Kilns are hot."],
        ["Scurvy comes from a lack of vitamin C.", "The cure is fruit."],
        ["1. Water boils when heated."],
    ],
)
def test_splits_where_a_reader_would(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split(text)] == sentences


@given(st.lists(st.text("aB1.!?()\"'é", min_size=1, max_size=6), max_size=30))
def test_the_sentences_put_together_are_the_text(words):
    text = " ".join(words)
    assert " ".join(text[start:end] for start, end in split(text)) == text
