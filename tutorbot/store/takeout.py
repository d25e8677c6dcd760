"""Everything that is kept about one learner, as plain data."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Select, Table, select

from tutorbot.store.tables import (
    answers,
    cards,
    documents,
    learners,
    lessons,
    overrides,
    ratings,
    readings,
    shares,
)

JSON_COLUMNS = {"question", "memory", "plan", "content"}
CACHE_COLUMNS = {"gap_row", "importance_row"}


def everything(db: Connection, learner: str) -> dict[str, Any]:
    """Less what concerns the questions of unfinished lessons, which would be their answer key."""

    def own(table: Table) -> Select[Any]:
        return select(table).where(table.c.learner == learner)

    open_lessons = select(lessons.c.id).where(lessons.c.learner == learner, lessons.c.finished_at.is_(None))
    secret = select(cards.c.question_id).where(cards.c.lesson.in_(open_lessons))
    rated = select(ratings.c.document).where(ratings.c.learner == learner)
    taught = select(lessons.c.document).where(lessons.c.learner == learner, lessons.c.as_pupil)
    brought = documents.c.id.in_(select(readings.c.document).where(readings.c.learner == learner))
    queries: dict[str, Select[Any]] = {
        "learner": select(learners).where(learners.c.id == learner),
        **{table.name: own(table) for table in (lessons, overrides, shares)},
        **{table.name: own(table).where(table.c.question_id.not_in(secret)) for table in (answers, ratings)},
        "questions": own(cards).where(cards.c.due.is_not(None)),
        "documents": select(documents).where(brought | documents.c.id.in_(rated.except_(taught))),
    }
    return {
        name: [
            {key: _plain(key, value) for key, value in row.items() if key not in CACHE_COLUMNS}
            for row in db.execute(query).mappings()
        ]
        for name, query in queries.items()
    }


def timestamp(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _plain(column: str, value: Any) -> Any:
    if column in JSON_COLUMNS and value:
        return json.loads(value)
    return timestamp(value) if column.endswith("_at") or column == "due" else value
