"""Flags and praise, which work alike wherever a question stands.

A flag removes nothing: machines pass over the flagged questions, so that undoing one is only forgetting it.
"""

from dataclasses import dataclass, replace

from tutorbot.dialogue.events import Pressed, Verb
from tutorbot.dialogue.machine import Step
from tutorbot.dialogue.records import Label, Rated, Reason, Unrated
from tutorbot.dialogue.replies import Action, Notice, Phase
from tutorbot.questions.question import Question

REASONS = {
    Reason.OBVIOUS: "Too obvious",
    Reason.UNANSWERABLE: "Can't be answered",
    Reason.UNIMPORTANT: "Not important",
    Reason.BROKEN: "Broken text",
}


@dataclass(frozen=True)
class Opinions:
    flags: tuple[tuple[str, Phase], ...] = ()  # question ids, and when each was flagged
    praised: tuple[str, ...] = ()
    latest: Rated | None = None  # can still be explained or undone

    def flagged(self, *phases: Phase) -> set[str]:
        """In the given phases, or in any."""
        return {id for id, phase in self.flags if not phases or phase in phases}

    def about(self, question: Question, value: str = "") -> tuple[Action, ...]:
        flag, good = Action(Verb.FLAG, "Flag", value), Action(Verb.GOOD, "Good question", value)
        return (flag,) if question.id in self.praised else (flag, good)

    def follow_ups(self) -> tuple[Action, ...]:
        if self.latest is None:
            return ()
        if self.latest.label is Label.GOOD:
            return (Action(Verb.UNDO, "Undo"),)
        reasons = () if self.latest.reason else REASONS.items()
        return (
            *(Action(Verb.WHY, label, reason) for reason, label in reasons),
            Action(Verb.UNDO, "Undo"),
        )

    def settled(self) -> "Opinions":
        return replace(self, latest=None)

    def rate(self, verb: Verb, question: Question, phase: Phase, missed: bool) -> Step["Opinions"]:
        if verb is Verb.GOOD:
            rated = Rated(question, Label.GOOD)
            state = replace(self, praised=(*self.praised, question.id), latest=rated)
            return Step(state, (Notice("Noted as a good question."),), (rated,))
        rated = Rated(question, Label.BAD, missed=missed)
        state = replace(self, flags=(*self.flags, (question.id, phase)), latest=rated)
        return Step(
            state, (Notice("Flagged: you won't be asked that again. Say why, if you like."),), (rated,)
        )

    def follow_up(self, event: Pressed, latest: Rated) -> Step["Opinions"]:
        if event.verb is Verb.WHY:
            rated = replace(latest, reason=Reason(event.value))
            thanks = Notice(f"Flagged: {REASONS[Reason(event.value)].lower()}.")
            return Step(replace(self, latest=rated), (thanks,), (rated,))
        id = latest.question.id
        flags = tuple(flag for flag in self.flags if flag[0] != id)
        praised = tuple(other for other in self.praised if other != id)
        return Step(Opinions(flags, praised), (Notice("Undone."),), (Unrated(id),))
