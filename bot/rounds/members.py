"""A member's time zone, which is theirs in every server."""

from zoneinfo import ZoneInfo

from sqlalchemy import Connection, delete, select

from bot.rounds.rows import upsert
from bot.rounds.tables import members


def zone_of(connection: Connection, user_id: int) -> ZoneInfo | None:
    name = connection.scalar(select(members.c.zone).where(members.c.id == user_id))
    return ZoneInfo(name) if name else None


def set_zone(connection: Connection, user_id: int, zone: ZoneInfo | None) -> None:
    if zone is None:
        connection.execute(delete(members).where(members.c.id == user_id))
    else:
        connection.execute(upsert(connection, members, {"id": user_id, "zone": zone.key}, {"zone": zone.key}))
