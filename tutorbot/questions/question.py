"""A gap is a sentence plus character offsets, never inline markup."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum

from tutorbot.grading.verdict import Context
from tutorbot.sources.document import Span

BLANK = "_____"


class Kind(StrEnum):
    TERM = "term"
    NAME = "name"
    DATE = "date"
    NUMBER = "number"
    DEFINITION = "definition"  # a glossary line


@dataclass(frozen=True)
class Question:
    sentence: str
    start: int
    end: int
    score: float = 0.0  # what questions are ranked by
    gap_score: float = 0.0  # the probability that people rate the gap Good
    difficulty: float = 0.5  # from 0 to 1; only used to match questions in pairs
    kind: Kind = Kind.TERM
    repeats: tuple[Span, ...] = ()  # other places in the sentence that would give the answer away
    section: str = ""  # the nearest heading above
    block: int = 0  # index into the document's blocks
    context: Context = field(default_factory=Context)

    @property
    def answer(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def blanks(self) -> list[Span]:
        return sorted([(self.start, self.end), *self.repeats])

    @property
    def prompt(self) -> str:
        prompt = self.sentence
        for start, end in reversed(self.blanks):
            prompt = prompt[:start] + BLANK + prompt[end:]
        return prompt

    @property
    def id(self) -> str:
        return hashlib.sha256(f"{self.start}:{self.end}:{self.sentence}".encode()).hexdigest()[:16]
