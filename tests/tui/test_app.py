import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib.resources import files
from random import Random

import pytest
from textual.events import Paste

from tests.support.front_ends import InTui, eventually
from tests.support.learners import AtTutor
from tests.support.texts import WORDS, question_in
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.replies import Home, Phase, Report
from tutorbot.lesson.plan import make_plan
from tutorbot.sources.document import Block, Document
from tutorbot.store import database
from tutorbot.tutor.tutor import Tutor
from tutorbot_tui.app import LIGHT, TutorApp
from tutorbot_tui.frame import KeyBar
from tutorbot_tui.views.view import Field

SAMPLE = (files("tutorbot.sources.samples") / "science.md").read_text()
MARKUP = "[/x] [NaCl] [@click=app.quit]\\"


@pytest.fixture
def learner():
    with Tutor() as tutor:
        yield AtTutor(tutor)


async def test_one_key_starts_a_sample_and_escape_keeps_the_lesson():
    async with InTui() as tui:
        await tui.keys("enter")
        await tui.keys(*"rock", "enter", "escape")
        assert "Unfinished" in tui.shown
        await tui.keys("enter")
        assert "Pre-test" in tui.shown
        assert tui.app.turn.screen.place.number == 2


async def test_the_file_picker_opens_a_file(tmp_path, monkeypatch):
    (tmp_path / "a [bold] folder").mkdir()
    (tmp_path / "a [bold] folder" / "notes.md").write_text(SAMPLE)
    monkeypatch.chdir(tmp_path)
    async with InTui() as tui:
        await tui.keys("ctrl+o", "enter", "enter")
        await eventually(lambda: tui.app.turn.under_way)
        assert tui.app.turn.screen.place.phase is Phase.PRE_TEST


async def test_pasting_many_lines_keeps_them_all():
    async with InTui() as tui:
        tui.app.post_message(Paste(SAMPLE))
        await eventually(lambda: len(tui.app.screen_stack) == 2)
        await tui.pilot.pause()
        await tui.keys("ctrl+p")
        await eventually(lambda: tui.app.turn.under_way)
        assert (tui.app.turn.screen.place.phase, tui.app.turn.screen.place.total) == (Phase.PRACTICE, 12)


async def test_a_refused_source_stays_in_the_field_to_be_mended():
    async with InTui() as tui:
        await tui.type(f"./{MARKUP}.txt")
        assert "no such file" in tui.shown
        assert tui.app.view.query_one(Field).value == f"./{MARKUP}.txt"


async def test_markup_shows_literally_on_every_screen(learner):
    questions = [
        replace(question_in(f"Box {n} {MARKUP} holds {word}.", word, n), section=MARKUP)
        for n, word in enumerate(WORDS)
    ]
    document = Document(MARKUP, tuple(Block(question.sentence) for question in questions))
    learner.begin(Lesson(MARKUP, MARKUP, make_plan(document, questions, 4, Random(0))))
    async with InTui() as tui:
        while not isinstance(tui.app.turn.screen, Report):
            assert MARKUP in tui.shown or "post-test" in tui.shown
            await (tui.type(MARKUP) if hasattr(tui.app.turn.screen, "hint") else tui.press(Verb.NEXT))
        for keys in ([], ["escape"], ["ctrl+s"], ["d"]):
            await tui.keys(*keys)
            assert MARKUP in tui.shown


async def test_the_footer_can_be_clicked(learner):
    learner.begin()
    async with InTui() as tui:
        await tui.pilot.pause()
        column = str(tui.app.query_one(KeyBar).render()).index("Don't know")
        await tui.pilot.click(KeyBar, offset=(column + 2, 0))
        assert tui.app.turn.screen.place.number == 2


async def test_a_locked_database_keeps_the_typed_answer(learner, home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    learner.begin()
    async with InTui() as tui:
        with closing(sqlite3.connect(home / "tutorbot.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            await tui.type("basalt")
            assert "locked" in tui.shown
        await tui.keys("enter")
        assert tui.app.turn.screen.place.number == 2


async def test_exports_never_overwrite(learner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    learner.begin().go_until()
    async with InTui() as tui:
        await tui.press(Verb.RESUME, 1)
        await tui.keys("e", "enter", "e", "enter")
        assert sorted(path.name for path in tmp_path.glob("*.apkg")) == ["crates (2).apkg", "crates.apkg"]


async def test_reviewing_and_deleting_from_home(clock):
    clock.now = 1_000_000_000
    with Tutor(clock=clock) as tutor:
        AtTutor(tutor).begin().go_until()
    async with InTui() as tui:
        await tui.keys("ctrl+r")
        assert "Review" in tui.shown
        await tui.keys("escape", "down", "end", "d", "enter")
        assert isinstance(tui.app.turn.screen, Home)
        assert "Past lessons" not in tui.shown


async def test_help_opens_and_the_theme_is_remembered():
    async with InTui() as tui:
        await tui.keys("f1")
        assert "pre-test" in tui.shown
        await tui.keys("escape", "f9")
    assert TutorApp().theme == LIGHT


async def test_a_bad_setting_ends_the_app_with_its_message(home):
    (home / "config.toml").write_text("colour = 1")
    app = TutorApp()
    async with app.run_test():
        await eventually(lambda: app.failure)
    assert "no setting called colour" in app.failure
