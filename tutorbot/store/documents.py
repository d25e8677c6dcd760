"""Each cleaned Document is kept once, by content hash, for as long as anything refers to it."""

from sqlalchemy import Connection, delete, exists, select

from tutorbot.sources.document import Document
from tutorbot.store.codec import decode, encode
from tutorbot.store.database import upsert
from tutorbot.store.tables import documents, lessons, ratings, readings, shares


def keep(db: Connection, learner: str, document: Document, now: float) -> None:
    if not db.scalar(select(exists().where(documents.c.id == document.id))):
        upsert(db, documents, id=document.id, content=encode(document))
    upsert(db, readings, learner=learner, document=document.id, read_at=now)


def load(db: Connection, id: str) -> Document | None:
    content = db.scalar(select(documents.c.content).where(documents.c.id == id))
    return decode(Document, content) if content else None


def read_by(db: Connection, learner: str) -> list[str]:
    """The ids of the documents that the learner brought, newest first."""
    query = select(readings.c.document).where(readings.c.learner == learner)
    return list(db.scalars(query.order_by(readings.c.read_at.desc())))


def release(db: Connection, learner: str, id: str) -> None:
    """Lets go of a document, unless the learner has a lesson on it."""
    studied = exists().where(lessons.c.learner == learner, lessons.c.document == id)
    db.execute(delete(readings).where(readings.c.learner == learner, readings.c.document == id, ~studied))
    drop_unused(db)


def drop_unused(db: Connection) -> None:
    users = (readings, lessons, shares, ratings)
    db.execute(delete(documents).where(*(~exists().where(t.c.document == documents.c.id) for t in users)))
