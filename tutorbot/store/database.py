"""Connections and transactions: SQLite in WAL mode by default, PostgreSQL by URL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, inspect, make_url, text

from tutorbot.errors import StoreError
from tutorbot.locations import database_file

REVISION = "0001"  # the newest migration; knowing it spares most runs the import of Alembic
BUSY_SECONDS = 10.0
MIGRATION_LOCK = 7_400_001


class Database:
    def __init__(self, url: str = "") -> None:
        self.url = _parse(url) if url else URL.create("sqlite", database=str(database_file()))
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._engine: Engine | None = None
        self._opening = threading.Lock()
        # SQLite makes waiting writers poll. Threads of one process can queue instead.
        self._queue: AbstractContextManager[Any] = threading.RLock() if self.file else nullcontext()

    @property
    def exists(self) -> bool:
        return self.file is None or self.file.exists()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is committed, or none."""
        with self._queue, self._explaining(), self._open().begin() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explaining(), self._open().connect() as connection:
            yield connection

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    def _open(self) -> Engine:
        with self._opening:
            if self._engine is None:
                engine = _sqlite(self.url, self.file) if self.file else _postgres(self.url)
                try:
                    _bring_up_to_date(engine, self.file)
                except BaseException:
                    engine.dispose()
                    raise
                self._engine = engine
            return self._engine

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        place = self.file or self.url.set(query={}).render_as_string(hide_password=True)
        try:
            yield
        except (exc.IntegrityError, exc.DataError):
            raise  # our own mistake, not the database's trouble
        except exc.DBAPIError as error:
            cause = str(error.orig).strip().splitlines()[0]
            raise StoreError(f"The database at {place} can't be used just now: {cause}.") from None
        except OSError as error:
            raise StoreError(f"The database at {place} can't be opened: {error.strerror}.") from None


def upsert(connection: Connection, table: Table, **values: Any) -> None:
    """Inserts a row, or updates the one with its primary key."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects.sqlite import insert
    else:
        from sqlalchemy.dialects.postgresql import insert  # type: ignore[assignment]
    statement = insert(table).values(values)
    changes = {name: statement.excluded[name] for name in values}
    connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes))


def _parse(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        parsed = URL.create("unknown")
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.get_backend_name() != "sqlite" or not parsed.database:
        raise StoreError("The setting database.url must look like postgresql://… or sqlite:///FILE.")
    return parsed


def _postgres(url: URL) -> Engine:
    try:
        return create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        raise StoreError(
            "PostgreSQL needs an extra: install tutorbot with `pip install '.[postgres]'`."
        ) from None


def _sqlite(url: URL, file: Path) -> Engine:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)  # it holds people's notes; SQLite gives its other files the same mode
    engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # `writing` begins its own transactions
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _bring_up_to_date(engine: Engine, file: Path | None) -> None:
    with engine.connect() as connection:
        known = inspect(connection).has_table("alembic_version")
        if known and connection.scalar(text("SELECT version_num FROM alembic_version")) == REVISION:
            return
    from tutorbot.store.migrations import upgrade

    # Switching to WAL doesn't wait for other processes, so they take turns outside of SQLite.
    with FileLock(f"{file}.lock") if file else nullcontext(), engine.begin() as connection:
        if file:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if file else f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
        )
        upgrade(connection)
