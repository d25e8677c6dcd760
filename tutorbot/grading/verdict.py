"""What the grader is told about a question, and what it says of an answer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum


@dataclass(frozen=True)
class Context:
    """What the document adds to a bare expected answer."""

    aliases: tuple[str, ...] = ()  # other names for the answer
    rivals: tuple[str, ...] = ()  # other terms of the document, never to be forgiven as typos
    before: str = ""  # the prompt's words on each side of the blank, which learners retype
    after: str = ""
    enough: tuple[str, ...] = ()  # right in this prompt, but no name for the answer elsewhere

    def accepting(self, answers: Iterable[str]) -> "Context":
        return replace(self, aliases=(*self.aliases, *answers))


class Outcome(StrEnum):
    CORRECT = "correct"
    CLOSE = "close"  # part of the answer
    WRONG = "wrong"


class Change(StrEnum):
    SAME = "same"
    MISSING = "missing"  # in the expected answer only
    EXTRA = "extra"  # in the typed answer only


@dataclass(frozen=True)
class Piece:
    text: str
    change: Change


@dataclass(frozen=True)
class Verdict:
    """SAME and MISSING pieces spell the answer or alias meant; SAME and EXTRA, case aside, the typed."""

    outcome: Outcome
    difference: tuple[Piece, ...] = ()  # empty where there is no slip to point out

    @property
    def correct(self) -> bool:
        return self.outcome is Outcome.CORRECT
