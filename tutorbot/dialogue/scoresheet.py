"""The answers of a lesson's two tests, and what they add up to."""

from dataclasses import dataclass

from tutorbot.dialogue.opinions import Opinions
from tutorbot.dialogue.replies import Phase
from tutorbot.grading.verdict import Outcome, Verdict
from tutorbot.lesson.gain import Result, Tally
from tutorbot.lesson.plan import Pair, Plan
from tutorbot.questions.question import Question


@dataclass(frozen=True)
class Answer:
    question: str
    phase: Phase
    typed: str
    verdict: Verdict
    overruled: bool = False

    @property
    def outcome(self) -> Outcome:
        if not self.overruled:
            return self.verdict.outcome
        return Outcome.WRONG if self.verdict.correct else Outcome.CORRECT


@dataclass(frozen=True)
class Scoresheet:
    plan: Plan
    answers: tuple[Answer, ...]
    opinions: Opinions

    def pairs(self, *flagged_in: Phase) -> list[Pair]:
        """The pairs in play, less those flagged (in the given phases). Spares step in during the pre-test."""
        dealt = self.plan.without(self.opinions.flagged(Phase.PRE_TEST))[: self.plan.size]
        flagged = self.opinions.flagged(*flagged_in)
        return [pair for pair in dealt if not pair.ids & flagged]

    def form_a(self) -> list[Question]:
        return self.plan.in_order(pair.a for pair in self.pairs())

    def form_b(self) -> list[Question]:
        return [] if self.plan.repeated else self.plan.in_order(pair.b for pair in self.pairs())

    def test(self, phase: Phase) -> list[Question]:
        return self.form_a() if phase is Phase.PRE_TEST else self.form_b() + self.form_a()

    def to_come(self, phase: Phase) -> list[Question]:
        return [question for question in self.test(phase) if not self.answer(question, phase)]

    def answer(self, question: Question, phase: Phase) -> Answer | None:
        id = question.id
        return next((a for a in self.answers if a.question == id and a.phase is phase), None)

    def result(self) -> Result:
        heeded = [answer for answer in self.answers if answer.outcome is Outcome.CORRECT]
        graded = [answer for answer in self.answers if answer.verdict.correct]
        return Result(
            _tally(self.pairs(), heeded), _tally(self.pairs(Phase.PRE_TEST, Phase.PRACTICE), graded)
        )


def _tally(pairs: list[Pair], right: list[Answer]) -> Tally:
    before = {answer.question for answer in right if answer.phase is Phase.PRE_TEST}
    after = {answer.question for answer in right if answer.phase is Phase.POST_TEST}
    a, b = {pair.a.id for pair in pairs}, {pair.b.id for pair in pairs}
    return Tally(len(pairs), len(a & before), len(b & after), len(a & after))
