from hypothesis import given, settings
from hypothesis import strategies as st

from tutorbot.grading.grader import grade
from tutorbot.grading.verdict import Change, Context

FRAGMENTS = (
    "a an the and or of in to per cent half second third twenty one point million hundred July AD between "
    "Dr King Jr. van II yeast yeest Yeast km 0 7 04 1914 1,000 .5 ٣ ² ½ - – / ( ) , ; "
    "^ $ % ° ' ö İ ß \u0338 \ud800"
)
tricky = st.lists(st.sampled_from([*FRAGMENTS.split(), " "]), max_size=6)
texts = st.text(max_size=40) | tricky.map(" ".join) | tricky.map("".join)
contexts = st.builds(Context, st.tuples(texts), st.tuples(texts), texts, texts)
terms = st.sampled_from(["cell membrane", "Treaty of Versailles", "Ångström", "carbon and oxygen"])
numbers = st.integers(-(10**15), 10**15)


def spelled(verdict, side):
    return "".join(piece.text for piece in verdict.difference if piece.change in (Change.SAME, side))


@settings(max_examples=300)
@given(texts, texts, contexts)
def test_any_text_gets_a_verdict_and_a_remembered_answer_is_right(expected, typed, context):
    assert grade(expected, typed, context) == grade(expected, typed, context)
    assert grade(expected, typed, Context(aliases=(typed,))).correct == bool(typed.strip())


@given(texts.filter(str.strip))
def test_an_answer_is_right_for_itself(text):
    assert grade(text, f"  {text} ").correct


@given(terms, st.data())
def test_the_difference_spells_both_answers(term, data):
    start = data.draw(st.integers(0, len(term)))
    typed = (term[:start] + term[start + data.draw(st.integers(1, 9)) :]).strip()
    verdict = grade(term, typed)
    if verdict.difference:
        assert spelled(verdict, Change.MISSING) == term
        assert spelled(verdict, Change.EXTRA).lower() == typed.lower()


@given(numbers, st.integers(-10, 10) | numbers)
def test_numbers_are_right_only_when_equal(number, offset):
    assert grade(f"{number:,}", str(number + offset)).correct == (offset == 0)


@given(terms, st.sampled_from(["not {}", "{} or yeast", "yeast, {}", "{} 2", "anti-{}"]))
def test_a_negation_or_a_second_guess_earns_nothing(term, pattern):
    assert not grade(term, pattern.format(term)).correct
