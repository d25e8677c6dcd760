"""The questions of a learner's lessons, with their schedule. Queries pass over flagged ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, case, exists, func, insert, select, update

from tutorbot.dialogue.records import Label
from tutorbot.questions.question import Question
from tutorbot.store.codec import decode, encode
from tutorbot.store.tables import cards, lessons, ratings

COUNT_UP_TO = 1000  # past this, the exact number due helps nobody and takes time

FLAGGED = exists().where(
    ratings.c.learner == cards.c.learner,
    ratings.c.question_id == cards.c.question_id,
    ratings.c.label == Label.BAD,
)


@dataclass(frozen=True)
class StoredCard:
    question: Question
    lesson: int
    title: str
    reviewed: bool  # whether its lesson has had its first review


def add(db: Connection, learner: str, lesson: int, questions: Sequence[Question]) -> None:
    rows = [
        {
            "learner": learner,
            "lesson": lesson,
            "question_id": q.id,
            "position": position,
            "question": encode(q),
        }
        for position, q in enumerate(questions)
    ]
    db.execute(insert(cards), rows)


def schedule_first(db: Connection, lesson: int, asked: Collection[str], due: float) -> None:
    first = case((cards.c.question_id.in_(asked), func.coalesce(cards.c.due, due)), else_=None)
    db.execute(update(cards).where(cards.c.lesson == lesson).values(due=first))


def memory(db: Connection, learner: str, question: str) -> str | None:
    found: str | None = db.scalar(
        select(cards.c.memory).where(*_copies(learner, question), cards.c.memory.is_not(None))
    )
    return found


def schedule(db: Connection, learner: str, question: str, memory: str, due: float) -> None:
    later = case((cards.c.due > due, cards.c.due), else_=due)  # a copy may be waiting for its first review
    db.execute(
        update(cards)
        .where(*_copies(learner, question), cards.c.due.is_not(None))
        .values(memory=memory, due=later)
    )


def weigh(db: Connection, learner: str, question: str, *, missed: bool) -> None:
    """Weakness counts the misses, each answer halving the weight of those before it."""
    db.execute(
        update(cards).where(*_copies(learner, question)).values(weakness=cards.c.weakness / 2 + int(missed))
    )


def document_of(db: Connection, learner: str, question: str) -> str | None:
    found: str | None = db.scalar(
        select(lessons.c.document).select_from(cards.join(lessons)).where(*_copies(learner, question))
    )
    return found


def sentences_used(db: Connection, learner: str, document: str) -> set[str]:
    own = select(lessons.c.id).where(lessons.c.learner == learner, lessons.c.document == document)
    return {
        decode(Question, q).sentence
        for q in db.scalars(select(cards.c.question).where(cards.c.lesson.in_(own)))
    }


def of_lesson(db: Connection, lesson: int, *, asked_only: bool = True) -> list[StoredCard]:
    query = _select(cards.c.lesson == lesson).order_by(cards.c.position)
    return _cards(db, query.where(cards.c.due.is_not(None)) if asked_only else query)


def due(db: Connection, learner: str, now: float, limit: int) -> list[StoredCard]:
    return _cards(
        db, _select(cards.c.learner == learner, cards.c.due <= now).order_by(cards.c.due).limit(limit)
    )


def weakest(db: Connection, learner: str, limit: int) -> list[StoredCard]:
    # `due + 0` keeps the planner on the index that is sorted by weakness.
    query = _select(cards.c.learner == learner, cards.c.weakness > 0, (cards.c.due + 0).is_not(None))
    return _cards(db, query.order_by(cards.c.weakness.desc()).limit(limit))


def count_due(db: Connection, learner: str, now: float, *, exact: bool = False) -> int:
    waiting = (
        select(cards.c.question_id).distinct().where(cards.c.learner == learner, cards.c.due <= now, ~FLAGGED)
    )
    return db.execute(
        select(func.count()).select_from(waiting.limit(None if exact else COUNT_UP_TO).subquery())
    ).scalar_one()


def next_due(db: Connection, learner: str) -> float | None:
    query = select(cards.c.due).where(cards.c.learner == learner, cards.c.due.is_not(None), ~FLAGGED)
    found: float | None = db.scalar(query.order_by(cards.c.due).limit(1))
    return found


def _copies(learner: str, question: str) -> tuple[ColumnElement[bool], ...]:
    """Once a text has run out of new questions, several lessons can hold the same one."""
    return cards.c.learner == learner, cards.c.question_id == question


def _select(*conditions: ColumnElement[bool]) -> Select[Any]:
    columns = (cards.c.question_id, cards.c.question, cards.c.lesson, lessons.c.title, lessons.c.reviewed_at)
    return select(*columns).select_from(cards.join(lessons)).where(*conditions, ~FLAGGED)


def _cards(db: Connection, query: Select[Any]) -> list[StoredCard]:
    rows = {row.question_id: row for row in db.execute(query)}.values()
    return [
        StoredCard(decode(Question, r.question), r.lesson, r.title, r.reviewed_at is not None) for r in rows
    ]
