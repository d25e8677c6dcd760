"""A draft is a scored gap in its place in the document; only a chosen one is worked up into a Question."""

import math
from dataclasses import dataclass
from functools import cached_property

from tutorbot.questions import aliases
from tutorbot.questions.abbreviations import abbreviates
from tutorbot.questions.giveaways import occurrences
from tutorbot.questions.question import Kind, Question
from tutorbot.questions.rarity import zipf
from tutorbot.questions.survey import Sentence, Survey
from tutorbot.questions.words import WORD, term_key
from tutorbot.sources.document import Span


@dataclass(frozen=True, eq=False)
class Draft:
    survey: Survey
    source: Sentence
    sentence: str
    span: Span
    kind: Kind
    gap_score: float
    score: float
    is_person: bool = False

    @property
    def answer(self) -> str:
        return self.sentence[self.span[0] : self.span[1]]

    @property
    def id(self) -> str:
        return Question(self.sentence, *self.span).id

    @cached_property
    def aliases(self) -> tuple[str, ...]:
        return aliases.aliases(self.answer, self.is_person, self.survey)

    @cached_property
    def keys(self) -> set[str]:
        """Two drafts that share one of these ask for the same thing."""
        surname = self.answer.split()[-1:] if self.is_person else ()
        return {term_key(name) for name in (self.answer, *self.aliases, *surname)}

    def question(self, score: float) -> Question:
        start, end = self.span
        # In "X, also called Y", the other name is the clue: it stays on show, and earns nothing.
        names = tuple(name for name in self.aliases if not self._is_clue(name))
        shown = occurrences(self.sentence, (self.answer, *names))
        outside = [(a, b) for a, b in shown if b <= start or a >= end]
        return Question(
            self.sentence,
            start,
            end,
            score=score,
            gap_score=self.gap_score,
            difficulty=self._difficulty(),
            kind=self.kind,
            repeats=tuple(outside),
            section=self.source.section,
            block=self.source.block,
            context=aliases.context(self.sentence, self.span, names, self.survey),
        )

    def _is_clue(self, name: str) -> bool:
        is_shortened = name in self.answer or abbreviates(name, self.answer) or abbreviates(self.answer, name)
        overlaps = occurrences(name, [self.answer])
        return not (is_shortened or overlaps) and bool(occurrences(self.sentence, [name]))

    def _difficulty(self) -> float:
        """A rough guess: rare, long and seldom repeated answers are harder, and figures hardest."""
        words = WORD.findall(self.answer.partition(" (")[0]) or [self.answer]
        is_figure = self.kind in (Kind.DATE, Kind.NUMBER)
        rarity = 1 if is_figure else min(1, max(0, (5.5 - min(map(zipf, words))) / 4))
        repeats = min(self.survey.counts[word] for word in term_key(self.answer).split() or [""])
        return round(
            0.55 * rarity + 0.15 * min(1, (len(words) - 1) / 3) + 0.3 / math.sqrt(max(1, repeats)), 3
        )
