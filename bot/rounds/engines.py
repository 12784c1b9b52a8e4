"""From a database's URL to connections that wait for nothing for ever."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from bot.rounds.errors import StoreError

#: The longest wait for a connection or a reply. A lock is given up sooner, so that the fault has its name.
WAIT_SECONDS = 5
LOCK_SECONDS = 4
_POOL_SIZE = 8
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_URL_FORMS = (
    "A database URL is sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE. "
    "Write an @ in the password as %40."
)


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise StoreError(_URL_FORMS) from None
    # The rest of a password would be taken for the host, and logged as such.
    is_torn = any("@" in (part or "") for part in (url.host, url.database))
    if url.drivername in ("postgresql", "postgres", "postgresql+psycopg") and not is_torn:
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        return URL.create("sqlite", database=str(Path(url.database).expanduser()))
    raise StoreError(_URL_FORMS)


def _sqlite(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
        raise StoreError(
            f"Rounds need SQLite {needed} or later, and this Python has {found}. "
            "Upgrade it, or use PostgreSQL."
        )
    # No isolation level: a transaction says BEGIN itself, which the driver would put off until a write.
    options = {"timeout": LOCK_SECONDS, "isolation_level": None}
    return _engine(
        url, options, ["PRAGMA journal_mode=WAL", "PRAGMA synchronous=FULL", "PRAGMA secure_delete=ON"]
    )


def _postgresql(url: URL) -> Engine:
    # The driver takes 9 MB, which a host on SQLite is spared.
    from bot.rounds.impatient import connect

    setup = [
        "SET TIME ZONE 'UTC'",
        f"SET lock_timeout = '{LOCK_SECONDS}s'",
        # A process that vanishes mid-transaction must not keep its rows locked.
        "SET idle_in_transaction_session_timeout = '60s'",
    ]
    engine = _engine(url, {"connect_timeout": WAIT_SECONDS, "keepalives_idle": 10}, setup)
    event.listen(engine, "do_connect", lambda _dialect, _record, args, kw: connect(WAIT_SECONDS, args, kw))
    return engine


def _engine(url: URL, options: dict[str, Any], setup: list[str]) -> Engine:
    engine = create_engine(
        url,
        connect_args=options,
        hide_parameters=True,
        pool_pre_ping=True,
        pool_size=_POOL_SIZE,
        pool_timeout=WAIT_SECONDS,
        # Each SQLite connection has a cache of its own, and using them in turn would fill them all.
        pool_use_lifo=True,
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:  # noqa: ANN401
        for statement in setup:
            connection.execute(statement)
        connection.commit()

    return engine


def engine_for(url: URL) -> Engine:
    return _sqlite(url) if url.drivername == "sqlite" else _postgresql(url)
