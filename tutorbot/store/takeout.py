"""Everything that is kept about one learner, as plain data."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Select, select

from tutorbot.store import tables
from tutorbot.store.tables import cards, documents, learners, readings

JSON_COLUMNS = {"question", "memory", "plan", "content"}
CACHE_COLUMNS = {"gap_row", "importance_row"}


def everything(db: Connection, learner: str) -> dict[str, Any]:
    """Less the questions of unfinished lessons, which would be their answer key."""
    owned = (tables.lessons, tables.answers, tables.overrides, tables.ratings, tables.shares)
    queries: dict[str, Select[Any]] = {
        "learner": select(learners).where(learners.c.id == learner),
        **{table.name: select(table).where(table.c.learner == learner) for table in owned},
        "questions": select(cards).where(cards.c.learner == learner, cards.c.due.is_not(None)),
        "documents": select(documents).join(readings).where(readings.c.learner == learner),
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
