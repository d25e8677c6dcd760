"""The shape that every conversation has: `step(state, event) → (state, remarks, records)`.

An activity is an immutable value. `view` says what it shows and offers; `step` checks an event against
that offer, so a machine's `react` sees only what it offered. Learners type anything at any time, so
nothing here raises.
"""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tutorbot.dialogue.events import DONT_KNOW, Input, Pressed, Typed, Verb
from tutorbot.dialogue.records import Reason, Record
from tutorbot.dialogue.replies import Ask, Notice, Remark, Screen, on_offer
from tutorbot.grading.grader import MAX_ANSWER

State = TypeVar("State", covariant=True)

NO_IDEA = re.compile(r"\?+|(?:idk|dunno|no idea|(?:i )?(?:don['’]?t|do not) know)[.!]?", re.IGNORECASE)


@dataclass(frozen=True)
class Step(Generic[State]):
    state: State
    remarks: tuple[Remark, ...] = ()
    records: tuple[Record, ...] = ()
    closed: bool = False
    then: "Activity | Input | None" = None  # what follows a closed activity, or is put over an open one


class Activity(ABC):
    @abstractmethod
    def view(self) -> Screen: ...

    @abstractmethod
    def react(self, event: Typed | Pressed) -> "Step[Activity]": ...

    @property
    def under_way(self) -> bool:
        """Whether there is work here to come back to."""
        return False

    def say(self, text: str) -> "Step[Activity]":
        return Step(self, (Notice(text),))


def step(state: Activity, event: Typed | Pressed) -> Step[Activity]:
    screen = state.view()
    offered = [action.event for action in on_offer(screen)]
    match event:
        case Typed(text) if not text.strip():
            return state.react(Pressed(Verb.NEXT)) if Pressed(Verb.NEXT) in offered else Step(state)
        case Typed(text) if isinstance(screen, Ask) and len(text) > MAX_ANSWER:
            return state.say(f"An answer can have at most {MAX_ANSWER:,} characters.")
        case Typed(text) if isinstance(screen, Ask) and NO_IDEA.fullmatch(text.strip()):
            return state.react(Typed(DONT_KNOW))
        case Typed(text):
            return state.react(Typed(text.strip()))
        case Pressed(verb, value) if Pressed(verb, value.lower()) in offered:
            return state.react(Pressed(verb, value.lower()))
        case Pressed(Verb.FLAG, reason) if Pressed(Verb.FLAG) in offered:
            if reason.lower() not in tuple(Reason):
                return state.say(f"/flag takes no reason, or one of: {', '.join(Reason)}.")
            flagged = state.react(Pressed(Verb.FLAG))
            explained = flagged.state.react(Pressed(Verb.WHY, reason.lower()))
            return replace(explained, records=flagged.records + explained.records)
    values = list(dict.fromkeys(offer.value for offer in offered if offer.verb is event.verb))
    if values and all(values):
        return state.say(f"/{event.verb} takes one of: {', '.join(values)}.")
    if event.verb is Verb.HINT and isinstance(screen, Ask):
        return state.say("That was the last hint." if screen.hint else "There are no hints in a test.")
    return state.say(f"/{event.verb}{' ' + event.value[:40] if values else ''} does nothing here.")
