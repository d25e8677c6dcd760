import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

from tests.support.learners import AtTutor
from tutorbot.dialogue.events import Verb
from tutorbot.errors import StoreError
from tutorbot.store import database
from tutorbot.store.database import REVISION, Database
from tutorbot.store.tables import metadata
from tutorbot.tutor.tutor import Tutor


def test_the_migrations_build_the_declared_tables(tutor):
    with tutor.database.reading() as db:
        context = MigrationContext.configure(db)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []


def test_several_can_open_a_new_database_at_once(database_url):
    def revision(_):
        with closing(Database(database_url)) as opened, opened.reading() as db:
            return db.scalar(text("SELECT version_num FROM alembic_version"))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(revision, range(4))) == {REVISION}


def test_a_database_from_a_newer_release_is_refused(tutor):
    with tutor.database.writing() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with Tutor() as older, pytest.raises(StoreError, match="newer tutorbot"):
        AtTutor(older)


def test_a_file_that_is_no_database_is_named_and_left_alone(home):
    (home / "tutorbot.db").write_text("my notes " * 100)
    with Tutor() as tutor, pytest.raises(StoreError, match=r"tutorbot\.db.*not a database"):
        AtTutor(tutor)
    assert (home / "tutorbot.db").read_text() == "my notes " * 100


def test_a_locked_database_says_so_and_loses_nothing(home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with Tutor() as tutor, closing(sqlite3.connect(home / "tutorbot.db")) as other:
        learner = AtTutor(tutor).begin().answer()
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            learner.answer()
        other.rollback()
        assert learner.answer().screen.place.number == 3


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "readonly")]
)
def test_a_database_that_cant_be_written_says_so_and_loses_nothing(pragma, cause):
    with Tutor() as tutor:
        learner = AtTutor(tutor).begin().answer()
        with tutor.database.reading() as db:
            event.listen(db.engine, "checkout", lambda connection, *_: connection.execute(f"PRAGMA {pragma}"))
        with pytest.raises(StoreError, match=cause):
            learner.begin(title="Another")
    with Tutor() as tutor:
        assert AtTutor(tutor).press(Verb.RESUME, 1).screen.place.number == 2


def test_an_unreachable_server_is_named_without_its_password():
    with (
        pytest.raises(StoreError, match=r"127\.0\.0\.1:9") as raised,
        Database("postgresql://me:secret@127.0.0.1:9/x").reading(),
    ):
        pass
    assert "secret" not in str(raised.value)
