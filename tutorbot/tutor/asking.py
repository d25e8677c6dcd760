"""Questions as one learner gets them: without those they flagged."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from tutorbot.questions import making, model, pipeline
from tutorbot.questions.question import Question
from tutorbot.settings import Settings
from tutorbot.sources.document import Document, Span
from tutorbot.store import ratings
from tutorbot.store.database import Database
from tutorbot.tutor.turns import Learner

if TYPE_CHECKING:
    from spacy.language import Language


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
        return model.shipped()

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
        return making.score_gaps(sentence, spans, self.nlp, self.models.gap)

    def _refused(self) -> tuple[set[str], set[str]]:
        if not self.database.exists:  # asking for questions creates no files
            return set(), set()
        with self.database.reading() as db:
            return ratings.refused(db, self.learner.id)
