"""Any event, in any state: the tutor answers, and what it stored shows the same screen again."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.support.learners import AtTutor, Clock
from tests.support.texts import made_up_plan, material
from tutorbot.dialogue.drill import drill_of
from tutorbot.dialogue.events import Pressed, Typed, Verb
from tutorbot.dialogue.practice import Practice, Purpose
from tutorbot.dialogue.preview import Preview
from tutorbot.dialogue.rating import Candidate
from tutorbot.dialogue.replies import Ask, Phase, Report, on_offer
from tutorbot.settings import DatabaseSettings, Settings
from tutorbot.store.codec import decode, encode
from tutorbot.tutor.turns import OUTSIDE, Access, Dealt, Failed, Learner, Turn
from tutorbot.tutor.tutor import Tutor

DOCUMENT, QUESTIONS = material()
ANY_TEXT = st.text(st.characters(), max_size=12) | st.sampled_from(
    ["", "?", "1", "2", "good", "9" * 30, "\ud800", "²"]
)


class AnyEvent(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.clock = tempfile.TemporaryDirectory(), Clock()
        database = DatabaseSettings(url=f"sqlite:///{Path(self.folder.name) / 'test.db'}")
        self.learner = AtTutor(
            Tutor(Settings(database=database), self.clock), Learner("someone", Access.MEMBER)
        )
        self.seen = []

    def teardown(self):
        self.learner.tutor.database.close()
        self.folder.cleanup()

    @initialize(phase=st.sampled_from([Phase.PRE_TEST, Phase.STUDY, Phase.PRACTICE, Phase.POST_TEST, None]))
    def in_a_lesson(self, phase):
        self.learner.begin().go_until(phase)

    @rule(preview=st.booleans())
    def in_something_else(self, preview):
        practice = Practice("Crates", Purpose.NEW, drill_of(Phase.PRACTICE, QUESTIONS[:2], "Crates"))
        self.learner.begin(Preview("Crates", "", DOCUMENT.id, made_up_plan()) if preview else practice)

    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=6))
    def take_offers(self, picks):
        for pick in picks:
            if offers := on_offer(self.learner.screen):
                self.learner.send(offers[pick % len(offers)].event, at=self.learner.turn.position)
                assert "does nothing" not in self.learner.said

    @rule()
    def answer(self):
        if isinstance(self.learner.screen, Ask):
            self.learner.answer()

    @rule(event=st.builds(Typed, ANY_TEXT) | st.builds(Pressed, st.sampled_from(Verb), ANY_TEXT))
    def anything(self, event):
        self.learner.send(event)

    @rule(outcome=st.sampled_from([Failed("No."), Dealt(tuple(Candidate(q) for q in QUESTIONS[:2]))]))
    def work_ends(self, outcome):
        self.learner.send(outcome)

    @rule(pick=st.integers(0, 99), verb=st.sampled_from(Verb))
    def old_button(self, pick, verb):
        self.learner.send(Pressed(verb), at=self.seen[pick % len(self.seen)])

    @rule()
    def days_pass(self):
        self.clock.skip(days=3)

    @invariant()
    def nothing_is_lost(self):
        turn = self.learner.turn
        self.seen.append(turn.position)
        assert decode(Turn, encode(turn)) == turn
        if turn.position != OUTSIDE:
            assert self.learner.tutor.send(self.learner.learner, None).screen == turn.screen
        if isinstance(turn.screen, Report):
            assert all(0 <= bar.count <= bar.total for bar in turn.screen.bars)


TestAnyEvent = AnyEvent.TestCase
TestAnyEvent.settings = settings(max_examples=40, stateful_step_count=30)
