"""Copying everything from one database to another, such as from SQLite to PostgreSQL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import Connection, Table, insert, select

from bot.rounds.database import Database
from bot.rounds.errors import StoreError, Unconfirmed
from bot.rounds.tables import guilds, members, metadata

BATCH_ROWS = 2_000


class TransferError(Exception):
    """The copy was not made. The message is one plain line for the host."""


@contextmanager
def _blaming(side: str) -> Iterator[None]:
    try:
        yield
    except Unconfirmed as error:
        raise TransferError(f"{side}: {error} Run this again: it refuses if the copy was kept.") from None
    except (StoreError, OSError) as error:
        raise TransferError(f"Nothing was copied. {side}: {error}") from None


def _batches(source: Database) -> Iterator[tuple[Table, list[dict[str, Any]]]]:
    """Every row, parents first, from one snapshot."""
    with _blaming("Source"), source.transaction(write=False) as connection:
        for table in metadata.sorted_tables:
            found = connection.execute(select(table).execution_options(yield_per=BATCH_ROWS))
            for batch in found.mappings().partitions():
                yield table, [dict(row) for row in batch]


def _check_empty(target: Connection) -> None:
    # Every other row belongs to a server's.
    if any(target.execute(select(table.c.id).limit(1)).first() for table in (guilds, members)):
        raise TransferError("Nothing was copied: the target already holds data, and it must be empty.")


def copy_database(source_url: str, target_url: str) -> int:
    """Copy all rows or none, and return how many. Both ends are first migrated to the current format."""
    with _blaming("Source"):
        source = Database(source_url)
    with _blaming("Target"):
        target = Database(target_url)
    with closing(source), closing(target):
        with _blaming("Source"):
            if not source.holds_rounds():
                raise TransferError("Nothing was copied: the source is missing or isn't a Ballpark database.")
        copied = 0
        with _blaming("Target"), target.transaction(write=True) as connection:
            _check_empty(connection)
            for table, batch in _batches(source):
                connection.execute(insert(table), batch)
                copied += len(batch)
        return copied
