"""Questions as one learner gets them: by the shared models, with their own correction, less their flags.

An Asker reads all that once, so it serves one request; the next one sees every rating given since.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from tutorbot.errors import ModelError
from tutorbot.questions import making, model, pipeline
from tutorbot.questions.model import Model
from tutorbot.questions.question import Question
from tutorbot.settings import Settings
from tutorbot.sources.document import Document, Span
from tutorbot.store import ratings, retrainings
from tutorbot.store.database import Database
from tutorbot.store.ratings import StoredRating
from tutorbot.training.correction import corrected
from tutorbot.training.dataset import Dataset
from tutorbot.tutor import examples, shared_models
from tutorbot.tutor.examples import Rows, Subject
from tutorbot.tutor.turns import Learner

if TYPE_CHECKING:
    from spacy.language import Language

NEWEST_RATINGS = 2000  # a correction is fitted on no more, so that it always takes milliseconds


@dataclass(frozen=True)
class Asker:
    settings: Settings
    database: Database
    learner: Learner
    progress: Callable[[str], None]

    @cached_property
    def nlp(self) -> "Language":
        return pipeline.load(self.settings.questions.pipeline, self.progress)

    @cached_property
    def models(self) -> model.Models:
        return replace(model.shipped(), gap=self._own(Subject.GAP), importance=self._own(Subject.IMPORTANCE))

    @cached_property
    def ratings(self) -> list[StoredRating]:
        if not self.database.exists:  # asking for questions creates no files
            return []
        with self.database.reading() as db:
            return ratings.of_learner(db, self.learner.id)

    def ask(self, document: Document, count: int, taken: Collection[str] = ()) -> list[Question]:
        avoid, hidden = self._refused()
        threshold = self.settings.questions.threshold
        return making.make_questions(
            document,
            count,
            self.nlp,
            self.models,
            threshold=threshold,
            avoid=avoid,
            hidden=hidden,
            taken=taken,
        )

    def score(self, sentence: str, spans: Sequence[Span]) -> list[float]:
        return making.score_gaps(sentence, spans, self.nlp, self._own(Subject.GAP))

    def shared(self, subject: Subject) -> Model:
        if not self.database.exists:
            return subject.shipped
        with self.database.reading() as db:
            state = retrainings.latest(db)
        try:
            promoted = shared_models.promoted(state, subject)
        except ModelError as error:
            self.progress(str(error))
            return subject.shipped
        return promoted.applied_to(subject.shipped) if promoted else subject.shipped

    def examples(self, subject: Subject) -> Dataset:
        """What the learner's correction is fitted on."""
        newest = self.ratings[-NEWEST_RATINGS:]
        cast = examples.votes(newest, subject)
        if subject is Subject.IMPORTANCE and all(vote.good for vote in cast):
            cast = []  # praise alone is not worth reading each document again
        rows = (
            Rows(self.settings, self.database, self.progress).of(subject, newest, self.learner.id)
            if cast
            else {}
        )
        return examples.dataset(subject, cast, newest, rows)

    def _own(self, subject: Subject) -> Model:
        own = self.examples(subject)
        return corrected(self.shared(subject), own) if own else self.shared(subject)

    def _refused(self) -> tuple[set[str], set[str]]:
        if not self.ratings:
            return set(), set()
        with self.database.reading() as db:
            return ratings.refused(db, self.learner.id)
