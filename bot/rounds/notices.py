"""The notice owed in place of a deleted round's or tournament's card. Making it twice does no harm."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from bot.rounds import limits
from bot.rounds.outbox import FIRST_RETRY, Shards, pause_after
from bot.rounds.records import Round, Tournament
from bot.rounds.rows import upsert
from bot.rounds.tables import notices


class Notice(NamedTuple):
    channel_id: int
    message_id: int
    #: The round's. A tournament has none.
    number: int | None


def owe(connection: Connection, deleted: Round | Tournament, now: datetime) -> None:
    """It falls due a little later, so that whoever deleted it has the first try, and can be named."""
    if deleted.card_message_id and not deleted.card_deleted:
        number = deleted.number if isinstance(deleted, Round) else None
        notice = Notice(deleted.channel_id, deleted.card_message_id, number)._asdict()
        owed = {"id": deleted.id, "guild_id": deleted.guild_id, "due_at": now + FIRST_RETRY, "attempts": 0}
        connection.execute(upsert(connection, notices, notice | owed, notice))


def due(connection: Connection, now: datetime, shards: Shards, most: int) -> Sequence[int]:
    query = select(notices.c.id).where(notices.c.due_at <= now, shards.hold(notices.c.guild_id))
    return connection.scalars(query.order_by(notices.c.due_at).limit(most)).all()


def take(connection: Connection, subject_id: int, now: datetime) -> Notice | None:
    """For one try. Unless it is settled or this is the last, it falls due again."""
    this = notices.c.id == subject_id
    if (row := connection.execute(select(notices).where(this)).first()) is None:
        return None
    if (attempts := row.attempts + 1) >= limits.POST_ATTEMPTS:
        settle(connection, subject_id)
    else:
        connection.execute(
            update(notices).where(this), {"attempts": attempts, "due_at": now + pause_after(attempts)}
        )
    return Notice(row.channel_id, row.message_id, row.number)


def settle(connection: Connection, subject_id: int) -> None:
    connection.execute(delete(notices).where(notices.c.id == subject_id))
