"""What a step asks to have kept, in the same transaction as its new state."""

from dataclasses import dataclass
from enum import StrEnum

from tutorbot.dialogue.replies import Phase
from tutorbot.grading.verdict import Outcome
from tutorbot.lesson.gain import Result
from tutorbot.lesson.plan import Plan
from tutorbot.lesson.schedule import Recall
from tutorbot.questions.question import Question


class Label(StrEnum):
    GOOD = "Good"
    OKAY = "Okay"
    BAD = "Bad"


class Reason(StrEnum):
    OBVIOUS = "obvious"
    UNANSWERABLE = "unanswerable"
    UNIMPORTANT = "unimportant"
    BROKEN = "broken"


@dataclass(frozen=True)
class Answered:
    question: str
    phase: Phase
    typed: str
    outcome: Outcome
    hints: int = 0


@dataclass(frozen=True)
class Rated:
    """A learner's one opinion of a question; it replaces any earlier one. Bad is never asked again."""

    question: Question
    label: Label
    reason: Reason | None = None
    missed: bool = False  # a flag may then only mean "I didn't know it"
    document: str = ""  # where no lesson of the learner holds the question


@dataclass(frozen=True)
class Unrated:
    question: str


@dataclass(frozen=True)
class Overruled:
    question: str
    typed: str
    correct: bool


@dataclass(frozen=True)
class Recalled:
    question: str
    recall: Recall


@dataclass(frozen=True)
class Finished:
    """A lesson has reached its report, or the report has changed. Practice alone has no result."""

    asked: tuple[str, ...]
    result: Result | None = None


@dataclass(frozen=True)
class Retained:
    right: int
    total: int


@dataclass(frozen=True)
class Published:
    title: str
    credit: str
    document: str
    plan: Plan


Record = Answered | Rated | Unrated | Overruled | Recalled | Finished | Retained | Published
