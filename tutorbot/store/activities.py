"""The saved state of each conversation."""

from dataclasses import dataclass, replace
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from tutorbot.dialogue.choosing import Choosing, Offer
from tutorbot.dialogue.lesson import Lesson
from tutorbot.dialogue.machine import Activity
from tutorbot.dialogue.practice import Practice
from tutorbot.dialogue.preview import Preview
from tutorbot.dialogue.rating import Rating
from tutorbot.lesson.schedule import DAY
from tutorbot.store.codec import decode, encode
from tutorbot.store.tables import activities, lessons

KINDS: dict[str, type[Activity]] = {
    "choosing": Choosing,
    "offer": Offer,
    "lesson": Lesson,
    "practice": Practice,
    "preview": Preview,
    "rating": Rating,
}
NAMES = {kind: name for name, kind in KINDS.items()}
ABANDONED_AFTER = 30 * DAY


class Role(StrEnum):
    LESSON = "lesson"  # kept for as long as its lesson
    REVIEW = "review"  # kept until it is finished
    PASSING = "passing"  # dropped when it is left


@dataclass(frozen=True)
class Saved:
    id: int
    serial: int
    state: Activity
    role: Role
    lesson: int | None
    parent: int | None


def add(
    db: Connection,
    learner: str,
    state: Activity,
    role: Role,
    lesson: int | None,
    parent: int | None,
    now: float,
) -> Saved:
    abandoned = (activities.c.role == Role.PASSING, activities.c.touched_at < now - ABANDONED_AFTER)
    db.execute(delete(activities).where(activities.c.learner == learner, *abandoned))
    values = {"learner": learner, "role": role, "lesson": lesson, "parent": parent, "touched_at": now}
    values |= {"kind": NAMES[type(state)], "state": encode(state)}
    id = db.execute(insert(activities).returning(activities.c.id), values).scalar_one()
    return Saved(id, 0, state, role, lesson, parent)


def save(db: Connection, saved: Saved, state: Activity, now: float) -> Saved:
    values = {"state": encode(state), "serial": saved.serial + 1, "touched_at": now}
    db.execute(update(activities).where(activities.c.id == saved.id), values)
    return replace(saved, state=state, serial=saved.serial + 1)


def remove(db: Connection, saved: Saved) -> None:
    db.execute(delete(activities).where(activities.c.id == saved.id))


def remove_mixed(db: Connection, learner: str) -> None:
    """Those that belong to no one lesson, and may hold questions of any."""
    db.execute(delete(activities).where(activities.c.learner == learner, activities.c.lesson.is_(None)))


def by_id(db: Connection, learner: str, id: int | None) -> Saved | None:
    return _find(db, activities.c.learner == learner, activities.c.id == id) if id else None


def of_lesson(db: Connection, lesson: int) -> Saved | None:
    return _find(db, activities.c.lesson == lesson, activities.c.role == Role.LESSON)


def review(db: Connection, learner: str) -> Saved | None:
    return _find(db, activities.c.learner == learner, activities.c.role == Role.REVIEW)


def latest_unfinished(db: Connection, learner: str) -> Saved | None:
    open_lessons = select(lessons.c.id).where(lessons.c.learner == learner, lessons.c.finished_at.is_(None))
    lesson = (activities.c.role == Role.LESSON) & activities.c.lesson.in_(open_lessons)
    return _find(db, activities.c.learner == learner, lesson | (activities.c.role == Role.REVIEW))


def _find(db: Connection, *conditions: ColumnElement[bool]) -> Saved | None:
    row = db.execute(
        select(activities)
        .where(*conditions)
        .order_by(activities.c.touched_at.desc(), activities.c.id.desc())
        .limit(1)
    ).first()
    if row is None:
        return None
    return Saved(
        row.id, row.serial, decode(KINDS[row.kind], row.state), Role(row.role), row.lesson, row.parent
    )
