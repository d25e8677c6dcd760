"""A row for each lesson, with the counts that progress and class results add up."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, exists, func, insert, select, update

from tutorbot.lesson.gain import Result, Tally
from tutorbot.store.tables import TALLY, learners, lessons


class LessonKind(StrEnum):
    TWO_FORMS = "two forms"
    REPEATED = "repeated"  # shows no gain
    PRACTICE = "practice"  # has no tests


@dataclass(frozen=True)
class Summary:
    id: int
    title: str
    credit: str
    document: str
    kind: LessonKind
    started_at: float
    finished_at: float | None
    result: Result
    reviewed_at: float | None
    retained: int
    retained_of: int
    as_pupil: bool


def add(db: Connection, **values: object) -> int:
    return int(db.execute(insert(lessons).returning(lessons.c.id), values).scalar_one())


def finish(db: Connection, lesson: int, result: Result, now: float) -> float:
    """Stores the latest result, and says when the lesson was first finished."""
    counts = asdict(result.tally) | {f"taken_{name}": n for name, n in asdict(result.as_taken).items()}
    statement = update(lessons).where(lessons.c.id == lesson).returning(lessons.c.finished_at)
    first_time = func.coalesce(lessons.c.finished_at, now)
    return float(db.execute(statement.values(finished_at=first_time, **counts)).scalar_one())


def note_retention(db: Connection, lesson: int, right: int, total: int, now: float) -> None:
    values = {"retained": right, "retained_of": total, "reviewed_at": now}
    db.execute(update(lessons).where(lessons.c.id == lesson), values)


def remove(db: Connection, lesson: int) -> None:
    db.execute(delete(lessons).where(lessons.c.id == lesson))


def by_id(db: Connection, learner: str, id: int) -> Summary | None:
    return next(iter(_summaries(db, _own(learner, lessons.c.id == id))), None)


def unfinished(db: Connection, learner: str) -> list[Summary]:
    return _summaries(db, _own(learner, lessons.c.finished_at.is_(None)).order_by(lessons.c.id.desc()))


def finished(db: Connection, learner: str, limit: int | None = None, skip: int = 0) -> list[Summary]:
    """Newest first."""
    query = _own(learner, lessons.c.finished_at.is_not(None))
    return _summaries(
        db, query.order_by(lessons.c.finished_at.desc(), lessons.c.id.desc()).limit(limit).offset(skip)
    )


def pooled(db: Connection, learner: str) -> tuple[int, Result, int, int]:
    """Over the finished lessons with two forms: their number and result, and the first reviews' counts."""
    names = [*TALLY, *(f"taken_{name}" for name in TALLY), "retained", "retained_of"]
    sums = (func.coalesce(func.sum(lessons.c[name]), 0).label(name) for name in names)
    measured = (
        lessons.c.learner == learner,
        lessons.c.kind == LessonKind.TWO_FORMS,
        lessons.c.finished_at > 0,
    )
    row = db.execute(select(func.count().label("number"), *sums).where(*measured)).one()
    return row.number, _result(row), row.retained, row.retained_of


def of_share(db: Connection, share: int) -> list[tuple[str, Summary]]:
    """Each pupil's name and lesson."""
    query = (
        select(lessons, learners.c.name).join(learners).where(lessons.c.share == share).order_by(lessons.c.id)
    )
    return [(row.name, _summary(row)) for row in db.execute(query)]


def joined(db: Connection, learner: str, share: int) -> int | None:
    found: int | None = db.scalar(
        select(lessons.c.id).where(lessons.c.learner == learner, lessons.c.share == share)
    )
    return found


def is_pupil(db: Connection, learner: str) -> bool:
    return bool(db.scalar(select(exists().where(lessons.c.learner == learner, lessons.c.as_pupil))))


def _own(learner: str, condition: ColumnElement[bool]) -> Select[Any]:
    return select(lessons).where(lessons.c.learner == learner, condition)


def _summaries(db: Connection, query: Select[Any]) -> list[Summary]:
    return [_summary(row) for row in db.execute(query)]


def _summary(row: Any) -> Summary:
    return Summary(
        *(row.id, row.title, row.credit, row.document, LessonKind(row.kind), row.started_at, row.finished_at),
        *(_result(row), row.reviewed_at, row.retained, row.retained_of, row.as_pupil),
    )


def _result(row: Any) -> Result:
    return Result(*(Tally(*(getattr(row, prefix + name) for name in TALLY)) for prefix in ("", "taken_")))
