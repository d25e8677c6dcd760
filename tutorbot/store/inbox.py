"""Messages kept from the moment they are acknowledged until they are dealt with."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from tutorbot.store.learners import RECEIPTS_LAST
from tutorbot.store.tables import inbox


@dataclass(frozen=True)
class Letter:
    key: int
    content: str
    received_at: float


def add(db: Connection, contents: Mapping[int, str], now: float) -> list[Letter]:
    """Only those not seen before. Keys need not rise, so a stored maximum would not do."""
    db.execute(delete(inbox).where(inbox.c.received_at < now - RECEIPTS_LAST, inbox.c.content.is_(None)))
    seen = set(db.scalars(select(inbox.c.key).where(inbox.c.key.in_(contents))))
    letters = [Letter(key, content, now) for key, content in contents.items() if key not in seen]
    if letters:
        db.execute(insert(inbox), [vars(letter) for letter in letters])
    return letters


def pending(db: Connection) -> list[Letter]:
    rows = db.execute(select(inbox).where(inbox.c.content.is_not(None)).order_by(inbox.c.id))
    return [Letter(row.key, row.content, row.received_at) for row in rows]


def settle(db: Connection, keys: Collection[int]) -> None:
    db.execute(update(inbox).where(inbox.c.key.in_(keys)).values(content=None))
