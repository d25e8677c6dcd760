"""One suite of conversations, run through every front-end with the real readers, pipeline and database."""

from contextlib import asynccontextmanager
from importlib.resources import files

import pytest

from tests.support.front_ends import InChat, InTui
from tests.support.hosted import InTelegram
from tutorbot.dialogue.events import Verb
from tutorbot.dialogue.replies import Ask, Page, Phase, Report
from tutorbot.store import cards, lessons, ratings
from tutorbot.tutor.tutor import Tutor

pytestmark = pytest.mark.parametrize("kind", [InChat, InTui, InTelegram])


class Person:
    """Works a front-end, and peeks into the store for the right answers."""

    def __init__(self, front_end, tutor):
        self.front_end, self.tutor = front_end, tutor
        self.open, self.type, self.press = front_end.open, front_end.type, front_end.press

    @property
    def screen(self):
        return self.tutor.send(self.front_end.learner, None).screen

    def sees(self, text):
        return " ".join(text.split()) in " ".join(self.front_end.shown.split())

    @property
    def right_answer(self):
        prompt, learner = self.screen.prompt, self.front_end.learner.id
        assert self.sees(prompt)
        with self.tutor.database.reading() as db:
            lesson = (lessons.unfinished(db, learner) or lessons.finished(db, learner))[0]
            questions = [card.question for card in cards.of_lesson(db, lesson.id, asked_only=False)]
        return next(question.answer for question in questions if question.prompt == prompt)

    async def go_until(self, phase=None):
        """Knows the first two answers of the pre-test, and all of them afterwards."""
        while not isinstance(screen := self.screen, Report):
            place = getattr(screen, "place", None)
            if place and place.phase is phase:
                return
            if isinstance(screen, Ask):
                await self.type(
                    "?" if place.phase is Phase.PRE_TEST and place.number > 2 else self.right_answer
                )
                continue
            if isinstance(screen, Page):
                assert all(self.sees(passage.text) for passage in screen.passages)
            await self.press(Verb.NEXT)


@asynccontextmanager
async def person_at(kind, source="sample:science", practice=False):
    front_end = kind()
    with Tutor() as tutor:
        try:
            await front_end.open(source, practice)
            yield Person(front_end, tutor)
        finally:
            await front_end.finish()


async def test_a_whole_lesson_with_a_flag_a_correction_and_ratings(kind):
    async with person_at(kind) as person:
        flagged = person.screen.prompt
        await person.press(Verb.FLAG)
        await person.press(Verb.WHY, "obvious")
        assert person.sees("too obvious")
        await person.go_until(Phase.STUDY)
        passage = person.screen.passages[0].text
        await person.go_until(Phase.POST_TEST)
        assert not person.sees(passage)
        await person.type("my own words")
        assert not person.sees("my own words”")
        await person.go_until()
        assert person.sees("Before 2/6. After: 5/6 on new questions, 6/6 on practised ones.")
        assert person.sees("Gain: +50 points")
        assert not person.sees(flagged)
        await person.press(Verb.RIGHT, 7)
        assert person.sees("Gain: +67 points")
        assert person.sees("the gain is +50 points")
        await person.press(Verb.NEXT)
        assert person.sees("Is this a good question?")
        await person.press(Verb.BAD)
        with person.tutor.database.reading() as db:
            assert len(ratings.refused(db, person.front_end.learner.id)[0]) == 2


async def test_practice_gives_hints_and_feedback(kind):
    async with person_at(kind, "sample:history", practice=True) as person:
        await person.type("[/x] <b>[NaCl]</b> & *so*")
        assert person.sees("[/x] <b>[NaCl]</b> & *so*")
        await person.press(Verb.HINT)
        assert person.sees(person.screen.hint)
        answer = person.right_answer
        await person.type(answer.upper())
        assert person.sees(f"Right: {answer}.")
        answer = person.right_answer
        await person.press(Verb.SKIP)
        assert person.sees(answer)


async def test_a_flag_can_be_undone(kind):
    async with person_at(kind) as person:
        first = person.screen.prompt
        await person.press(Verb.FLAG)
        assert not person.sees(first)
        await person.press(Verb.UNDO)
        assert person.sees(first)


async def test_a_lesson_resumes_at_the_same_question(kind):
    async with person_at(kind) as person:
        await person.type("?")
        second = person.screen.prompt
        await person.open()
        assert person.sees(second)
        await person.type("?")
        assert person.screen.place.number == 3


async def test_pasted_text_is_taught(kind):
    text = (files("tutorbot.sources.samples") / "computing.md").read_text()[:3500]
    async with person_at(kind, text) as person:
        assert person.right_answer in text.replace("*", "")


async def test_a_source_that_fails_is_explained(kind):
    async with person_at(kind, "Photosynthesis") as person:
        assert person.sees("check the address and your network")
        await person.open("sample:computing")
        assert person.screen.place.phase is Phase.PRE_TEST
