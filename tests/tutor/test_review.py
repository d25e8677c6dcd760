import json

import pytest

from tests.support.learners import AtTutor
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Ask, Phase
from tutorbot.tutor.turns import TERMINAL, Access, Learner
from tutorbot.tutor.tutor import Tutor


@pytest.fixture
def learner(tutor):
    """Has just finished a lesson."""
    return AtTutor(tutor, Learner("member", Access.MEMBER)).begin().go_until()


def figures(learner):
    return learner.tutor.figures(learner.learner)


def test_the_first_review_is_the_whole_lesson_two_days_later(learner, clock):
    clock.skip(hours=47)
    assert "next review is in 1 hour" in learner.press(Verb.REVIEW).said
    clock.skip(hours=25)
    assert learner.press(Verb.REVIEW).screen.place.total == 12
    learner.press(Verb.SKIP).press(Verb.NEXT).press(Verb.HINT).answer().go_until()
    bars = [(bar.label, bar.count, bar.total) for bar in learner.screen.bars]
    assert bars == [
        ("Before", 0, 6),
        ("After, new", 6, 6),
        ("After, practised", 6, 6),
        ("3 days later", 10, 12),
    ]
    assert figures(learner)["retention"] == {"right": 10, "total": 12}


def test_what_was_forgotten_comes_back_sooner(learner, clock):
    clock.skip(days=2)
    forgotten = learner.press(Verb.REVIEW).screen.prompt
    learner.press(Verb.SKIP).go_until().press(Verb.NEXT)
    assert figures(learner)["due"] == 0
    clock.skip(days=1)
    assert (learner.press(Verb.REVIEW).screen.prompt, learner.screen.place.total) == (forgotten, 1)
    clock.skip(days=1)
    assert figures(learner)["due"] == 12


def test_a_review_left_halfway_resumes(learner, clock):
    clock.skip(days=2)
    second = learner.press(Verb.REVIEW).answer().screen
    assert learner.press(Verb.HOME).press(Verb.REVIEW).screen == second


def test_flagged_questions_leave_the_reviews(learner, clock):
    clock.skip(days=2)
    learner.press(Verb.REVIEW).press(Verb.FLAG)
    assert figures(learner)["due"] == 11
    learner.press(Verb.UNDO)
    assert figures(learner)["due"] == 12


def test_practice_on_demand_leaves_the_schedule_alone(learner):
    before = figures(learner)["next_due"]
    assert learner.press(Verb.AGAIN).screen.place.total == 12
    weak = learner.screen.prompt
    learner.press(Verb.SKIP).go_until()
    assert figures(learner)["next_due"] == before
    assert learner.press(Verb.WEAKEST).screen.prompt == weak


def test_an_unfinished_lesson_cant_be_practised(tutor):
    assert "Finish that lesson first" in AtTutor(tutor).begin().press(Verb.AGAIN).said


def test_i_was_right_is_remembered(tutor):
    learner = AtTutor(tutor).begin().go_until(Phase.POST_TEST)
    prompt = learner.screen.prompt
    learner.type("my own word").go_until().press(Verb.RIGHT, 7).press(Verb.AGAIN)
    while learner.screen.prompt != prompt:
        learner.answer()
    assert learner.type("my own word").said.startswith("Right")


def test_missed_questions_can_be_practised_from_the_report(tutor):
    learner = AtTutor(tutor).begin().go_until(Phase.POST_TEST)
    missed = learner.screen.prompt
    learner.type("?").go_until().press(Verb.MISSED)
    assert (learner.screen.prompt, learner.screen.place.total) == (missed, 1)


def test_reminders_come_once_a_day_at_the_time_of_the_last_study(learner, clock):
    learner.press(Verb.REMIND)
    studied, reminded = clock.now, []
    with Tutor(clock=clock) as restarted:
        for _ in range(4 * 24 * 2):
            clock.skip(hours=0.5)
            reminded += [
                (clock.now - studied) / 3600 for door in (learner.tutor, restarted) if door.claim_reminders()
            ]
    assert reminded == [48, 72, 96]
    learner.press(Verb.REMIND, "off")
    clock.skip(days=1)
    assert learner.tutor.claim_reminders() == []


def test_progress_pools_the_lessons(tutor):
    learner = AtTutor(tutor).begin().go_until().begin(title="Again").go_until(knows=lambda _: False)
    pooled = tutor.figures(TERMINAL)["pooled"]
    assert (pooled["lessons"], pooled["total"], pooled["gain"], pooled["normalised_change"]) == (
        2,
        12,
        50,
        0.5,
    )
    assert "Gain: +50 points" in " ".join(learner.press(Verb.STATS).screen.lines)


def test_deleting_a_lesson_asks_first_and_takes_its_reviews(learner, clock):
    clock.skip(days=2)
    assert isinstance(learner.press(Verb.REVIEW).press(Verb.DELETE).press(Verb.CANCEL).screen, Ask)
    learner.press(Verb.DELETE).type("1")
    assert (figures(learner)["lessons"], figures(learner)["due"]) == ([], 0)
    assert json.loads(learner.press(Verb.MYDATA).remarks[0].data)["documents"] == []


def test_all_data_can_be_taken_out(learner):
    data = json.loads(learner.press(Verb.FLAG, 1).press(Verb.MYDATA).remarks[0].data)
    assert [len(data[name]) for name in ("lessons", "answers", "ratings", "questions", "documents")] == [
        1,
        24,
        1,
        10,
        1,
    ]


def test_an_export_leaves_out_flagged_questions(learner):
    flagged = learner.screen.groups[0].rows[0].text
    exported = json.loads(learner.press(Verb.FLAG, 1).press(Verb.EXPORT, "json").remarks[0].data)
    assert len(exported) == 10
    assert flagged not in [question["prompt"] for question in exported]


def test_a_question_flagged_in_the_report_leaves_a_review_already_begun(learner, clock):
    clock.skip(days=2)
    first = learner.press(Verb.REVIEW).screen.prompt
    rows = [row for group in learner.press(Verb.RESUME, 1).screen.groups for row in group.rows]
    learner.press(Verb.FLAG, next(row.number for row in rows if row.text == first))
    assert learner.press(Verb.REVIEW).screen.prompt != first


def test_reviewing_a_shared_question_brings_no_first_review_forward(learner, clock):
    clock.skip(days=2)
    learner.begin(title="The same again").go_until()
    learner.press(Verb.REVIEW).go_until(knows=lambda _: False).press(Verb.NEXT)
    clock.skip(days=1)
    assert "day later" not in str(learner.press(Verb.REVIEW).go_until().screen.bars)
    clock.skip(days=30)
    assert figures(learner)["due"] == 12
