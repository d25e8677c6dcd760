"""Practice on its own, and spaced reviews. Neither claims a gain."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tutorbot.dialogue.choosing import as_next_topic
from tutorbot.dialogue.drill import Drill
from tutorbot.dialogue.events import Pressed, Typed, Verb
from tutorbot.dialogue.machine import Activity, Step
from tutorbot.dialogue.opinions import Opinions
from tutorbot.dialogue.records import Finished, Recalled, Record, Retained
from tutorbot.dialogue.replies import Action, Bar, Message, Report, Screen
from tutorbot.lesson.schedule import Recall


class Purpose(StrEnum):
    NEW = "new"  # practice mode: these questions join the reviews afterwards
    EXTRA = "extra"  # due or not; leaves the schedule alone
    FIRST_REVIEW = "first review"  # a whole lesson, which measures retention
    REVIEW = "review"


@dataclass(frozen=True)
class Practice(Activity):
    title: str
    purpose: Purpose
    drill: Drill
    credit: str = ""
    earlier: tuple[Bar, ...] = ()  # the lesson's tests, to report a first review beside
    label: str = "Right first time"
    opinions: Opinions = field(default_factory=Opinions)

    @property
    def under_way(self) -> bool:
        return bool(self.drill.waiting(self.opinions))

    def view(self) -> Screen:
        if self.under_way:
            return self.drill.view(self.opinions)
        actions = (Action(Verb.NEXT, "Done"), *self.opinions.follow_ups())
        score = self._score()
        if not score.total:
            return Message("No questions are left here.", actions)
        line = f"You got {score.count} of {score.total} right at the first try, without hints."
        export = (Action(Verb.EXPORT, "Export"),) if self.purpose is Purpose.NEW else ()
        return Report(self.title, (line,), (*actions, *export), (*self.earlier, score), credit=self.credit)

    def react(self, event: Typed | Pressed) -> Step[Activity]:
        waiting = self.drill.waiting(self.opinions)
        match event:
            case Pressed(Verb.WHY | Verb.UNDO) if self.opinions.latest:
                rated = self.opinions.follow_up(event, self.opinions.latest)
            case Pressed(Verb.NEXT) if not waiting:
                return Step(replace(self, opinions=self.opinions.settled()), closed=True)
            case Pressed(Verb.FLAG | Verb.GOOD as verb):
                rated = self.opinions.rate(verb, waiting[0].question, self.drill.phase, waiting[0].missed)
            case Typed(text) if not waiting:
                return as_next_topic(self, text)
            case Typed() if waiting[0].shown:
                return self.say("There is no question to answer here.")
            case _:
                drilled = self.drill.react(event, waiting[0])
                state = replace(self, drill=drilled.state, opinions=self.opinions.settled())
                return Step(state, drilled.remarks, drilled.records + state._progress_since(self))
        state = replace(self, opinions=rated.state)
        return Step(state, rated.remarks, rated.records + state._progress_since(self))

    def without(self, questions: Collection[str]) -> "Practice":
        queue = tuple(item for item in self.drill.queue if item.question.id not in questions)
        return replace(self, drill=replace(self.drill, queue=queue), opinions=self.opinions.settled())

    def _score(self) -> Bar:
        flagged = self.opinions.flagged()
        recalls = [recall for id, recall in self.drill.recalls if id not in flagged]
        return Bar(self.label, recalls.count(Recall.GOOD), len(recalls))

    def _progress_since(self, earlier: "Practice") -> tuple[Record, ...]:
        records: list[Record] = []
        if self.purpose in (Purpose.FIRST_REVIEW, Purpose.REVIEW):
            records += [Recalled(*recall) for recall in self.drill.recalls[len(earlier.drill.recalls) :]]
        if not self.under_way and self.purpose is Purpose.FIRST_REVIEW:
            records.append(Retained(self._score().count, self._score().total))
        if not self.under_way and self.purpose is Purpose.NEW:
            records.append(Finished(self.drill.done))
        return tuple(records)
