"""Frozen lessons that a teacher has shared."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, insert, select, update

from tutorbot.dialogue.records import Published
from tutorbot.lesson.plan import Plan
from tutorbot.store.codec import decode, encode
from tutorbot.store.tables import shares


@dataclass(frozen=True)
class Share:
    id: int
    teacher: str
    token: str
    lesson: Published
    seats: int
    joined: int
    revoked: bool

    @property
    def is_open(self) -> bool:
        return not self.revoked and self.joined < self.seats


def add(db: Connection, teacher: str, lesson: Published, token: str, seats: int) -> None:
    values = {
        "title": lesson.title,
        "credit": lesson.credit,
        "document": lesson.document,
        "plan": encode(lesson.plan),
    }
    db.execute(insert(shares), {"learner": teacher, "token": token, "seats": seats, **values})


def take_seat(db: Connection, share: Share, pupil: str) -> int | None:
    """The seat's number, from 1, if the link still works and is new to the pupil."""
    fingerprint = hashlib.sha256(f"{share.token} {pupil}".encode()).hexdigest()[:16] + " "
    free = (~shares.c.revoked, shares.c.joined < shares.c.seats, ~shares.c.fingerprints.contains(fingerprint))
    taken = {"joined": shares.c.joined + 1, "fingerprints": shares.c.fingerprints + fingerprint}
    seat: int | None = db.scalar(
        update(shares).where(shares.c.id == share.id, *free).values(taken).returning(shares.c.joined)
    )
    return seat


def revoke(db: Connection, share: int) -> None:
    db.execute(update(shares).where(shares.c.id == share).values(revoked=True))


def by_token(db: Connection, token: str) -> Share | None:
    return _newest(db, shares.c.token == token)


def of_teacher(db: Connection, teacher: str, id: int | None) -> Share | None:
    """The one with this id, else the newest."""
    return _newest(db, shares.c.learner == teacher, *([] if id is None else [shares.c.id == id]))


def titles(db: Connection, teacher: str, limit: int) -> list[tuple[int, str]]:
    query = select(shares.c.id, shares.c.title).where(shares.c.learner == teacher)
    return [(row.id, row.title) for row in db.execute(query.order_by(shares.c.id.desc()).limit(limit))]


def _newest(db: Connection, *conditions: ColumnElement[bool]) -> Share | None:
    row = db.execute(select(shares).where(*conditions).order_by(shares.c.id.desc()).limit(1)).first()
    if row is None:
        return None
    lesson = Published(row.title, row.credit, row.document, decode(Plan, row.plan))
    return Share(row.id, row.learner, row.token, lesson, row.seats, row.joined, row.revoked)
