"""The lesson: pre-test → study → practice → post-test → report.

The question on screen is derived from the answers and flags, never stored. A flag stops at a pause
if what comes next would show the flagged answer, so that undoing it gives nothing away.
"""

from dataclasses import dataclass, field, replace

from tutorbot.dialogue import report
from tutorbot.dialogue.choosing import as_next_topic
from tutorbot.dialogue.drill import Drill, drill_of
from tutorbot.dialogue.events import DONT_KNOW, Pressed, Typed, Verb
from tutorbot.dialogue.machine import Activity, Step
from tutorbot.dialogue.opinions import Opinions
from tutorbot.dialogue.rating import least_sure
from tutorbot.dialogue.records import Answered, Finished, Overruled, Record
from tutorbot.dialogue.replies import Action, Ask, Card, Message, Notice, Page, Phase, Place, Remark, Screen
from tutorbot.dialogue.scoresheet import Answer, Scoresheet
from tutorbot.grading.grader import grade
from tutorbot.grading.verdict import Outcome, Verdict
from tutorbot.lesson.passages import Passage, pages
from tutorbot.lesson.plan import Plan, questions_of
from tutorbot.questions.giveaways import shows_answer, unless_telling
from tutorbot.questions.question import Question

ABOUT = (
    "A lesson has four parts. The pre-test shows what you know already. Then you study a few passages, and "
    "practise what you missed. The post-test asks new questions, and the report shows your gain.\n"
    "Type the missing words; small typos are forgiven. Type ? if you don't know. Flag a bad question and it "
    "leaves your score, and you get fewer like it. Every answer is saved at once, so stop whenever you like."
)
PAUSES = {
    Phase.PRE_TEST: ("That was the last question of the pre-test.", "Study"),
    Phase.PRACTICE: (
        "Now the post-test: no notes, no hints, and no feedback until the end.",
        "Start the post-test",
    ),
    Phase.POST_TEST: ("That was the last question.", "See the report"),
}


@dataclass(frozen=True)
class Lesson(Activity):
    title: str
    credit: str
    plan: Plan
    phase: Phase = Phase.PRE_TEST
    answers: tuple[Answer, ...] = ()
    page: int = 0
    drill: Drill = field(default_factory=lambda: Drill(Phase.PRACTICE, ()))
    opinions: Opinions = field(default_factory=Opinions)
    asked_for_ratings: bool = False

    @property
    def sheet(self) -> Scoresheet:
        return Scoresheet(self.plan, self.answers, self.opinions)

    @property
    def under_way(self) -> bool:
        return self.phase is not Phase.REPORT

    def introduction(self) -> Notice:
        text = f"First, {self.plan.size} questions to see what you know already. Type ? if you don't know."
        if self.plan.repeated:
            text += " This text can't give two separate tests, so the same questions come again at the end."
        return Notice(text)

    def view(self) -> Screen:
        if self.phase is Phase.REPORT:
            return report.report(self.sheet, self.title, self.credit)
        if self.phase is Phase.STUDY:
            all_pages = self._pages()
            back = (Action(Verb.BACK, "Back"),) if self.page else ()
            place = Place(self.phase, self.page + 1, len(all_pages), self.title)
            return Page(place, all_pages[self.page], (Action(Verb.NEXT, "Next"), *back))
        to_come = self._to_come()
        if not to_come:
            text, label = PAUSES[self.phase]
            return Message(text, (Action(Verb.NEXT, label), *self.opinions.follow_ups()), phase=self.phase)
        if self.phase is Phase.PRACTICE:
            return self.drill.view(self.opinions)
        question, total = to_come[0], len(self.sheet.test(self.phase))
        undoable = [self.opinions.latest.question] if self.opinions.latest else []
        if any(other != question and shows_answer(question.prompt, other) for other in undoable):
            return Message(
                "Ready for the next question?", (Action(Verb.NEXT, "Next"), *self.opinions.follow_ups())
            )
        spares = self.plan.pairs[self.plan.size :] if self.phase is Phase.PRE_TEST else ()
        unseen = to_come + undoable + questions_of(spares)
        headings = (unless_telling(text, unseen) for text in (self.title, question.section))
        place = Place(self.phase, total - len(to_come) + 1, total, *headings)
        actions = (
            Action(Verb.SKIP, "Don't know"),
            *self.opinions.about(question),
            *self.opinions.follow_ups(),
        )
        return Ask(place, question.prompt, "", actions)

    def react(self, event: Typed | Pressed) -> Step[Activity]:
        state = replace(self, opinions=self.opinions.settled())
        screen = self.view()
        match event:
            case Pressed(Verb.WHY | Verb.UNDO) if self.opinions.latest:
                return self._heed(self.opinions.follow_up(event, self.opinions.latest))
            case Pressed(Verb.FLAG | Verb.GOOD as verb, number):
                question, missed = self._subject(number)
                return self._heed(self.opinions.rate(verb, question, self.phase, missed))
            case Typed(text) if not self.under_way:
                return as_next_topic(self, text)
            case Typed() if not isinstance(screen, Ask):
                return self.say("There is no question to answer here.")
            case _ if self.phase is Phase.PRACTICE and isinstance(screen, Ask | Card):
                drilled = self.drill.react(event, self.drill.waiting(self.opinions)[0])
                return Step(replace(state, drill=drilled.state), drilled.remarks, drilled.records)
            case Typed(text):
                return state._answer(text)
            case Pressed(Verb.SKIP):
                return state._answer(DONT_KNOW)
            case Pressed(Verb.RIGHT | Verb.WRONG, number):
                return state._overrule(number)
            case Pressed(Verb.BACK):
                return Step(replace(state, page=self.page - 1))
            case _ if isinstance(screen, Message) and self._to_come():
                return Step(state)
            case _:
                return state._go_on()

    def _to_come(self) -> list[Question]:
        if self.phase is Phase.PRACTICE:
            return [item.question for item in self.drill.waiting(self.opinions)]
        return self.sheet.to_come(self.phase)

    def _pages(self) -> list[tuple[Passage, ...]]:
        return pages(
            line for pair in self.sheet.pairs() for id in pair.ids for line in self.plan.passages[id]
        )

    def _subject(self, number: str) -> tuple[Question, bool]:
        """The question that an opinion is about, and whether the learner has just missed it."""
        if self.phase is Phase.REPORT:
            question, answer = report.numbered(self.sheet)[number]
            return question, answer.outcome is not Outcome.CORRECT
        return self._to_come()[0], self.phase is Phase.PRACTICE  # which holds the pre-test's misses

    def _heed(self, rated: Step[Opinions]) -> Step[Activity]:
        return replace(self, opinions=rated.state)._scored(rated.remarks, rated.records)

    def _answer(self, typed: str) -> Step[Activity]:
        question = self._to_come()[0]
        context = question.context.accepting(
            a.typed for a in self.drill.accepted if a.question == question.id
        )
        verdict = Verdict(Outcome.WRONG) if typed == DONT_KNOW else grade(question.answer, typed, context)
        state = replace(self, answers=(*self.answers, Answer(question.id, self.phase, typed, verdict)))
        onward: Step[Activity] = Step(state) if state._to_come() else state._go_on()
        return replace(
            onward, records=(Answered(question.id, self.phase, typed, verdict.outcome), *onward.records)
        )

    def _overrule(self, number: str) -> Step[Activity]:
        _, answer = report.numbered(self.sheet)[number]
        changed = replace(answer, overruled=not answer.overruled)
        state = replace(self, answers=tuple(changed if other is answer else other for other in self.answers))
        correct = changed.outcome is Outcome.CORRECT
        notice = Notice(f"“{answer.typed}” now counts as {'right' if correct else 'wrong'}.")
        return state._scored((notice,), (Overruled(answer.question, answer.typed, correct),))

    def _go_on(self) -> Step[Activity]:
        match self.phase:
            case Phase.REPORT:
                unrated = [q for q in questions_of(self.sheet.pairs()) if q.id not in self.opinions.praised]
                rating = None if self.asked_for_ratings else least_sure(unrated)
                request = (
                    (Notice("If you like, rate these: it helps to choose better questions."),)
                    if rating
                    else ()
                )
                return Step(replace(self, asked_for_ratings=True), request, closed=True, then=rating)
            case _ if self.phase is Phase.POST_TEST or not self.sheet.pairs():
                return replace(self, phase=Phase.REPORT)._scored()
            case Phase.PRE_TEST:
                return replace(self, phase=Phase.STUDY).say(
                    "Now read these passages. They hold every answer."
                )
            case Phase.STUDY if self.page + 1 < len(self._pages()):
                return Step(replace(self, page=self.page + 1))
            case Phase.STUDY:
                right = {answer.question for answer in self.answers if answer.verdict.correct}
                misses = [question for question in self.sheet.form_a() if question.id not in right]
                state = replace(
                    self, phase=Phase.PRACTICE, drill=drill_of(Phase.PRACTICE, misses, self.title)
                )
                return state.say(
                    "Now practise what you missed." if misses else "You missed nothing to practise."
                )
            case _:
                return Step(replace(self, phase=Phase.POST_TEST))

    def _scored(self, remarks: tuple[Remark, ...] = (), records: tuple[Record, ...] = ()) -> Step[Activity]:
        if self.phase is Phase.REPORT:
            asked = tuple(question.id for question in questions_of(self.sheet.pairs()))
            records += (Finished(asked, self.sheet.result()),)
        return Step(self, remarks, records)
