"""Deals the questions to rate, by active learning over the gaps of the learner's own documents."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from tutorbot.dialogue.rating import Candidate
from tutorbot.errors import TutorError
from tutorbot.questions import model
from tutorbot.questions.giveaways import shows_answer
from tutorbot.questions.making import Pool, rival_gaps
from tutorbot.questions.model import Array
from tutorbot.questions.question import Question
from tutorbot.store import cards, documents, lessons, ratings
from tutorbot.training import correction, querying
from tutorbot.training.dataset import Dataset, shipped_dataset
from tutorbot.training.logistic import sigmoid
from tutorbot.tutor.asking import Asker
from tutorbot.tutor.examples import Subject
from tutorbot.tutor.turns import Dealt

# The pool grows by documents, newest first, and then by sentences from each, until it has enough gaps.
FEWEST_DOCUMENTS, MOST_DOCUMENTS = 3, 20
SENTENCES = (40, 160, 480)
ENOUGH_GAPS = 40
MOST_RIVALS = 9
POOLS_KEPT = 64

NO_TEXTS = "There is nothing to rate yet: the questions come from your own texts, so take a lesson first."
ALL_DONE = "There is nothing more to rate in your texts; a lesson on a new one brings more."
WITHHELD = "What is left to rate would show answers of an unfinished lesson; finish that first."

_pools: OrderedDict[tuple[str, int], Pool] = OrderedDict()  # parsing again for each batch would be felt
_using_pools = threading.Lock()


class Entry(NamedTuple):
    document: str
    pool: Pool
    place: int

    @property
    def question(self) -> Question:
        return self.pool.questions[self.place]

    def candidate(self) -> Candidate:
        own = self.question
        rivals = [q for q in self.pool.questions if q.sentence == own.sentence and q.answer != own.answer]
        answers = dict.fromkeys(q.answer for q in sorted(rivals, key=lambda q: q.start))
        return Candidate(own, self.document, tuple(answers)[:MOST_RIVALS])


def next_batch(asker: Asker, random: Random) -> Dealt:
    entries = _open_entries(asker)
    matrix = np.array([entry.pool.gap_matrix[entry.place] for entry in entries])
    count = min(asker.settings.training.batch_size, len(entries))
    chosen = [entries[index] for index in _choose(asker, matrix, count, random)]
    sentences = [entry.question.sentence for entry in chosen]
    chosen.sort(key=lambda entry: (sentences.index(entry.question.sentence), entry.question.start))
    return Dealt(tuple(entry.candidate() for entry in chosen))


def _choose(asker: Asker, matrix: Array, count: int, random: Random) -> list[int]:
    strategy = asker.settings.training.strategy
    if strategy == "random":
        return random.sample(range(len(matrix)), count)
    own = asker.examples(Subject.GAP)
    if strategy == "committee":
        p = querying.committee(_joined(shipped_dataset(Subject.GAP), own), matrix)
        return querying.highest(querying.least_confidence(p), count)
    shared = asker.shared(Subject.GAP)
    fit, design = correction.fit_correction(shared, own), correction.design(shared, matrix)
    p = sigmoid(shared.logit(matrix) + design @ fit.weights)
    if strategy == "uncertainty":
        return querying.highest(querying.least_confidence(p), count)
    return querying.informative(own, matrix, querying.Belief(design, p, fit.hessian), count)


def _joined(first: Dataset, second: Dataset) -> Dataset:
    parts = ("matrix", "labels", "groups", "weights")
    return Dataset(first.features, *(np.concatenate([getattr(first, p), getattr(second, p)]) for p in parts))


def _open_entries(asker: Asker) -> list[Entry]:
    learner = asker.learner.id
    with asker.database.reading() as db:
        ids = documents.read_by(db, learner)[:MOST_DOCUMENTS]
        done = ratings.just_dealt(db, learner) | {rating.question_id for rating in asker.ratings}
        _, hidden = ratings.refused(db, learner)
        to_come = [
            card.question
            for lesson in lessons.unfinished(db, learner)
            for card in cards.of_lesson(db, lesson.id, asked_only=False)
        ]
    spoils = _spoiling(to_come)
    entries: dict[str, Entry] = {}
    withheld = False
    for number, (id, pool) in enumerate(_growing(asker, ids), 1):
        for place, question in enumerate(pool.questions):
            if question.id in done or question.sentence in hidden:
                continue
            if spoils(question.sentence):
                withheld = True
            else:
                entries.setdefault(question.id, Entry(id, pool, place))
        if len(entries) >= ENOUGH_GAPS and number >= min(FEWEST_DOCUMENTS, len(ids)):
            break
    if not entries:
        raise TutorError(WITHHELD if withheld else ALL_DONE if ids else NO_TEXTS)
    return list(entries.values())


def _spoiling(to_come: Sequence[Question]) -> Callable[[str], bool]:
    return cache(lambda sentence: any(shows_answer(sentence, question) for question in to_come))


def _growing(asker: Asker, ids: Sequence[str]) -> Iterator[tuple[str, Pool]]:
    for size in SENTENCES:
        for id in ids:
            if pool := _pool(asker, id, size):
                yield id, pool


def _pool(asker: Asker, id: str, size: int) -> Pool | None:
    """The same for every learner, since only the gaps and their features are used."""
    with _using_pools:
        if (id, size) not in _pools:
            with asker.database.reading() as db:
                document = documents.load(db, id)
            if document is None:  # deleted just now
                return None
            _pools[id, size] = rival_gaps(document, size, asker.nlp, model.shipped())
            if len(_pools) > POOLS_KEPT:
                _pools.popitem(last=False)
        _pools.move_to_end((id, size))
        return _pools[id, size]
