"""Writes a database with something of every kind in it, for tests/store/released.

python -m tests.support.release > tests/store/released/VERSION.sql
"""

import sqlite3
import tempfile
from contextlib import closing
from random import Random

from tests.support.learners import AtTutor, Clock
from tests.support.texts import made_up_plan, material
from tutorbot.dialogue.drill import drill_of
from tutorbot.dialogue.events import Typed, Verb
from tutorbot.dialogue.practice import Practice, Purpose
from tutorbot.dialogue.preview import Preview
from tutorbot.dialogue.replies import Phase
from tutorbot.settings import Settings
from tutorbot.tutor.mailbox import Mailbox
from tutorbot.tutor.retraining import retrain_shared
from tutorbot.tutor.turns import Access, Learner
from tutorbot.tutor.tutor import Tutor
from tutorbot_telegram.display import Bookmark

TEACHER, PUPIL = Learner("telegram:1", Access.MEMBER, "Teacher"), Learner("telegram:2", Access.PUPIL, "Pupil")


def fill(tutor):
    learner = AtTutor(tutor).begin(title="Finished")
    learner.press(Verb.FLAG, "obvious").press(Verb.GOOD).type("my own words").go_until().press(Verb.RIGHT, 1)
    tutor.clock.skip(days=3)
    learner.press(Verb.REVIEW).go_until()
    drill = drill_of(Phase.PRACTICE, material(24)[1][20:], "Practice")
    learner.begin(Practice("Practice", Purpose.NEW, drill)).type("a guess")
    learner.begin(title="Unfinished", seed=1).go_until(Phase.POST_TEST).answer()

    teacher = AtTutor(tutor, TEACHER).begin(Preview("Shared", "", material()[0].id, made_up_plan(spares=4)))
    token = teacher.press(Verb.PUBLISH).remarks[0].token
    teacher.press(Verb.REMIND, "on").press(Verb.LEARN, "Tides")
    pupil = AtTutor(tutor, PUPIL).press(Verb.JOIN, token).send(Typed("?"), key="update 7").go_until()
    pupil.press(Verb.NEXT)
    Mailbox(tutor).receive({8: '{"update_id": 8}'})
    Mailbox(tutor).settle([], PUPIL.id, Bookmark(pupil.turn.position, (5,)))
    retrain_shared(tutor)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(database={"url": f"sqlite:///{folder}/release.db"})
        with Tutor(settings, Clock(), Random(0)) as tutor:
            fill(tutor)
        with closing(sqlite3.connect(f"{folder}/release.db")) as written:
            print(*written.iterdump(), sep="\n")
