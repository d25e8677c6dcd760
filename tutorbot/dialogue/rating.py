"""Rating questions Good, Okay or Bad: two after a lesson, or as many as the learner likes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from tutorbot.dialogue.choosing import as_next_topic
from tutorbot.dialogue.events import Mode, Pressed, Request, Typed, Verb
from tutorbot.dialogue.machine import Activity, Step
from tutorbot.dialogue.records import Label, Rated, Unrated
from tutorbot.dialogue.replies import Action, Card, Notice, Phase, Place, Screen, Working
from tutorbot.questions.question import Kind, Question

AFTER_A_LESSON = 2
REMEMBERED = 500
LABELS = {Verb.GOOD: Label.GOOD, Verb.OKAY: Label.OKAY, Verb.BAD: Label.BAD}
WORDS = {word: verb for verb in LABELS for word in (verb.value, verb.value[0])}
WORDS |= {"ok": Verb.OKAY, "skip": Verb.NEXT, "done": Verb.CANCEL}
GUIDE = (
    "Good: a key idea, and fair to answer. Okay: a key idea, but hard to answer. "
    "Bad: unimportant, or obvious from the sentence."
)


@dataclass(frozen=True)
class Candidate:
    question: Question
    document: str = ""
    rivals: tuple[str, ...] = ()  # the sentence's other gaps: judging one alone is hard and arbitrary


@dataclass(frozen=True)
class Rating(Activity):
    candidates: tuple[Candidate, ...] = ()
    index: int = 0
    open_ended: bool = True
    passed: int = 0  # candidates of earlier batches, which are no longer kept
    seen: tuple[str, ...] = ()  # the ids of those dealt, since a skip leaves no other trace
    skipped: tuple[str, ...] = ()  # in this batch

    def view(self) -> Screen:
        done = Action(Verb.CANCEL, "Done")
        if self.index == len(self.candidates):
            return Working("Choosing questions to rate…", Request(mode=Mode.RATE), (done,))
        candidate = self.candidates[self.index]
        rivals = f"The blank could also hide: {' · '.join(candidate.rivals)}\n" if candidate.rivals else ""
        undo = (Action(Verb.UNDO, "Undo"),) if self.index else ()
        labels = (Action(verb, label) for verb, label in LABELS.items())
        place = Place(Phase.RATING, self.passed + self.index + 1, self.passed + len(self.candidates))
        question, actions = candidate.question, (*labels, Action(Verb.NEXT, "Skip"), *undo, done)
        return Card(
            place, question.prompt, question.answer, f"{rivals}Is this a good question? {GUIDE}", actions
        )

    def react(self, event: Typed | Pressed) -> Step[Activity]:
        match event:
            case Typed(text):
                if text.lower() in WORDS and self.index < len(self.candidates):
                    return self.react(Pressed(WORDS[text.lower()]))
                meant_to_rate = self.open_ended or get_close_matches(text.lower(), WORDS, cutoff=0.75)
                return self.say("Choose good, okay or bad.") if meant_to_rate else as_next_topic(self, text)
            case Pressed(Verb.CANCEL):
                return Step(self, closed=True)
            case Pressed(Verb.UNDO):
                last = self.candidates[self.index - 1].question.id
                undone = () if last in self.skipped else (Unrated(last),)  # or an older rating would go
                state = replace(
                    self, index=self.index - 1, skipped=tuple(id for id in self.skipped if id != last)
                )
                return Step(state, (Notice("Undone."),), undone)
            case Pressed(verb):
                candidate, label = self.candidates[self.index], LABELS.get(verb)
                records = (Rated(candidate.question, label, document=candidate.document),) if label else ()
                skipped = self.skipped if label else (*self.skipped, candidate.question.id)
                state = replace(self, index=self.index + 1, skipped=skipped)
                return Step(
                    state, (), records, closed=state.index == len(self.candidates) and not self.open_ended
                )

    def dealt(self, batch: Sequence[Candidate]) -> "Rating":
        """The last candidate stays, so that its rating can still be undone."""
        kept = self.candidates[-1:]
        passed = self.passed + len(self.candidates) - len(kept)
        seen = (*self.seen, *(candidate.question.id for candidate in batch))[-REMEMBERED:]
        return Rating((*kept, *batch), len(kept), passed=passed, seen=seen)


def least_sure(questions: Sequence[Question]) -> Rating | None:
    """The questions that the gap classifier is least sure of; it has no say in a glossary's."""
    judged = [question for question in questions if question.kind is not Kind.DEFINITION]
    unsure = sorted(judged, key=lambda question: abs(question.gap_score - 0.5))[:AFTER_A_LESSON]
    return Rating(tuple(Candidate(question) for question in unsure), open_ended=False) if unsure else None
