"""Practice with feedback and growing hints, until each question is right once unaided or passed over."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tutorbot.dialogue.events import DONT_KNOW, Pressed, Typed, Verb
from tutorbot.dialogue.machine import Step
from tutorbot.dialogue.opinions import Opinions
from tutorbot.dialogue.records import Answered, Overruled
from tutorbot.dialogue.replies import Action, Ask, Card, Feedback, Phase, Place
from tutorbot.grading.grader import grade
from tutorbot.grading.verdict import Outcome
from tutorbot.lesson.hints import MOST_HINTS, hint
from tutorbot.lesson.schedule import Recall
from tutorbot.questions.giveaways import unless_telling
from tutorbot.questions.question import Question

MOST_SHOWINGS = 2  # a question whose answer had to be shown this often is passed over


@dataclass(frozen=True)
class Miss:
    typed: str
    hints: int


@dataclass(frozen=True)
class Item:
    question: Question
    title: str = ""
    showings: int = 0
    # The attempt under way
    hints: int = 0
    nudged: bool = False
    miss: Miss | None = None  # the first, which is the one that can be overruled
    shown: bool = False

    @property
    def missed(self) -> bool:
        return bool(self.miss or self.showings)


@dataclass(frozen=True)
class Drill:
    phase: Phase
    queue: tuple[Item, ...]
    done: tuple[str, ...] = ()
    recalls: tuple[tuple[str, Recall], ...] = ()  # how each question went the first time round
    accepted: tuple[Overruled, ...] = ()

    def waiting(self, opinions: Opinions) -> list[Item]:
        flagged = opinions.flagged()
        return [item for item in self.queue if item.question.id not in flagged]

    def view(self, opinions: Opinions) -> Ask | Card:
        waiting = self.waiting(opinions)
        item, question = waiting[0], waiting[0].question
        to_come = [other.question for other in waiting]
        headings = (unless_telling(text, to_come) for text in (item.title, question.section))
        place = Place(self.phase, len(self.done) + 1, len(self.done) + len(waiting), *headings)
        actions = (*opinions.about(question), *opinions.follow_ups())
        if item.shown:
            right = (Action(Verb.RIGHT, "I was right"),) if item.miss else ()
            note = f"You wrote: {item.miss.typed}" if item.miss else ""
            return Card(
                place, question.prompt, question.answer, note, (Action(Verb.NEXT, "Next"), *right, *actions)
            )
        more = (Action(Verb.HINT, "Hint"),) if item.hints < MOST_HINTS else ()
        actions = (Action(Verb.SKIP, "Skip"), *more, *actions)
        return Ask(place, question.prompt, hint(question.answer, item.hints), actions)

    def react(self, event: Typed | Pressed, item: Item) -> Step["Drill"]:
        match event:
            case Pressed(Verb.HINT):
                return Step(self._with(replace(item, hints=item.hints + 1)))
            case Pressed(Verb.NEXT):
                return Step(self._past(item, Recall.AGAIN, again=item.showings < MOST_SHOWINGS))
            case Pressed(Verb.RIGHT) if item.miss:
                return self._accept(item, item.miss)
            case Pressed():
                return self._show(item, showings=MOST_SHOWINGS)
            case Typed(text) if text == DONT_KNOW:
                return self._show(item, showings=item.showings + 1)
            case Typed(text):
                return self._grade(item, text)

    def _grade(self, item: Item, typed: str) -> Step["Drill"]:
        question = item.question
        verdict = grade(question.answer, typed, question.context)
        records = (Answered(question.id, self.phase, typed, verdict.outcome, item.hints),)
        if verdict.correct:
            again = bool(item.hints)
            text = f"Right: {question.answer}." + (" It will come back without hints." if again else "")
            recall = _recall(max(item.hints, item.nudged))
            feedback = Feedback(Outcome.CORRECT, text, verdict.difference)
            return Step(self._past(item, recall, again=again), (feedback,), records)
        item = replace(item, miss=item.miss or Miss(typed, item.hints))
        if verdict.outcome is Outcome.CLOSE and not item.nudged:
            feedback = Feedback(Outcome.CLOSE, f"“{typed}” is part of it. Try again.")
            item = replace(item, nudged=True)
        elif item.hints < MOST_HINTS:
            feedback = Feedback(Outcome.WRONG, f"Not “{typed}”. Try again with this hint.")
            item = replace(item, hints=item.hints + 1)
        else:
            feedback = Feedback(Outcome.WRONG, "Not this time.")
            item = replace(item, shown=True, showings=item.showings + 1)
        return Step(self._with(item), (feedback,), records)

    def _show(self, item: Item, showings: int) -> Step["Drill"]:
        record = Answered(item.question.id, self.phase, DONT_KNOW, Outcome.WRONG, item.hints)
        return Step(self._with(replace(item, shown=True, showings=showings)), records=(record,))

    def _accept(self, item: Item, miss: Miss) -> Step["Drill"]:
        record = Overruled(item.question.id, miss.typed, correct=True)
        state = replace(self._past(item, _recall(miss.hints), again=False), accepted=(*self.accepted, record))
        return Step(state, (Feedback(Outcome.CORRECT, f"“{miss.typed}” counts from now on."),), (record,))

    def _with(self, item: Item) -> "Drill":
        return replace(
            self, queue=tuple(item if other.question == item.question else other for other in self.queue)
        )

    def _past(self, item: Item, recall: Recall, *, again: bool) -> "Drill":
        id = item.question.id
        queue = tuple(other for other in self.queue if other.question != item.question)
        recalls = self.recalls if id in dict(self.recalls) else (*self.recalls, (id, recall))
        if again:
            return replace(
                self, queue=(*queue, Item(item.question, item.title, item.showings)), recalls=recalls
            )
        return replace(self, queue=queue, done=(*self.done, id), recalls=recalls)


def _recall(helps: int) -> Recall:
    """Of a right answer that took so many hints or nudges."""
    return (Recall.GOOD, Recall.HARD, Recall.AGAIN)[helps]


def drill_of(phase: Phase, questions: Iterable[Question], title: str) -> Drill:
    return Drill(phase, tuple(Item(question, title) for question in questions))
