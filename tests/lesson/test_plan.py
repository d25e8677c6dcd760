from dataclasses import replace
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tutorbot
from tests.support.texts import WORDS, made_up_plan, material, question_in
from tutorbot.errors import SourceError
from tutorbot.lesson.passages import pages
from tutorbot.lesson.plan import make_plan, pool_size, questions_of
from tutorbot.questions.giveaways import shows_answer
from tutorbot.questions.question import Kind
from tutorbot.sources.document import Block, Document
from tutorbot.sources.samples import SAMPLES


def assert_gives_nothing_away(plan):
    for dealt in (plan, plan.swapped()):
        a, b = (dealt.in_order(getattr(pair, form) for pair in dealt.pairs) for form in "ab")
        post_test = a if plan.repeated else b + a
        for position, asked in enumerate(post_test):
            assert not any(shows_answer(asked.prompt, later) for later in post_test[position + 1 :])


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_sample_gives_two_full_forms_and_spares(sample):
    document = tutorbot.read(f"sample:{sample}")
    ranked = tutorbot.make_questions(document, pool_size(6))
    for seed in range(5):
        plan = make_plan(document, ranked, 6, Random(seed))
        assert (plan.size, len(questions_of(plan.pairs))) == (6, 16)
        assert_gives_nothing_away(plan)
        studied = pages(
            line for question in questions_of(plan.pairs[:6]) for line in plan.passages[question.id]
        )
        text = " ".join(passage.text for page in studied for passage in page)
        assert 3 <= len(studied) <= 4
        assert all(text.count(question.sentence) == 1 for question in questions_of(plan.pairs[:6]))


@given(st.lists(st.sets(st.sampled_from(WORDS), max_size=3), min_size=8, max_size=24), st.integers(0, 99))
def test_no_prompt_shows_an_answer_still_to_come(mentions, seed):
    questions = [
        question_in(f"The {word} lies beside {' and '.join(sorted(others - {word}))} box {n}.", word, n)
        for n, (word, others) in enumerate(zip(WORDS, mentions, strict=False))
    ]
    document = Document("Boxes", tuple(Block(question.sentence) for question in questions))
    assert_gives_nothing_away(make_plan(document, questions, 6, Random(seed)))


def test_partners_are_alike_and_dealt_at_random():
    plans = [made_up_plan(seed) for seed in range(60)]
    differences = [pair.a.difficulty - pair.b.difficulty for plan in plans for pair in plan.pairs]
    assert mean(map(abs, differences)) < 0.2  # two at random differ by a third
    assert abs(mean(differences)) < 0.03


@pytest.mark.parametrize(
    ("count", "size", "repeated"), [(11, 5, False), (8, 4, False), (7, 6, True), (2, 2, True)]
)
def test_a_short_text_shrinks_the_tests_and_then_repeats_them(count, size, repeated):
    plan = made_up_plan(count=count)
    assert (plan.size, plan.repeated) == (size, repeated)


def test_a_glossary_repeats_its_questions():
    document, questions = material()
    assert make_plan(document, [replace(q, kind=Kind.DEFINITION) for q in questions], 6, Random(0)).repeated


def test_one_question_is_no_lesson():
    with pytest.raises(SourceError, match="only one good question"):
        made_up_plan(count=1)
