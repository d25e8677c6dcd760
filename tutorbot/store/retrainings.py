"""The log of retrainings. Its last row holds the shared models in force, so one insert promotes them."""

from dataclasses import dataclass

from sqlalchemy import Connection, insert, select

from tutorbot.store.tables import retrainings


@dataclass(frozen=True)
class Retraining:
    """The default is the state before any: the shipped models."""

    number: int = 0
    version: int = 0
    rolled_back: bool = False
    summary: str = ""
    done_at: float = 0.0
    features: str = ""
    ratings: int = 0  # how many there were,
    last_rated_at: float = 0.0  # and the time of the newest
    gap: bytes | None = None
    importance: bytes | None = None


def latest(db: Connection) -> Retraining:
    row = db.execute(select(retrainings).order_by(retrainings.c.number.desc()).limit(1)).first()
    return Retraining(**row._asdict()) if row else Retraining()


def history(db: Connection) -> list[Retraining]:
    """Oldest first."""
    rows = db.execute(select(retrainings).order_by(retrainings.c.number))
    return [Retraining(**row._asdict()) for row in rows]


def add(db: Connection, retraining: Retraining) -> None:
    """Raises IntegrityError if another process has taken the number."""
    db.execute(insert(retrainings), vars(retraining))
