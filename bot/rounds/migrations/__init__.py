"""Alembic migrations. A released one is never edited: add the next number to `versions`."""

import threading
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from bot.rounds.errors import StoreError

_FOLDER = Path(__file__).parent
#: Each file is named for its revision.
_NEWEST = max(file.name[1:].partition("_")[0] for file in _FOLDER.glob("versions/v*.py"))
_ADVISORY_LOCK = int.from_bytes(b"ballpark")
# Alembic keeps the running migration in module globals.
_one_at_a_time = threading.Lock()


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalars(text("SELECT version_num FROM alembic_version")).first()


def upgrade(connection: Connection) -> None:
    """Bring the schema up to date in the caller's write transaction, one process at a time."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    if revision_of(connection) != _NEWEST:
        _run_alembic(connection)


def _run_alembic(connection: Connection) -> None:
    # It takes 12 MB for good, which a start with nothing to migrate is spared.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    try:
        with _one_at_a_time:
            command.upgrade(config, "head")
    except CommandError:
        raise StoreError("The database is from a newer Ballpark or from another program.") from None
