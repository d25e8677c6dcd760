"""Two matched forms of a test, and the passages that teach them.

No prompt shows an answer of the other form, and within a form a question comes before any prompt that
shows its answer. The rule is the same for both forms, so neither is the easier one and they can be swapped.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from random import Random

from tutorbot.errors import SourceError
from tutorbot.lesson.passages import Line, passages_behind
from tutorbot.questions.giveaways import shows_answer
from tutorbot.questions.question import Kind, Question
from tutorbot.sources.document import Document

PAIRS = 6
FEWEST_PAIRS = 4
SPARES = 2
FEWEST_QUESTIONS = 2
RANK_COST = 0.06  # of each step down the ranking, against a partner's difference in difficulty and kind


@dataclass(frozen=True)
class Pair:
    a: Question
    b: Question

    @property
    def ids(self) -> set[str]:
        return {self.a.id, self.b.id}


@dataclass(frozen=True)
class Plan:
    pairs: tuple[Pair, ...]  # the first `size` are asked; the rest are spares
    size: int
    order: tuple[str, ...]  # question ids, in an order that gives nothing away
    passages: dict[str, tuple[Line, ...]]  # by question id

    @property
    def repeated(self) -> bool:
        """Whether both tests ask the same questions."""
        return self.pairs[0].a == self.pairs[0].b

    def in_order(self, questions: Iterable[Question]) -> list[Question]:
        by_id = {question.id: question for question in questions}
        return [by_id[id] for id in self.order if id in by_id]

    def without(self, ids: set[str]) -> list[Pair]:
        return [pair for pair in self.pairs if not pair.ids & ids]

    def swapped(self) -> "Plan":
        return replace(self, pairs=tuple(Pair(pair.b, pair.a) for pair in self.pairs))


def questions_of(pairs: Iterable[Pair]) -> list[Question]:
    return list({question.id: question for pair in pairs for question in (pair.a, pair.b)}.values())


def pool_size(size: int, spares: int = SPARES) -> int:
    """How many ranked questions to offer `make_plan`: many show each other's answers."""
    return 5 * (size + spares)


def make_plan(
    document: Document, ranked: Sequence[Question], size: int, random: Random, spares: int = SPARES
) -> Plan:
    prose = [question for question in ranked if question.kind is not Kind.DEFINITION]
    dealer = Dealer(size, spares, random)
    # A glossary's passages are its answer key, so new questions on it would measure nothing.
    pairs = dealer.two_forms(prose) if 2 * len(prose) > len(ranked) else []
    if len(pairs) < min(size, FEWEST_PAIRS):
        pairs = dealer.one_form(ranked)
        if len(pairs) < min(size, FEWEST_QUESTIONS):
            raise too_short(len(pairs))
    order = tuple(question.id for question in dealer.order(pairs))
    return Plan(tuple(pairs), min(size, len(pairs)), order, passages_behind(document, questions_of(pairs)))


def too_short(found: int) -> SourceError:
    count = "only one good question" if found else "no good questions"
    return SourceError(f"This text gives {count}; tutorbot needs a few paragraphs of whole sentences.")


class Dealer:
    def __init__(self, size: int, spares: int, random: Random) -> None:
        self.size, self.spares, self.random = size, spares, random
        self.shows = cache(lambda asked, other: asked != other and shows_answer(asked.prompt, other))

    def two_forms(self, ranked: Sequence[Question]) -> list[Pair]:
        """The best questions, giving up those whose answers stand in many prompts only as far as need be."""
        exposure = {question: sum(self.shows(other, question) for other in ranked) for question in ranked}
        best: list[Pair] = []
        for limit in (len(ranked), len(ranked) // 8, 2, 1, 0):
            pairs = self._deal(sorted(ranked, key=lambda question: exposure[question] > limit))
            best = max(best, pairs, key=len)
            if len(best) == self.size + self.spares:
                break
        return best

    def one_form(self, ranked: Sequence[Question]) -> list[Pair]:
        pairs: list[Pair] = []
        for question in ranked:
            if len(pairs) < self.size + self.spares and self._orderable([*pairs, Pair(question, question)]):
                pairs.append(Pair(question, question))
        return pairs

    def order(self, pairs: Sequence[Pair]) -> list[Question]:
        """Spares come last, since they step in when the test has begun."""
        asked = sorted(questions_of(pairs[: self.size]), key=lambda question: question.block)
        spare = questions_of(pairs[self.size :])
        everything = [*asked, *spare]
        first = {q: [other for other in everything if self.shows(q, other)] for q in everything}
        for question in spare:
            first[question] += asked
        return list(TopologicalSorter(first).static_order())

    def _deal(self, waiting: list[Question]) -> list[Pair]:
        pairs: list[Pair] = []
        while waiting and len(pairs) < self.size + self.spares:
            question = waiting.pop(0)
            pair = next((p for p in self._matches(question, waiting) if self._fits(pairs, p)), None)
            if pair:
                pairs.append(pair)
                waiting.remove(pair.b if pair.a == question else pair.a)
        return pairs

    def _matches(self, question: Question, others: Sequence[Question]) -> Iterator[Pair]:
        def distance(ranked: tuple[int, Question]) -> float:
            rank, other = ranked
            unlike = abs(question.difficulty - other.difficulty) + (question.kind != other.kind) / 2
            return unlike + RANK_COST * rank

        for _, other in sorted(enumerate(others), key=distance):
            yield from self.random.sample([Pair(question, other), Pair(other, question)], 2)

    def _fits(self, pairs: list[Pair], new: Pair) -> bool:
        pairs = [*pairs, new]
        across = [(new.a, pair.b) for pair in pairs] + [(pair.a, new.b) for pair in pairs]
        return not any(self.shows(a, b) or self.shows(b, a) for a, b in across) and self._orderable(pairs)

    def _orderable(self, pairs: Sequence[Pair]) -> bool:
        try:
            self.order(pairs)
        except CycleError:
            return False
        return True
