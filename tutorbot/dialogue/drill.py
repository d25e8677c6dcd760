"""Practice with feedback and growing hints, until each question is right once unaided or passed over."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tutorbot.dialogue.events import DONT_KNOW, Pressed, Typed, Verb
from tutorbot.dialogue.machine import Step
from tutorbot.dialogue.opinions import Opinions
from tutorbot.dialogue.records import Answered, Overruled, Record
from tutorbot.dialogue.replies import Action, Ask, Card, Feedback, Phase, Place, Remark
from tutorbot.grading.grader import grade
from tutorbot.grading.verdict import Outcome
from tutorbot.lesson.hints import MOST_HINTS, hint
from tutorbot.lesson.schedule import Recall
from tutorbot.questions.giveaways import shows_answer
from tutorbot.questions.question import Question

MOST_SHOWINGS = 2  # a question whose answer had to be shown this often is passed over


@dataclass(frozen=True)
class Item:
    question: Question
    title: str = ""
    showings: int = 0
    # The attempt under way
    hints: int = 0
    nudged: bool = False
    typed: str = ""  # the latest miss
    shown: bool = False

    @property
    def missed(self) -> bool:
        return bool(self.typed or self.showings)


@dataclass(frozen=True)
class Drill:
    phase: Phase
    queue: tuple[Item, ...]
    done: tuple[str, ...] = ()
    recalls: tuple[tuple[str, Recall], ...] = ()  # how each question went the first time round

    def waiting(self, opinions: Opinions) -> list[Item]:
        flagged = opinions.flagged()
        return [item for item in self.queue if item.question.id not in flagged]

    def view(self, opinions: Opinions) -> Ask | Card:
        waiting = self.waiting(opinions)
        item, question = waiting[0], waiting[0].question
        headings = (unless_telling(text, [question]) for text in (item.title, question.section))
        place = Place(self.phase, len(self.done) + 1, len(self.done) + len(waiting), *headings)
        actions = (*opinions.about(question), *opinions.follow_ups())
        if item.shown:
            right = (Action(Verb.RIGHT, "I was right"),) if item.typed else ()
            note = f"You wrote: {item.typed}" if item.typed else ""
            return Card(
                place, question.prompt, question.answer, note, (Action(Verb.NEXT, "Next"), *right, *actions)
            )
        more = (Action(Verb.HINT, "Hint"),) if item.hints < MOST_HINTS else ()
        actions = (Action(Verb.SKIP, "Skip"), *more, *actions)
        return Ask(place, question.prompt, hint(question.answer, item.hints), actions)

    def react(self, event: Typed | Pressed, item: Item) -> Step["Drill"]:
        match event:
            case Pressed(Verb.HINT):
                return Step(self._with(item, hints=item.hints + 1))
            case Pressed(Verb.NEXT):
                return Step(self._past(item, Recall.AGAIN, again=item.showings < MOST_SHOWINGS))
            case Pressed(Verb.RIGHT):
                return self._accept(item)
            case Pressed():
                return self._show(item, DONT_KNOW, showings=MOST_SHOWINGS)
            case Typed(text) if text == DONT_KNOW:
                return self._show(item, text, showings=item.showings + 1)
            case Typed(text):
                return self._grade(item, text)

    def _grade(self, item: Item, typed: str) -> Step["Drill"]:
        question = item.question
        verdict = grade(question.answer, typed, question.context)
        records = (Answered(question.id, self.phase, typed, verdict.outcome, item.hints),)
        if verdict.correct:
            again = bool(item.hints)
            text = f"Right: {question.answer}." + (" It will come back without hints." if again else "")
            recall = Recall.AGAIN if item.hints > 1 else Recall.HARD if again or item.nudged else Recall.GOOD
            feedback = Feedback(Outcome.CORRECT, text, verdict.difference)
            return Step(self._past(item, recall, again=again), (feedback,), records)
        if verdict.outcome is Outcome.CLOSE and not item.nudged:
            feedback = Feedback(Outcome.CLOSE, f"“{typed}” is part of it. Try again.")
            return Step(self._with(item, nudged=True, typed=typed), (feedback,), records)
        if item.hints < MOST_HINTS:
            feedback = Feedback(Outcome.WRONG, f"Not “{typed}”. Try again with this hint.")
            return Step(self._with(item, hints=item.hints + 1, typed=typed), (feedback,), records)
        state = self._with(item, shown=True, showings=item.showings + 1, typed=typed)
        return Step(state, (Feedback(Outcome.WRONG, "Not this time."),), records)

    def _show(self, item: Item, typed: str, showings: int) -> Step["Drill"]:
        record = Answered(item.question.id, self.phase, typed, Outcome.WRONG, item.hints)
        return Step(self._with(item, shown=True, showings=showings), records=(record,))

    def _accept(self, item: Item) -> Step["Drill"]:
        remarks: tuple[Remark, ...] = (Feedback(Outcome.CORRECT, f"“{item.typed}” counts from now on."),)
        records: tuple[Record, ...] = (Overruled(item.question.id, item.typed, correct=True),)
        return Step(self._past(item, Recall.GOOD, again=False), remarks, records)

    def _with(self, item: Item, **changes: int | str) -> "Drill":
        changed = replace(item, **changes)  # type: ignore[arg-type]
        return replace(self, queue=tuple(changed if other is item else other for other in self.queue))

    def _past(self, item: Item, recall: Recall, *, again: bool) -> "Drill":
        id = item.question.id
        queue = tuple(other for other in self.queue if other is not item)
        recalls = self.recalls if id in dict(self.recalls) else (*self.recalls, (id, recall))
        if again:
            return Drill(
                self.phase, (*queue, Item(item.question, item.title, item.showings)), self.done, recalls
            )
        return Drill(self.phase, queue, (*self.done, id), recalls)


def drill_of(phase: Phase, questions: Iterable[Question], title: str) -> Drill:
    return Drill(phase, tuple(Item(question, title) for question in questions))


def unless_telling(heading: str, to_come: Sequence[Question]) -> str:
    return "" if any(shows_answer(heading, question) for question in to_come) else heading
