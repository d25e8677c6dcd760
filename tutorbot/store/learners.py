"""Learners, and the replies that they were last sent."""

from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from tutorbot.lesson.schedule import DAY
from tutorbot.store import documents
from tutorbot.store.database import upsert
from tutorbot.store.tables import learners, receipts

RECEIPTS_LAST = 2 * DAY  # Telegram repeats an update for one day at most


def arrive(db: Connection, learner: str, name: str) -> Any:
    """The learner's row, locked, so that their turns happen one after another."""
    query = select(learners).where(learners.c.id == learner).with_for_update(key_share=True)
    row = db.execute(query).first()
    if row is None or (name and row.name != name):
        upsert(db, learners, id=learner, name=name)
        return db.execute(query).one()
    return row


def change(db: Connection, learner: str, **values: object) -> None:
    db.execute(update(learners).where(learners.c.id == learner).values(values))


def wanting_reminders(db: Connection) -> list[Any]:
    return list(db.execute(select(learners).where(learners.c.wants_reminders, learners.c.studied_at > 0)))


def pseudonyms(db: Connection) -> dict[str, str]:
    return {row.id: row.pseudonym for row in db.execute(select(learners.c.id, learners.c.pseudonym))}


def erase(db: Connection, learner: str) -> None:
    db.execute(delete(learners).where(learners.c.id == learner))
    documents.drop_unused(db)


def receipt(db: Connection, learner: str, key: str) -> str | None:
    found: str | None = db.scalar(
        select(receipts.c.turn).where(receipts.c.learner == learner, receipts.c.key == key)
    )
    return found


def keep_receipt(db: Connection, learner: str, key: str, turn: str, now: float) -> None:
    db.execute(
        delete(receipts).where(receipts.c.learner == learner, receipts.c.sent_at < now - RECEIPTS_LAST)
    )
    db.execute(insert(receipts), {"learner": learner, "key": key, "turn": turn, "sent_at": now})


def bookmark(db: Connection, learner: str) -> str | None:
    found: str | None = db.scalar(select(learners.c.bookmark).where(learners.c.id == learner))
    return found


def waiting(db: Connection) -> list[str]:
    return list(db.scalars(select(learners.c.id).where(learners.c.waiting)))
