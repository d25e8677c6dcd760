"""Learners who talk to the dialogue, or to the tutor, as a front-end would."""

from tests.support.texts import made_up_plan, material
from tutorbot.dialogue.events import Pressed, Request, Stored, Typed, Verb
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.machine import step
from tutorbot.dialogue.replies import Ask, Phase, Report, Working
from tutorbot.lesson.plan import questions_of
from tutorbot.store import documents
from tutorbot.tutor.turns import TERMINAL, Ready


class Talker:
    """`key` maps prompts to their answers."""

    def type(self, text):
        return self.send(Typed(text))

    def press(self, verb, value=""):
        return self.send(Pressed(verb, str(value)))

    @property
    def phase(self):
        return self.screen.place.phase if hasattr(self.screen, "place") else None

    @property
    def said(self):
        return " ".join(getattr(remark, "text", "") for remark in self.remarks)

    def answer(self, right=True):
        return self.type(self.key[self.screen.prompt] if right else "?")

    def go_until(self, phase=None, knows=lambda phase: phase is not Phase.PRE_TEST):
        """Up to the phase, or else to the report."""
        while not (self.phase is phase if phase else isinstance(self.screen, Report)):
            self.answer(knows(self.phase)) if isinstance(self.screen, Ask) else self.press(Verb.NEXT)
        return self


class InMemory(Talker):
    def __init__(self, state, questions=None):
        self.state, self.remarks, self.records = state, (), []
        self.key = {q.prompt: q.answer for q in questions or questions_of(state.plan.pairs)}
        self.screen = state.view()

    def send(self, event):
        self.last = step(self.state, event)
        self.state, self.remarks, self.screen = self.last.state, self.last.remarks, self.last.state.view()
        self.records += self.last.records
        return self


def in_lesson(seed=0, **options):
    return InMemory(Lesson("Crates", "", made_up_plan(seed, **options)))


class AtTutor(Talker):
    def __init__(self, tutor, learner=TERMINAL):
        self.tutor, self.learner = tutor, learner
        self.key = {question.prompt: question.answer for question in material(24)[1]}
        self.send(None)

    def send(self, event, **options):
        self.turn = self.tutor.send(self.learner, event, **options)
        self.screen, self.remarks = self.turn.screen, self.turn.remarks
        return self

    def ask_for(self, request):
        """Through the real readers and pipeline."""
        self.send(request)
        while isinstance(self.screen, Working):
            self.send(self.tutor.prepare(self.learner, self.screen.request), at=self.turn.position)
        return self

    def begin(self, activity=None, title="Crates", seed=0):
        """A lesson on made-up material."""
        document, _ = material(title=title)
        self.press(Verb.HOME).send(Request(Stored(document.id)))
        with self.tutor.database.writing() as db:
            documents.keep(db, self.learner.id, document, self.tutor.clock())
        return self.send(Ready(activity or Lesson(title, "", made_up_plan(seed)), document.id))


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now

    def skip(self, days=0.0, hours=0.0):
        self.now += (days * 24 + hours) * 3600
