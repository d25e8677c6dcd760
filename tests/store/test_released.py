"""What each release stored opens whole. tests/support/release.py says what is in the dumps."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import func, select

from tests.support.learners import AtTutor
from tests.support.release import PUPIL, TEACHER
from tutorbot.dialogue.events import Request, Typed, Verb, Words
from tutorbot.dialogue.replies import Phase
from tutorbot.store import documents
from tutorbot.store.tables import metadata
from tutorbot.tutor.mailbox import Mailbox
from tutorbot.tutor.retraining import history
from tutorbot.tutor.turns import TERMINAL
from tutorbot.tutor.tutor import Tutor
from tutorbot_telegram.display import Bookmark

DUMPS = sorted((Path(__file__).parent / "released").glob("*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def rows(request, home):
    """How many each table had."""
    with closing(sqlite3.connect(home / "tutorbot.db")) as old:
        old.executescript(request.param.read_text(encoding="utf-8"))
        names = {name for [name] in old.execute("SELECT name FROM sqlite_master")} & set(metadata.tables)
        return {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}


@pytest.fixture
def tutor(rows, clock):
    clock.skip(days=60)
    with Tutor(clock=clock) as tutor:
        yield tutor


def test_no_row_is_lost(rows, tutor):
    assert all(rows.values())
    with tutor.database.reading() as db:
        assert {n: db.scalar(select(func.count()).select_from(metadata.tables[n])) for n in rows} == rows
        assert all(documents.load(db, id).blocks for id in documents.read_by(db, TERMINAL.id))


def test_unfinished_work_resumes(tutor):
    learner = AtTutor(tutor)
    assert (learner.screen.place.title, learner.screen.place.step) == ("Unfinished", "Post-test 2/12")
    assert learner.go_until().screen.lines[0].startswith("Before 0/6. After: 6/6 on new questions")
    assert learner.press(Verb.RESUME, 2).screen.hint


def test_reports_ratings_and_reviews_are_as_they_were(tutor):
    learner = AtTutor(tutor).press(Verb.RESUME, 1)
    assert learner.screen.lines[0].startswith("Before 1/6. After: 6/6 on new questions")
    assert "my own words · Corrected by you" in learner.screen.groups[0].rows[0].detail
    assert tutor.figures(TERMINAL)["retention"] == {"right": 12, "total": 12}
    assert learner.press(Verb.REVIEW).phase is Phase.REVIEW
    learner.go_until().press(Verb.RESUME, 3).go_until()
    taken_out = json.loads(learner.press(Verb.MYDATA).remarks[0].data)
    assert {(r["label"], r["reason"]) for r in taken_out["ratings"]} == {("Bad", "obvious"), ("Good", None)}
    assert len(history(tutor)) == 1


def test_the_bot_carries_on(tutor):
    assert AtTutor(tutor, TEACHER).screen.request == Request(Words("Tides"))
    assert AtTutor(tutor, TEACHER).press(Verb.RESULTS).screen.lines[0].startswith("1 of 1 pupil finished")
    assert AtTutor(tutor, PUPIL).phase is Phase.RATING
    assert tutor.send(PUPIL, Typed("?"), key="update 7").screen.place.step == "Pre-test 2/6"
    assert Mailbox(tutor).bookmark(PUPIL.id, Bookmark).messages == (5,)
    assert [letter.key for letter in Mailbox(tutor).left_over()[0]] == [8]
