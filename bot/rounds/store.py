"""The changes that members make to a round. Each checks the rules under the round's lock."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, and_, delete, func, insert, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.rounds import outbox, rows, rules
from bot.rounds.outbox import PostKind
from bot.rounds.queries import NO_SUCH_ROUND
from bot.rounds.records import Entry, Person, Resolution, Round
from bot.rounds.tables import answers, guilds, rounds


def _lock(connection: Connection, guild_id: int, round_id: int) -> Round:
    round_ = rows.lock_round(connection, round_id)
    if round_ is None or round_.guild_id != guild_id:
        raise rules.Refused(NO_SUCH_ROUND)
    return round_


def open_round(connection: Connection, round_: Round) -> Round:
    rules.check_new(round_)
    # While one process takes over from another, Discord hands the same command to both.
    if opened := rows.lock_round(connection, round_.id):
        return opened
    upsert = sqlite.insert(guilds) if connection.dialect.name == "sqlite" else postgresql.insert(guilds)
    number = connection.execute(
        upsert.values(id=round_.guild_id, rounds_opened=1)
        .on_conflict_do_update(index_elements=["id"], set_={"rounds_opened": guilds.c.rounds_opened + 1})
        .returning(guilds.c.rounds_opened)
    ).scalar_one()
    # The server's row is locked by now, so two openings can't both take the last place.
    still_open = and_(
        rounds.c.guild_id == round_.guild_id,
        rounds.c.revealed_at.is_(None),
        or_(rounds.c.closes_at.is_(None), rounds.c.closes_at > round_.opened_at),
    )
    own = func.count().filter(rounds.c.opener_id == (round_.opener and round_.opener.id))
    rules.check_room(*connection.execute(select(func.count(), own).where(still_open)).one())
    round_ = replace(round_, number=number)
    connection.execute(insert(rounds), rows.new_round_columns(round_))
    outbox.schedule(connection, round_.id, PostKind.CARD, round_.opened_at)
    if round_.closes_at:
        outbox.schedule(connection, round_.id, PostKind.REVEAL, round_.closes_at)
    if round_.due_at:
        outbox.schedule(connection, round_.id, PostKind.REMINDER, round_.due_at)
    return round_


def withdraw(connection: Connection, round_id: int) -> None:
    """Take back a round whose card couldn't be posted, unless it has been answered all the same."""
    round_ = rows.lock_round(connection, round_id)
    if round_ and not round_.answer_count:
        connection.execute(delete(rounds).where(rounds.c.id == round_id))


def answer(connection: Connection, guild_id: int, round_id: int, entry: Entry) -> bool:
    """Save an answer. True if it replaces an earlier one."""
    round_ = _lock(connection, guild_id, round_id)
    earlier = connection.execute(
        select(func.count()).where(answers.c.round_id == round_id, answers.c.user_id == entry.author.id)
    ).scalar_one()
    rules.check_entry(round_, entry, earlier)
    connection.execute(
        insert(answers),
        {
            "round_id": round_id,
            "user_id": entry.author.id,
            "version": earlier + 1,
            "user_name": entry.author.name,
            "answered_at": entry.answered_at,
            "text": entry.text,
            "reason": entry.reason,
            **rows.estimate_columns(entry.estimate),
        },
    )
    # The card stays as it is on a change: even the time of an edit would tell more than the count.
    if not earlier:
        outbox.recount(connection, round_, entry.answered_at)
    return bool(earlier)


def reveal(
    connection: Connection, guild_id: int, round_id: int, user_id: int, now: datetime, *, moderator: bool
) -> Round:
    round_ = _lock(connection, guild_id, round_id)
    rules.check_in_charge(round_, user_id, "reveal", moderator=moderator)
    if round_.revealed_at:
        raise rules.Refused("This round is already revealed.")
    return outbox.unseal(connection, round_, now)


def resolve(
    connection: Connection,
    guild_id: int,
    round_id: int,
    resolution: Resolution,
    resolver: Person,
    now: datetime,
    *,
    seen_version: int,
    moderator: bool,
) -> Round:
    """Resolve a round, or correct its resolution. One that is still sealed is revealed first."""
    round_ = _lock(connection, guild_id, round_id)
    rules.check_in_charge(round_, resolver.id, "resolve", moderator=moderator)
    rules.check_resolution(round_, resolution, seen_version)
    if round_.revealed_at is None:
        outbox.unseal(connection, round_, now)
    connection.execute(
        update(rounds).where(rounds.c.id == round_id),
        {
            "outcome": resolution.outcome.value,
            "truth": resolution.truth,
            "as_of": resolution.as_of,
            "resolved_at": now,
            "resolver_id": resolver.id,
            "resolver_name": resolver.name,
            "resolution_version": seen_version + 1,
        },
    )
    outbox.cancel(connection, round_id, PostKind.REMINDER)
    outbox.schedule(connection, round_id, PostKind.RESOLUTION, now)
    outbox.schedule(connection, round_id, PostKind.CARD, now)
    return _lock(connection, guild_id, round_id)
