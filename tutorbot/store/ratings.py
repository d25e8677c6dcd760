"""Flags and ratings: one for each learner and question."""

from collections import Counter

from sqlalchemy import Connection, delete, select

from tutorbot.dialogue.records import Label, Rated, Reason
from tutorbot.store import cards
from tutorbot.store.database import upsert
from tutorbot.store.tables import lessons, ratings


def put(db: Connection, learner: str, rated: Rated, now: float) -> None:
    question = rated.question
    document = rated.document or cards.document_of(db, learner, question.id)
    gap = {
        "question_id": question.id,
        "sentence": question.sentence,
        "start": question.start,
        "end": question.end,
    }
    opinion = {"label": rated.label, "reason": rated.reason, "missed": rated.missed}
    upsert(db, ratings, learner=learner, document=document, rated_at=now, **gap, **opinion)


def remove(db: Connection, learner: str, question: str) -> None:
    db.execute(delete(ratings).where(ratings.c.learner == learner, ratings.c.question_id == question))


def refused(db: Connection, learner: str) -> tuple[set[str], set[str]]:
    """The ids of the questions never to ask this learner, and the sentences never to show."""
    rows = db.execute(select(ratings).where(ratings.c.learner == learner, ratings.c.label == Label.BAD)).all()
    return {row.question_id for row in rows}, {row.sentence for row in rows if row.reason == Reason.BROKEN}


def flag_counts(db: Connection, share: int) -> Counter[str]:
    pupils = select(lessons.c.learner).where(lessons.c.share == share)
    flags = select(ratings.c.question_id).where(ratings.c.learner.in_(pupils), ratings.c.label == Label.BAD)
    return Counter(db.scalars(flags))
