"""The schema. Times are seconds since the epoch; `state`, `plan`, `question` and `content` hold JSON.

Ids are never used twice, since old buttons still carry them.
"""

from secrets import token_hex
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)
from sqlalchemy import Column as SqlColumn

metadata = MetaData()


def column(name: str, *kind: Any, nullable: bool = False, **options: Any) -> SqlColumn[Any]:
    return SqlColumn(name, *kind, nullable=nullable, **options)


def serial_id() -> SqlColumn[Any]:
    return column("id", Integer, primary_key=True)


def owner(**options: Any) -> SqlColumn[Any]:
    return column("learner", Text, ForeignKey("learners.id", ondelete="CASCADE"), **options)


def document(**options: Any) -> SqlColumn[Any]:
    return column("document", Text, ForeignKey("documents.id"), index=True, **options)


def lesson(**options: Any) -> SqlColumn[Any]:
    return column("lesson", Integer, ForeignKey("lessons.id", ondelete="CASCADE"), **options)


learners = Table(
    "learners",
    metadata,
    column("id", Text, primary_key=True),
    column("name", Text),
    column("pseudonym", Text, default=lambda: token_hex(5)),  # for exported ratings
    column("activity", Integer, nullable=True),  # the one last shown
    column("wants_reminders", Boolean, default=False, index=True),
    column("studied_at", Double, nullable=True),
    column("reminded_at", Double, nullable=True),
    column("bookmark", Text, nullable=True),  # a front-end's own note of what it last showed
    column("waiting", Boolean, default=False),  # for a source to be read
)

documents = Table("documents", metadata, column("id", Text, primary_key=True), column("content", Text))

readings = Table(  # the documents that a learner brought
    "readings", metadata, owner(primary_key=True), document(primary_key=True), column("read_at", Double)
)

shares = Table(
    "shares",
    metadata,
    serial_id(),
    owner(index=True),
    document(),
    column("token", Text, unique=True),
    column("title", Text),
    column("credit", Text),
    column("plan", Text),
    column("seats", Integer),
    column("joined", Integer, default=0),
    column(
        "fingerprints", Text, default=""
    ),  # of who has joined; they outlast /forget, so nobody joins twice
    column("revoked", Boolean, default=False),
    sqlite_autoincrement=True,
)

TALLY = ("total", "before", "after", "practised")

lessons = Table(
    "lessons",
    metadata,
    serial_id(),
    owner(),
    document(),
    column("title", Text),
    column("credit", Text),
    column("kind", Text),
    column("share", Integer, ForeignKey("shares.id", ondelete="SET NULL"), nullable=True, index=True),
    column("as_pupil", Boolean, default=False),
    column("started_at", Double),
    column("finished_at", Double, nullable=True),
    *(column(name, Integer, default=0) for name in TALLY),
    *(column(f"taken_{name}", Integer, default=0) for name in TALLY),
    column("reviewed_at", Double, nullable=True),
    column("retained", Integer, default=0),
    column("retained_of", Integer, default=0),
    Index("lessons_by_finish", "learner", "finished_at"),
    sqlite_autoincrement=True,
)

activities = Table(
    "activities",
    metadata,
    serial_id(),
    owner(),
    lesson(nullable=True, index=True),
    column("role", Text),
    column("parent", Integer, nullable=True),  # where closing this one leads
    column("kind", Text),
    column("state", Text),
    column("serial", Integer, default=0),  # rises with each change of state
    column("touched_at", Double),
    Index("activities_by_role", "learner", "role"),
    sqlite_autoincrement=True,
)

cards = Table(  # a lesson's questions, and how well each is remembered
    "cards",
    metadata,
    lesson(primary_key=True),
    column("question_id", Text, primary_key=True),
    owner(),
    column("position", Integer),
    column("question", Text),
    column("due", Double, nullable=True),  # set once the lesson is finished
    column("memory", Text, nullable=True),  # FSRS's
    column("weakness", Double, default=0.0),
    Index("cards_by_question", "learner", "question_id"),
    Index("cards_by_due", "learner", "due", "question_id"),
    Index("cards_by_weakness", "learner", "weakness"),
)

answers = Table(
    "answers",
    metadata,
    serial_id(),
    owner(index=True),
    lesson(nullable=True, index=True),
    column("question_id", Text),
    column("phase", Text),
    column("typed", Text),
    column("outcome", Text),
    column("hints", Integer),
    column("answered_at", Double),
)

overrides = Table(
    "overrides",
    metadata,
    owner(primary_key=True),
    column("question_id", Text, primary_key=True),
    column("typed", Text, primary_key=True),
    column("correct", Boolean),
)

ratings = Table(  # text and offsets, so that they outlive any change of features
    "ratings",
    metadata,
    owner(primary_key=True),
    column("question_id", Text, primary_key=True),
    document(nullable=True),
    column("sentence", Text),
    column("start", Integer),
    column("end", Integer),
    column("label", Text),
    column("reason", Text, nullable=True),
    column("missed", Boolean),
    column("glossary", Boolean),
    column("rated_at", Double, index=True),
    column("gap_row", LargeBinary, nullable=True),  # cached features, which spare parsing it again
    column("importance_row", LargeBinary, nullable=True),
)

retrainings = Table(  # a log that only grows; its last row holds the shared models in force
    "retrainings",
    metadata,
    column("number", Integer, primary_key=True, autoincrement=False),
    column("version", Integer),  # the number of the row that promoted these models; 0 for the shipped ones
    column("rolled_back", Boolean),
    column("summary", Text),
    column("done_at", Double),
    column("features", Text),  # their fingerprint
    column("ratings", Integer),
    column("last_rated_at", Double),
    column("gap", LargeBinary, nullable=True),
    column("importance", LargeBinary, nullable=True),
)

receipts = Table(  # the replies to events that came with an idempotency key
    "receipts",
    metadata,
    owner(primary_key=True),
    column("key", Text, primary_key=True),
    column("turn", Text),
    column("sent_at", Double),
)

inbox = Table(  # messages that were acknowledged to their sender, and so must not be lost
    "inbox",
    metadata,
    serial_id(),
    column("key", BigInteger, unique=True),
    column("content", Text, nullable=True),  # erased once it is dealt with; the key stays to spot repeats
    column("received_at", Double, index=True),
    sqlite_autoincrement=True,
)
