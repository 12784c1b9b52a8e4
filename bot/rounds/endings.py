"""What a reveal and a resolution change, whoever or whatever sets them off. The caller holds the lock."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, func, select, update

from bot.rounds import debts, limits
from bot.rounds.debts import PostKind
from bot.rounds.records import Person, Resolution, Round
from bot.rounds.tables import answers, rounds


def unseal(connection: Connection, round_: Round, now: datetime) -> Round:
    revealed_at = min(now, round_.closes_at or now)
    connection.execute(update(rounds).where(rounds.c.id == round_.id), {"revealed_at": revealed_at})
    debts.cancel(connection, round_.id, PostKind.LAST_CALL)
    debts.schedule(connection, round_.id, PostKind.REVEAL, now)
    debts.schedule(connection, round_.id, PostKind.CARD, now)
    return replace(round_, revealed_at=revealed_at)


def reveal(connection: Connection, round_: Round, now: datetime) -> Round:
    """A round with a sealed truth is resolved too, and its reveal announces both."""
    round_ = unseal(connection, round_, now)
    return conclude(connection, round_, round_.sealed, round_.opener, now) if round_.sealed else round_


def _has_a_quorum(connection: Connection, round_id: int, as_of: datetime | None) -> bool:
    query = select(func.count(answers.c.user_id.distinct())).where(answers.c.round_id == round_id)
    counted = query.where(answers.c.answered_at <= as_of) if as_of else query
    return connection.execute(counted).scalar_one() >= limits.QUORUM


def conclude(
    connection: Connection,
    round_: Round,
    resolution: Resolution,
    resolver: Person | None,
    now: datetime,
    *,
    moderator: bool = False,
) -> Round:
    # Settled now, so that a member who is forgotten later takes nobody else's score with them.
    in_table = moderator or round_.vouched or _has_a_quorum(connection, round_.id, resolution.as_of)
    version = round_.resolution_version + 1
    connection.execute(
        update(rounds).where(rounds.c.id == round_.id),
        {
            "outcome": resolution.outcome.value,
            "truth": resolution.truth,
            "as_of": resolution.as_of,
            "resolved_at": now,
            "resolver_id": resolver and resolver.id,
            "resolver_name": resolver and resolver.name,
            "resolution_version": version,
            "in_table": in_table,
        },
    )
    debts.cancel(connection, round_.id, PostKind.REMINDER)
    debts.schedule(connection, round_.id, PostKind.CARD, now)
    debts.retable(connection, [round_.tournament_id], now)
    resolved = replace(round_, resolution=resolution, resolved_at=now, resolver=resolver)
    return replace(resolved, resolution_version=version, in_table=in_table)
