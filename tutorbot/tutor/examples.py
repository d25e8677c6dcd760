"""Stored ratings as training examples: what each one teaches, and its row of features."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import numpy as np

from tutorbot.dialogue.records import Label, Reason
from tutorbot.errors import StoreError
from tutorbot.questions import matrices, model, pipeline
from tutorbot.questions.model import Array, Model
from tutorbot.settings import Settings
from tutorbot.store import documents, ratings
from tutorbot.store.database import Database
from tutorbot.store.ratings import StoredRating
from tutorbot.training import judges
from tutorbot.training.dataset import Dataset
from tutorbot.training.judges import Vote

AFTER_A_MISS = 0.5  # such a flag may only mean "I didn't know it"
WORTH_TELLING = 200  # ratings to parse
PARSED_AT_ONCE = 1000  # and then stored, so that an interrupted run has not worked in vain


class Subject(StrEnum):
    """A model that learns from ratings."""

    GAP = "gap"
    IMPORTANCE = "importance"

    @property
    def shipped(self) -> Model:
        return model.shipped().gap if self is Subject.GAP else model.shipped().importance


@cache
def fingerprint() -> str:
    """Changes with the features or the shipped models, and so outdates whatever was derived from them."""
    shipped = b"".join(model.shipped_file(subject) for subject in Subject)
    return hashlib.sha256(b"%d" % model.FEATURE_SET + shipped).hexdigest()[:16]


def vote(rating: StoredRating, subject: Subject) -> Vote | None:
    """What the rating says to that model, if anything. Neither model has a say in a glossary's questions."""
    if rating.glossary or rating.reason is Reason.BROKEN:
        return None
    if subject is Subject.GAP:
        weight = AFTER_A_MISS if rating.missed and not rating.reason else 1.0
        heard, good = rating.reason is not Reason.UNIMPORTANT, rating.label is Label.GOOD
    else:  # Okay is "a key idea, but hard to answer"; and importance is a matter of the whole document
        weight, good = 1.0, rating.label is not Label.BAD
        heard = bool(rating.document) and (good or rating.reason is Reason.UNIMPORTANT)
    return Vote(rating.learner, rating.question_id, good, weight) if heard else None


def votes(rated: Sequence[StoredRating], subject: Subject) -> list[Vote]:
    return [cast for rating in rated if (cast := vote(rating, subject))]


def dataset(
    subject: Subject,
    labels: Sequence[Vote | judges.Label],
    rated: Sequence[StoredRating],
    rows: Mapping[str, Array],
) -> Dataset:
    """Grouped by sentence."""
    features, sentences = subject.shipped.features, {r.question_id: r.sentence for r in rated}
    return Dataset(
        features,
        np.array([rows[label.question] for label in labels], np.float32).reshape(-1, len(features)),
        np.array([label.good for label in labels], bool),
        np.array([zlib.crc32(sentences[label.question].encode()) for label in labels], int),
        np.array([label.weight for label in labels], float),
    )


@dataclass(frozen=True)
class Rows:
    """Each rating is parsed once; its features are then kept beside it."""

    settings: Settings
    database: Database
    progress: Callable[[str], None]

    def of(
        self, subject: Subject, rated: Sequence[StoredRating], learner: str | None = None
    ) -> dict[str, Array]:
        """By question, for the ratings that teach `subject`. `learner` is given if all are one learner's."""
        teaching = [rating for rating in rated if vote(rating, subject)]
        with self.database.reading() as db:
            cached = ratings.cached_rows(db, subject, learner)
        rows = {r.question_id: row for r in teaching if (row := _unpacked(cached.get(r.key))) is not None}
        missing = [rating for rating in teaching if rating.question_id not in rows]
        if len(missing) >= WORTH_TELLING:
            self.progress(f"Reading {len(missing):,} ratings, only this once…")
        for batch, matrix in self._parsed(subject, missing):
            rows |= {rating.question_id: row for rating, row in zip(batch, matrix, strict=True)}
            # A full or read-only disk is no reason to withhold questions.
            with suppress(StoreError), self.database.writing() as db:
                ratings.cache_rows(db, subject, {r.key: _packed(rows[r.question_id]) for r in batch})
        return rows

    def _parsed(
        self, subject: Subject, missing: Sequence[StoredRating]
    ) -> Iterator[tuple[list[StoredRating], Array]]:
        by_document = defaultdict(list)
        for rating in sorted(missing, key=lambda rating: rating.sentence):
            by_document[rating.document if subject is Subject.IMPORTANCE else None].append(rating)
        for id, group in by_document.items():
            nlp = pipeline.load(self.settings.questions.pipeline, self.progress)
            with self.database.reading() as db:
                document = documents.load(db, id) if id else None
            for start in range(0, len(group), PARSED_AT_ONCE):
                batch = group[start : start + PARSED_AT_ONCE]
                placed = [(rating.sentence, (rating.start, rating.end)) for rating in batch]
                if document:
                    yield batch, matrices.importance_matrix(document, placed, nlp, subject.shipped)
                else:  # also if the document was erased just now
                    yield batch, matrices.gap_matrix(placed, nlp, subject.shipped)


def _packed(row: Array) -> bytes:
    content = row.astype("<f4").tobytes()
    return _seal(content) + content


def _unpacked(packed: bytes | None) -> Array | None:
    """None for a row that is missing, damaged, or from other features."""
    return np.frombuffer(packed[8:], "<f4") if packed and packed[:8] == _seal(packed[8:]) else None


def _seal(content: bytes) -> bytes:
    return hashlib.sha256(fingerprint().encode() + content).digest()[:8]
