"""Connections and transactions, alike on SQLite and PostgreSQL, and kept off the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from bot.rounds import migrations

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Connection, P], T]

#: How long one statement waits for a lock or a connection, and how long work may queue for a thread.
WAIT_SECONDS = 5
QUEUE_SECONDS = 20
THREADS = 4
_URL_FORMS = "A database URL is sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE."


class StoreError(Exception):
    """The database can't be used just now. The message is one line and holds no stored value or password."""


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise StoreError(_URL_FORMS) from None
    if url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        return URL.create("sqlite", database=str(Path(url.database).expanduser()))
    raise StoreError(_URL_FORMS)


def _engine(url: URL) -> Engine:
    if url.drivername == "sqlite":
        # No isolation level: `_transaction` says BEGIN itself, which the driver would put off until a write.
        options: dict[str, Any] = {"timeout": WAIT_SECONDS, "isolation_level": None}
        setup = [f"PRAGMA {p}" for p in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")]
    else:
        options = {"connect_timeout": WAIT_SECONDS, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
        setup = [
            "SET TIME ZONE 'UTC'",
            f"SET lock_timeout = '{WAIT_SECONDS}s'",
            # A process that vanishes mid-transaction must not keep its rows locked.
            "SET idle_in_transaction_session_timeout = '60s'",
        ]
    engine = create_engine(
        url, connect_args=options, hide_parameters=True, pool_pre_ping=True, pool_size=2 * THREADS
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:  # noqa: ANN401
        for statement in setup:
            connection.execute(statement)
        connection.commit()

    return engine


def _cause(error: SQLAlchemyError) -> str:
    """A database's own message may quote the row at fault, so only its name for the fault is passed on."""
    if not isinstance(error, DBAPIError):
        return type(error).__name__
    if error.statement is None and getattr(error.orig, "sqlstate", None) is None:
        # No statement had been sent, so this is about the connection, and a host needs its words.
        return str(error.orig).partition("\n")[0]
    return getattr(error.orig, "sqlite_errorname", type(error.orig).__name__)


class Database:
    """Connects and migrates on first use, and again on each use until that has worked."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        self._engine = _engine(self.url)
        self._migrated = False
        self._migrating = threading.Lock()
        # Apart, so that a form still opens while saves wait for a lock. SQLite has one writer at a time.
        self._readers = ThreadPoolExecutor(THREADS, "store-read")
        self._surveyor = ThreadPoolExecutor(1, "store-survey")
        self._writers = ThreadPoolExecutor(1 if self.file else THREADS, "store-write")

    @contextmanager
    def _transaction(self, *, write: bool, foreign_keys: bool = True) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                if self.file:
                    connection.exec_driver_sql(f"PRAGMA foreign_keys={int(foreign_keys)}")
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                else:
                    connection.execution_options(
                        isolation_level="READ COMMITTED" if write else "REPEATABLE READ"
                    )
                yield connection
                connection.commit()
        except SQLAlchemyError as error:
            raise StoreError(f"The database can't be used: {_cause(error)}") from None

    def holds_rounds(self) -> bool:
        """Whether this is already a Ballpark database. Asking doesn't make it one."""
        if self.file and not self.file.exists():
            return False
        with self._transaction(write=False) as connection:
            return {"alembic_version", "rounds"} <= set(inspect(connection).get_table_names())

    def migrate(self) -> None:
        with self._migrating:
            if self._migrated:
                return
            try:
                if self.file and not self.file.exists():
                    self.file.parent.mkdir(parents=True, exist_ok=True)
                    self.file.touch(mode=0o600)
                # SQLite alters a table by dropping it, which would cascade to the answers.
                with self._transaction(write=True, foreign_keys=False) as connection:
                    migrations.upgrade(connection)
            except OSError as error:
                raise StoreError(f"The database can't be made at {self.file}: {error.strerror}") from None
            except CommandError:
                raise StoreError("The database is from a newer Ballpark or from another program.") from None
            self._migrated = True

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        """Commits on leaving. A reader sees one snapshot throughout."""
        self.migrate()
        with self._transaction(write=write) as connection:
            yield connection

    async def read(self, work: Work[P, T], *args: P.args, **kw: P.kwargs) -> T:
        return await self._run(self._readers, lambda connection: work(connection, *args, **kw))

    async def survey(self, work: Work[P, T], *args: P.args, **kw: P.kwargs) -> T:
        """A read of a server's whole history. These take turns, so that they hold up nothing else."""
        return await self._run(self._surveyor, lambda connection: work(connection, *args, **kw))

    async def write(self, work: Work[P, T], *args: P.args, **kw: P.kwargs) -> T:
        """Returns only once the work is committed."""
        return await self._run(self._writers, lambda connection: work(connection, *args, **kw))

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[Connection], T]) -> T:
        too_late = time.monotonic() + QUEUE_SECONDS

        def job() -> T:
            if time.monotonic() > too_late:
                raise StoreError("The database can't be used: too much work is waiting for it")
            with self.transaction(write=threads is self._writers) as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(threads, job)

    async def scrub(self) -> None:
        """After a deletion: SQLite's files hold the old pages until its write-ahead log is emptied."""

        def checkpoint() -> None:
            # If it can't be done now, SQLite does it by itself later.
            with suppress(SQLAlchemyError), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

        if self.file:
            await asyncio.get_running_loop().run_in_executor(self._writers, checkpoint)

    def close(self) -> None:
        """Waits for transactions under way."""
        for threads in (self._readers, self._surveyor, self._writers):
            threads.shutdown(cancel_futures=True)
        self._engine.dispose()
