import csv
import io
import json

import pytest

from tests.support.learners import AtTutor
from tests.support.texts import made_up_plan, material
from tutorbot.dialogue.events import Request, Verb
from tutorbot.dialogue.preview import Preview
from tutorbot.dialogue.replies import Ask, Home, Phase, on_offer
from tutorbot.sources.source import Sample
from tutorbot.tutor.turns import Access, Learner

TEACHER = Learner("teacher", Access.MEMBER)


@pytest.fixture
def teacher(tutor):
    return AtTutor(tutor, TEACHER).begin(Preview("Crates", "", material()[0].id, made_up_plan(spares=4)))


def pupil(tutor, token, name):
    return AtTutor(tutor, Learner(name, Access.PUPIL, name)).press(Verb.JOIN, token)


def publish(teacher):
    return teacher.press(Verb.PUBLISH).remarks[0].token


def listed(screen):
    return [row.text for group in screen.groups for row in group.rows]


def test_a_dropped_question_is_replaced_and_rated(teacher):
    dropped = listed(teacher.screen)[0]
    teacher.press(Verb.DROP, 1).press(Verb.WHY, "unimportant")
    assert len(listed(teacher.screen)) == 16
    assert dropped not in listed(pupil(teacher.tutor, publish(teacher), "first").go_until().screen)
    assert json.loads(teacher.press(Verb.MYDATA).remarks[0].data)["ratings"][0]["reason"] == "unimportant"


def test_sharing_takes_the_text_being_studied(tutor):
    teacher = AtTutor(tutor, TEACHER).ask_for(Request(Sample("computing")))
    teacher.press(Verb.SHARE).ask_for(None)
    assert len(listed(teacher.screen)) == 16


def test_every_second_pupil_has_the_forms_swapped(teacher):
    token = publish(teacher)
    first, second = (listed(pupil(teacher.tutor, token, name).go_until().screen) for name in ("one", "two"))
    assert (first[:6], first[6:12]) == (second[6:12], second[:6])


def test_a_pupil_is_told_what_is_seen_and_can_do_nothing_else(teacher):
    learner = pupil(teacher.tutor, publish(teacher), "one")
    assert "will see your name" in learner.said
    assert teacher.tutor.admits("one")
    assert not teacher.tutor.admits("stranger")
    for verb in (Verb.LEARN, Verb.PRACTICE, Verb.SHARE, Verb.RESULTS, Verb.EXPORT, Verb.DELETE, Verb.RATE):
        assert "nothing else" in learner.press(verb).said
    assert learner.key[learner.screen.prompt].encode() not in learner.press(Verb.MYDATA).remarks[0].data
    assert isinstance(learner.press(Verb.HOME).type("Volcano").screen, Home)
    assert {action.verb for action in on_offer(learner.screen)} == {Verb.RESUME, Verb.STATS}


def test_a_link_is_capped_and_revocable_and_joining_twice_resumes(teacher):
    tutor = teacher.tutor
    telegram = tutor.settings.telegram.model_copy(update={"class_size": 2})
    tutor.settings = tutor.settings.model_copy(update={"telegram": telegram})
    token = publish(teacher)
    pupil(tutor, token, "one").answer()
    assert pupil(tutor, token, "one").screen.place.number == 2
    assert "closed or full" in pupil(tutor, token[:-1], "guesser").said
    assert isinstance(pupil(tutor, token, "two").screen, Ask)
    assert "closed or full" in pupil(tutor, token, "three").said
    token = publish(teacher.begin(Preview("Crates", "", material()[0].id, made_up_plan())))
    teacher.press(Verb.REVOKE).type("1")
    assert "closed or full" in pupil(tutor, token, "three").said


def test_results_are_the_teachers_alone(teacher):
    token = publish(teacher)
    hard = pupil(teacher.tutor, token, "=1+1").go_until(Phase.POST_TEST)
    missed = hard.screen.prompt
    hard.type("?").go_until()
    flagger = pupil(teacher.tutor, token, "two")
    flagged = flagger.screen.prompt
    flagger.press(Verb.FLAG)
    results = teacher.press(Verb.RESULTS).screen
    assert results.lines[0].startswith("1 of 2 pupils finished")
    assert listed(results) == [missed, flagged]
    rows = list(
        csv.reader(io.StringIO(teacher.press(Verb.RESULTS, "csv").remarks[0].data.decode("utf-8-sig")))
    )
    assert rows[1][1:7] == ["yes", "6", "0", "5", "6", "83"]
    assert not rows[1][0].startswith("=")
    assert (
        "no such lesson"
        in AtTutor(teacher.tutor, Learner("colleague", Access.MEMBER)).press(Verb.RESULTS, 1).said
    )


def test_a_pupil_finds_no_answer_key_and_gets_no_second_try(teacher):
    token = publish(teacher)
    learner = AtTutor(teacher.tutor, Learner("one", Access.MEMBER)).press(Verb.JOIN, token)
    answer = learner.key[learner.screen.prompt]
    assert answer.encode() not in learner.press(Verb.GOOD).press(Verb.MYDATA).remarks[0].data
    assert all("your teacher's" in learner.press(verb).said for verb in (Verb.EXPORT, Verb.DELETE))
    assert "used it before" in learner.press(Verb.FORGET).type("1").press(Verb.JOIN, token).said


def test_a_corrected_answer_is_no_longer_missed(teacher):
    pupil(teacher.tutor, publish(teacher), "one").go_until(Phase.POST_TEST).type("mine").go_until().press(
        Verb.RIGHT, 7
    )
    assert listed(teacher.press(Verb.RESULTS).screen) == []


def test_share_takes_a_source_that_is_still_being_read(tutor):
    request = AtTutor(tutor, TEACHER).type("Volcano").press(Verb.SHARE).screen.request
    assert (request.source.words, request.mode) == ("Volcano", "share")
