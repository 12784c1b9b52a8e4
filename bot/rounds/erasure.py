"""Deleting a member's data when they ask, and a server's once the bot has left it."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Connection, delete, exists, or_, select, true, update

from bot.rounds import debts, endings, limits, members, notices, rows, rules
from bot.rounds.debts import PostKind
from bot.rounds.outbox import Shards
from bot.rounds.tables import answers, guilds, posts, rounds


def forget(connection: Connection, user_id: int, guild_id: int | None, now: datetime) -> int:
    """Erase a member from one server, or from all. Returns the number of rounds they had a part in.

    A round they opened stays, without their name, only if someone else has answered it. A quiz of theirs
    is revealed, since nothing would be left to keep them from answering it. Their time zone belongs to no
    server, and goes either way.
    """
    in_scope = true() if guild_id is None else rounds.c.guild_id == guild_id
    answered = select(answers.c.round_id).where(answers.c.user_id == user_id)
    opened, resolved = rounds.c.opener_id == user_id, rounds.c.resolver_id == user_id
    involved = select(rounds.c.id).where(in_scope, or_(opened, resolved, rounds.c.id.in_(answered)))
    locked = involved.add_columns(rounds.c.tournament_id).order_by(rounds.c.id).with_for_update()
    tournament_ids = [row.tournament_id for row in connection.execute(locked)]
    debts.retable(connection, tournament_ids, now)
    members.set_zone(connection, user_id, None)

    sealed = rows.ROUNDS.where(rounds.c.id.in_(involved.correlate(None)), rounds.c.revealed_at.is_(None))
    for row in connection.execute(sealed).all():
        round_ = rows.to_round(row)
        debts.recount(connection, round_, now)
        if rules.knows_the_truth(round_, user_id):
            endings.reveal(connection, round_, now)

    scope = select(rounds.c.id).where(in_scope)
    connection.execute(delete(answers).where(answers.c.user_id == user_id, answers.c.round_id.in_(scope)))
    unanswered = (in_scope, opened, ~exists().where(answers.c.round_id == rounds.c.id))
    for row in connection.execute(rows.ROUNDS.where(*unanswered)).all():
        notices.owe(connection, rows.to_round(row), now)
    connection.execute(delete(rounds).where(*unanswered))
    connection.execute(
        delete(posts).where(
            posts.c.kind == PostKind.REMINDER.value, posts.c.round_id.in_(scope.where(opened))
        )
    )
    connection.execute(update(rounds).where(in_scope, opened).values(opener_id=None, opener_name=None))
    connection.execute(update(rounds).where(in_scope, resolved).values(resolver_id=None, resolver_name=None))
    return len(tournament_ids)


def sweep_departed(connection: Connection, present: Collection[int], shards: Shards, now: datetime) -> None:
    """Note which of these shards' servers the bot has left or rejoined, and delete those left long ago."""
    for guild_id, left_at in connection.execute(
        select(guilds.c.id, guilds.c.left_at).where(shards.hold(guilds.c.id)).order_by(guilds.c.id)
    ).all():
        this = guilds.c.id == guild_id
        if guild_id in present:
            if left_at:
                connection.execute(update(guilds).where(this).values(left_at=None))
        elif left_at is None:
            connection.execute(update(guilds).where(this).values(left_at=now))
        elif now - left_at >= limits.KEPT_AFTER_LEAVING:
            connection.execute(delete(guilds).where(this))
