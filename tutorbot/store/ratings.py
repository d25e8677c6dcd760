"""Flags and ratings: one for each learner and question."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from tutorbot.dialogue.rating import Rating
from tutorbot.dialogue.records import Label, Rated, Reason
from tutorbot.questions.question import Kind
from tutorbot.store import cards
from tutorbot.store.activities import NAMES
from tutorbot.store.codec import decode
from tutorbot.store.database import upsert
from tutorbot.store.tables import activities, lessons, ratings

Key = tuple[str, str]  # a learner and a question's id


@dataclass(frozen=True)
class StoredRating:
    learner: str
    question_id: str
    sentence: str
    start: int
    end: int
    label: Label
    reason: Reason | None = None
    missed: bool = False
    glossary: bool = False
    rated_at: float = 0.0
    document: str | None = None

    @property
    def key(self) -> Key:
        return self.learner, self.question_id

    @property
    def opinion(self) -> dict[str, object]:
        return {"label": self.label, "reason": self.reason, "missed": self.missed}


_COLUMNS = [ratings.c[field.name] for field in fields(StoredRating)]
_CHANGE = update(ratings).where(
    ratings.c.learner == bindparam("whose"), ratings.c.question_id == bindparam("which")
)


def put(db: Connection, learner: str, rated: Rated, now: float) -> None:
    question = rated.question
    rating = StoredRating(
        *(learner, question.id, question.sentence, question.start, question.end),
        *(rated.label, rated.reason, rated.missed, question.kind is Kind.DEFINITION, now),
        rated.document or cards.document_of(db, learner, question.id),
    )
    upsert(db, ratings, **vars(rating), importance_row=None)  # the document may be another one now


def merge(db: Connection, incoming: Collection[StoredRating]) -> tuple[int, int]:
    """Adds ratings in bulk, and says how many were new and how many replaced another opinion."""
    known = {rating.key: rating.opinion for rating in everyones(db)}
    new = [vars(rating) for rating in incoming if rating.key not in known]
    changed = [
        {"whose": rating.learner, "which": rating.question_id, "rated_at": rating.rated_at, **rating.opinion}
        for rating in incoming
        if known.get(rating.key, rating.opinion) != rating.opinion
    ]
    if new:
        db.execute(insert(ratings), new)
    if changed:
        db.execute(_CHANGE, changed)
    return len(new), len(changed)


def remove(db: Connection, learner: str, question: str) -> None:
    db.execute(delete(ratings).where(ratings.c.learner == learner, ratings.c.question_id == question))


def everyones(db: Connection) -> list[StoredRating]:
    """Oldest first."""
    query = select(*_COLUMNS).order_by(ratings.c.rated_at, ratings.c.learner, ratings.c.question_id)
    return [_rating(row) for row in db.execute(query)]


def of_learner(db: Connection, learner: str) -> list[StoredRating]:
    """Oldest first."""
    query = select(*_COLUMNS).where(ratings.c.learner == learner)
    return [_rating(row) for row in db.execute(query.order_by(ratings.c.rated_at, ratings.c.question_id))]


def count(db: Connection, since: float) -> tuple[int, int]:
    """How many ratings there are, and how many of them were given after `since`."""
    total, newer = db.execute(
        select(func.count(), func.count().filter(ratings.c.rated_at > since)).select_from(ratings)
    ).one()
    return total, newer


def cached_rows(db: Connection, model: str, learner: str | None) -> dict[Key, bytes]:
    """The features last worked out for "gap" or "importance": one learner's, or everyone's."""
    row = ratings.c[f"{model}_row"]
    query = select(ratings.c.learner, ratings.c.question_id, row).where(row.is_not(None))
    found = db.execute(query.where(ratings.c.learner == learner) if learner else query)
    return {(whose, which): content for whose, which, content in found}


def cache_rows(db: Connection, model: str, rows: Mapping[Key, bytes]) -> None:
    """An update, so a rating that was erased meanwhile stays erased."""
    values = [
        {"whose": whose, "which": which, f"{model}_row": rows[whose, which]} for whose, which in sorted(rows)
    ]
    db.execute(_CHANGE, values)


def refused(db: Connection, learner: str) -> tuple[set[str], set[str]]:
    """The ids of the questions never to ask this learner, and the sentences never to show."""
    query = select(ratings.c.question_id, ratings.c.sentence, ratings.c.reason)
    rows = db.execute(query.where(ratings.c.learner == learner, ratings.c.label == Label.BAD)).all()
    return {row.question_id for row in rows}, {row.sentence for row in rows if row.reason == Reason.BROKEN}


def just_dealt(db: Connection, learner: str) -> set[str]:
    """The ids of the questions offered since the learner began rating, skipped ones included."""
    rating = (activities.c.learner == learner, activities.c.kind == NAMES[Rating])
    states = db.scalars(select(activities.c.state).where(*rating))
    return {id for state in states for id in decode(Rating, state).seen}


def flag_counts(db: Connection, share: int) -> Counter[str]:
    pupils = select(lessons.c.learner).where(lessons.c.share == share)
    flags = select(ratings.c.question_id).where(ratings.c.learner.in_(pupils), ratings.c.label == Label.BAD)
    return Counter(db.scalars(flags))


def _rating(row: Any) -> StoredRating:
    typed = {"label": Label(row.label), "reason": row.reason and Reason(row.reason)}
    return StoredRating(**row._asdict() | typed)
