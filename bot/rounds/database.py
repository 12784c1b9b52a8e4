"""Transactions, alike on SQLite and PostgreSQL, and kept off the event loop."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, func, inspect, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.rounds import engines, migrations
from bot.rounds.errors import StoreError, Unconfirmed
from bot.rounds.lanes import Lane, Race

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Connection, P], T]

THREADS = 4
SURVEY_SECONDS = 60
# Emptying the log blocks every save while it waits for readers, so it waits only briefly.
_SCRUB_MILLISECONDS = 100
_COMMIT_CHECKS = 10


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
        self.url = engines.parse_url(url)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        self._engine = engines.engine_for(self.url)
        self._migrated = False
        self._migrating = threading.Lock()
        # Apart, so that a form still opens while saves wait for a lock. SQLite has one writer at a time.
        self._readers = Lane(THREADS, engines.WAIT_SECONDS)
        self._surveyor = Lane(1, SURVEY_SECONDS)
        self._writers = Lane(1 if self.file else THREADS, engines.WAIT_SECONDS)
        #: Whether deleted rows may still be in SQLite's files, as an earlier process may have left them.
        self.needs_scrub = self.file is not None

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
                if write and not self.file:
                    self._commit_remotely(connection)
                else:
                    connection.commit()
        except SQLAlchemyError as error:
            raise StoreError(f"The database can't be used: {_cause(error)}") from None

    def _commit_remotely(self, connection: Connection) -> None:
        transaction_id = connection.execute(select(func.txid_current())).scalar_one()
        try:
            connection.commit()
        except DBAPIError:
            if not self._was_committed(transaction_id):
                raise

    def _was_committed(self, transaction_id: int) -> bool:
        """A commit may have landed although its reply was lost. PostgreSQL knows, if it can be reached."""
        with suppress(SQLAlchemyError), self._engine.connect() as connection:
            for _ in range(_COMMIT_CHECKS):
                status = connection.scalar(select(func.txid_status(transaction_id)))
                if status in ("committed", "aborted"):
                    return bool(status == "committed")
                time.sleep(0.1)
        raise Unconfirmed from None

    def holds_rounds(self) -> bool:
        """Whether this is already a Ballpark database. Asking doesn't make it one."""
        if self.file and not self.file.exists():
            return False
        with self._transaction(write=False) as connection:
            return bool(migrations.revision_of(connection)) and inspect(connection).has_table("rounds")

    def migrate(self) -> None:
        if not self._migrating.acquire(timeout=engines.WAIT_SECONDS):
            raise StoreError("The database can't be used: it is still being set up")
        try:
            if not self._migrated:
                self._upgrade()
                self._migrated = True
        finally:
            self._migrating.release()

    def _upgrade(self) -> None:
        try:
            if self.file and not self.file.exists():
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(mode=0o600)
            # SQLite alters a table by dropping it, which would cascade to the answers.
            with self._transaction(write=True, foreign_keys=False) as connection:
                migrations.upgrade(connection)
        except OSError as error:
            raise StoreError(f"The database can't be made at {self.file}: {error.strerror}") from None

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        """Commits on leaving. A reader sees one snapshot throughout."""
        self.migrate()
        with self._transaction(write=write) as connection:
            yield connection

    async def read(self, work: Work[P, T], *args: P.args, **kw: P.kwargs) -> T:
        return await self._run(self._readers, lambda connection: work(connection, *args, **kw))

    async def survey(self, work: Work[P, T], *args: P.args, **kw: P.kwargs) -> T:
        """A read of many answers, and the sums on them. These take turns, and hold up nothing else."""
        return await self._run(self._surveyor, lambda connection: work(connection, *args, **kw))

    async def write(self, work: Work[P, T], *args: P.args, **kw: P.kwargs) -> T:
        """Returns only once the work is committed."""
        return await self._run(self._writers, lambda connection: work(connection, *args, **kw))

    async def _run(self, lane: Lane, work: Callable[[Connection], T]) -> T:
        write = lane is self._writers

        def call(race: Race) -> T:
            with self.transaction(write=write) as connection:
                result = work(connection)
                if write:
                    race.enter_commit()
            return result

        return await lane.run(call)

    async def prepare(self) -> None:
        await self._readers.run(lambda _: self.migrate())

    async def scrub(self) -> bool:
        """After a deletion: SQLite's files hold the old pages until its write-ahead log is emptied.

        False while a reader still has those pages in view. `needs_scrub` then stays set, for a later try.
        """
        if self.file:
            self.needs_scrub = True
            with suppress(StoreError, SQLAlchemyError):
                self.needs_scrub = not await self._writers.run(lambda _: self._empty_log())
        return not self.needs_scrub

    def _empty_log(self) -> bool:
        with self._engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={_SCRUB_MILLISECONDS}")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={1000 * engines.LOCK_SECONDS:.0f}")

    def close(self) -> None:
        """Waits for nothing: a call under way fails, and is not committed unless it is `Unconfirmed`."""
        for lane in (self._readers, self._surveyor, self._writers):
            lane.close()
        self._engine.dispose()
