"""What every export is made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tutorbot.questions.question import Question


@dataclass(frozen=True)
class Quiz:
    title: str
    credit: str  # the source and its licence
    questions: Sequence[Question]
    forms: tuple[Sequence[Question], Sequence[Question]] | None = None  # A and B, for the worksheet

    @property
    def source(self) -> str:
        return one_line(self.credit or self.title)


def one_line(text: str) -> str:
    """A title comes from a file's name or metadata, so it may hold line breaks and control characters."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def written_with(question: Question, escape: Callable[[str], str], blank: Callable[[int, str], str]) -> str:
    """The sentence in another notation. `blank` is given where each blank starts, and what it hides."""
    parts, position = [], 0
    for start, end in question.blanks:
        parts += [escape(question.sentence[position:start]), blank(start, question.sentence[start:end])]
        position = end
    return "".join([*parts, escape(question.sentence[position:])])
