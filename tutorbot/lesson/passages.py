"""What the learner studies: each question's sentence among its neighbours, with nothing marked out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from tutorbot.questions.question import Kind, Question
from tutorbot.questions.sentences import split
from tutorbot.sources.document import Document

PASSAGE_WORDS = 80
PAGE_WORDS = 220
MOST_PAGES = 4


@dataclass(frozen=True, order=True)
class Line:
    """A sentence, and where it stands."""

    block: int
    index: int
    section: str
    text: str


@dataclass(frozen=True)
class Passage:
    section: str
    text: str


def passages_behind(document: Document, questions: Iterable[Question]) -> dict[str, tuple[Line, ...]]:
    return {question.id: _around(document.blocks[question.block].text, question) for question in questions}


def _around(paragraph: str, question: Question) -> tuple[Line, ...]:
    if question.kind is Kind.DEFINITION:
        return (Line(question.block, 0, question.section, paragraph),)
    spans = split(paragraph)
    lines = [Line(question.block, i, question.section, paragraph[a:b]) for i, (a, b) in enumerate(spans)]
    start = paragraph.index(question.sentence)
    own = [i for i, (a, b) in enumerate(spans) if a < start + len(question.sentence) and b > start]
    first, last = own[0], own[-1]
    while True:
        room = PASSAGE_WORDS * 1.15 - _words(lines[first : last + 1])
        before = first > 0 and _words([lines[first - 1]]) <= room
        after = last + 1 < len(lines) and _words([lines[last + 1]]) <= room
        if before and (not after or own[0] - first <= last - own[-1]):
            first -= 1
        elif after:
            last += 1
        else:
            return tuple(lines[first : last + 1])


def pages(lines: Iterable[Line]) -> list[tuple[Passage, ...]]:
    """Adjacent lines merged into passages, in document order, on a few pages of even length."""
    numbered = enumerate(sorted(set(lines)))
    runs = [
        [line for _, line in run] for _, run in groupby(numbered, lambda n: (n[1].block, n[1].index - n[0]))
    ]
    sizes = [_words(run) for run in runs]
    count = min(MOST_PAGES, max(1, round(sum(sizes) / PAGE_WORDS)))
    by_page: dict[int, list[Passage]] = {}
    for run, size, end in zip(runs, sizes, accumulate(sizes), strict=True):
        page = int(count * (end - size / 2) / sum(sizes))
        by_page.setdefault(page, []).append(Passage(run[0].section, " ".join(line.text for line in run)))
    return [tuple(page) for page in by_page.values()]


def _words(lines: Sequence[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)
