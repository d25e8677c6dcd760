from dataclasses import replace
from random import Random

from tests.support.learners import InMemory, in_lesson
from tests.support.texts import made_up_plan, material, question_in
from tutorbot.dialogue.events import Pressed, Verb
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.records import Label, Overruled, Rated, Reason
from tutorbot.dialogue.replies import Ask, Card, Message, Phase, Report
from tutorbot.lesson.gain import Tally
from tutorbot.lesson.plan import make_plan
from tutorbot.lesson.schedule import Recall
from tutorbot.sources.document import Block, Document


def prompts(learner, phase):
    asked = []
    while learner.phase is phase:
        asked.append(learner.screen.prompt)
        learner.answer()
        assert phase is Phase.PRACTICE or "Right" not in learner.said
    return asked


def test_the_post_test_asks_new_questions_and_then_the_old_ones():
    learner = in_lesson()
    before = prompts(learner, Phase.PRE_TEST)
    after = prompts(learner.go_until(Phase.POST_TEST), Phase.POST_TEST)
    assert after[6:] == before
    assert len(set(after)) == 12


def test_tests_give_no_hints_and_an_empty_line_is_no_answer():
    learner = in_lesson()
    assert "no hints" in learner.press(Verb.HINT).said
    assert learner.type("  ").screen.place.number == 1
    assert "1,000" in learner.type("x" * 1001).said
    assert learner.records == []


def test_only_misses_are_practised():
    learner = in_lesson()
    missed = learner.screen.prompt
    learner.answer(right=False).go_until(Phase.PRACTICE, knows=lambda _: True)
    assert prompts(learner, Phase.PRACTICE) == [missed]


def test_a_question_answered_with_hints_comes_back():
    learner = in_lesson().go_until(Phase.PRACTICE)
    first = learner.screen.prompt
    hints = [learner.type("nonsense").screen.hint, learner.press(Verb.HINT).screen.hint]
    assert hints[0].count("·") > hints[1].count("·") > 0
    learner.answer()
    assert prompts(learner, Phase.PRACTICE)[-1] == first


def test_a_learner_who_never_knows_still_reaches_the_end():
    learner = in_lesson().go_until(knows=lambda _: False)
    assert learner.state.sheet.result().tally == Tally(6, 0, 0, 0)


def test_skipping_shows_the_answer_and_passes_over_the_question():
    learner = in_lesson().go_until(Phase.PRACTICE)
    skipped = learner.screen.prompt
    assert learner.press(Verb.SKIP).screen.answer == learner.key[skipped]
    assert skipped not in prompts(learner.press(Verb.NEXT), Phase.PRACTICE)


def test_i_was_right_in_practice():
    learner = in_lesson().go_until(Phase.PRACTICE).type("a synonym").type("?")
    assert isinstance(learner.screen, Card)
    assert learner.press(Verb.RIGHT).screen.place.number == 2
    assert isinstance(learner.records[-1], Overruled)


def test_spares_step_in_during_the_pre_test_until_there_are_none():
    learner = in_lesson()
    assert [learner.press(Verb.FLAG).screen.place.total for _ in range(3)] == [6, 6, 5]
    assert learner.go_until().state.sheet.result().tally == Tally(5, 0, 5, 5)


def test_a_later_flag_takes_its_pair_out_and_both_figures_are_reported():
    learner = in_lesson().go_until(Phase.POST_TEST).press(Verb.FLAG)
    assert learner.screen.place.total == 10
    report = learner.go_until().screen
    assert report.lines[0] == "Before 0/5. After: 5/5 on new questions, 5/5 on practised ones."
    assert "the gain is +83 points" in report.lines[2]


def test_a_flag_takes_a_reason_and_can_be_undone_until_the_next_answer():
    learner = in_lesson()
    flagged = learner.screen
    learner.press(Verb.FLAG, "obvious")
    assert (learner.records[-1].label, learner.records[-1].reason) == (Label.BAD, Reason.OBVIOUS)
    assert learner.press(Verb.UNDO).screen == flagged
    assert "does nothing" in learner.press(Verb.FLAG).answer().press(Verb.UNDO).said


def test_flagging_the_last_question_shows_no_answers_while_it_can_be_undone():
    learner = in_lesson().go_until(Phase.POST_TEST)
    for _ in range(11):
        learner.answer()
    assert isinstance(learner.press(Verb.FLAG).screen, Message)
    assert isinstance(learner.press(Verb.UNDO).screen, Ask)


def test_flagging_everything_ends_gently():
    learner = in_lesson()
    while isinstance(learner.screen, Ask):
        learner.press(Verb.FLAG)
    assert "nothing to score" in learner.press(Verb.NEXT).screen.lines[0]


def test_a_flag_in_the_report_renumbers_nothing_and_knows_of_the_miss():
    learner = in_lesson().go_until()
    rows = {row.number: row.text for group in learner.screen.groups for row in group.rows}
    left = {row.number: row.text for group in learner.press(Verb.FLAG, 2).screen.groups for row in group.rows}
    assert len(left) == 15
    assert left.items() < rows.items()
    assert next(record for record in learner.records if isinstance(record, Rated)).missed


def test_headings_that_show_an_answer_are_hidden():
    document, questions = material(16)
    questions = [replace(question, section=f"All about {question.answer}") for question in questions]
    plan = make_plan(document, questions, 6, Random(0))
    last = plan.in_order(pair.a for pair in plan.pairs[:6])[-1]
    learner = InMemory(Lesson(f"The {last.answer}", "", plan))
    assert (learner.screen.place.title, learner.screen.place.section) == ("", "")


def test_a_repeated_test_claims_no_gain():
    learner = InMemory(Lesson("Crates", "", made_up_plan(count=5))).go_until()
    assert isinstance(learner.screen, Report)
    assert learner.screen.lines[0] == "Before 0/5. After: 5/5 on the same questions."
    assert "points" not in " ".join(learner.screen.lines)


def test_two_ratings_are_asked_for_once():
    learner = in_lesson().go_until().press(Verb.NEXT)
    assert len(learner.last.then.candidates) == 2
    assert learner.press(Verb.NEXT).last.then is None


def test_an_answer_accepted_in_practice_counts_in_the_post_test():
    learner = in_lesson().go_until(Phase.PRACTICE)
    learner.key[learner.screen.prompt] = "my synonym"
    learner.answer().type("a guess").type("another").press(Verb.RIGHT)
    assert learner.go_until().state.sheet.result().tally.practised == 6


def test_overruling_an_answer_given_with_hints_is_no_unaided_recall():
    learner = (
        in_lesson().go_until(Phase.PRACTICE).press(Verb.HINT).type("a guess").type("?").press(Verb.RIGHT)
    )
    assert [recall for _, recall in learner.state.drill.recalls] == [Recall.HARD]


def test_a_flag_pauses_before_a_prompt_that_shows_its_answer():
    questions = [
        question_in("The first crate holds the basalt.", "basalt"),
        question_in("Beside the basalt lies a magnet.", "magnet", 1),
    ]
    document = Document("Crates", tuple(Block(question.sentence) for question in questions))
    learner = InMemory(Lesson("Crates", "", make_plan(document, questions, 6, Random(0))))
    assert isinstance(learner.press(Verb.FLAG).screen, Message)
    assert "Beside" in learner.press(Verb.NEXT).screen.prompt
    assert "does nothing" in learner.press(Verb.UNDO).said


def test_undoing_a_skip_erases_no_rating():
    rater = in_lesson().go_until().press(Verb.NEXT)
    rating = rater.last.then.react(Pressed(Verb.NEXT)).state
    assert rating.react(Pressed(Verb.UNDO)).records == ()
