"""The messages that rounds still owe: deadlines, reminders and announcements.

A process leases a post, sends it, and only then deletes it. If the process dies, the lease runs out and
the post is tried again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, or_, select, true, update

from bot.rounds import limits
from bot.rounds.records import Round
from bot.rounds.rows import lock_round
from bot.rounds.tables import posts, rounds

LEASE = timedelta(seconds=45)
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(hours=1)
CARD_PAUSE = timedelta(seconds=3)
# Discord caps edits to a message that is over an hour old.
OLD_CARD = timedelta(hours=1)
OLD_CARD_PAUSE = timedelta(seconds=30)


class PostKind(StrEnum):
    """In sending order. The card is last because a send reopens an archived thread and an edit doesn't."""

    REVEAL = "reveal"
    RESOLUTION = "resolution"
    REMINDER = "reminder"
    CARD = "card"


@dataclass(frozen=True)
class Post:
    """A leased post, with its round as it stood when the lease was taken."""

    round: Round
    kind: PostKind
    version: int
    attempts: int
    first_tried_at: datetime
    leased_until: datetime


@dataclass(frozen=True)
class Shards:
    """The servers that one process looks after; by default all."""

    ids: Sequence[int] | None = None
    count: int | None = None

    def hold(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        if self.ids is None or self.count is None:
            return true()
        return (guild_id // 2**22 % self.count).in_(self.ids)


def _row(round_id: int, kind: PostKind) -> ColumnElement[bool]:
    return and_(posts.c.round_id == round_id, posts.c.kind == kind.value)


def schedule(connection: Connection, round_id: int, kind: PostKind, due_at: datetime) -> None:
    """Owe a post, once however often it is asked for. The caller holds the round's lock."""
    owed = connection.execute(select(posts).where(_row(round_id, kind))).first()
    if owed is None:
        values = {"round_id": round_id, "kind": kind.value, "due_at": due_at, "version": 1, "attempts": 0}
        connection.execute(insert(posts), values)
    else:
        # A post that is failing keeps its place in the back-off.
        due_at = owed.due_at if owed.attempts else min(owed.due_at, due_at)
        connection.execute(
            update(posts).where(_row(round_id, kind)), {"due_at": due_at, "version": owed.version + 1}
        )


def cancel(connection: Connection, round_id: int, kind: PostKind) -> None:
    connection.execute(delete(posts).where(_row(round_id, kind)))


def recount(connection: Connection, round_: Round, now: datetime) -> None:
    """Have the card's count brought up to date, with one edit for a burst of answers."""
    pause = OLD_CARD_PAUSE if now - round_.opened_at > OLD_CARD else timedelta()
    schedule(connection, round_.id, PostKind.CARD, now + pause)


def unseal(connection: Connection, round_: Round, now: datetime) -> Round:
    """Reveal a sealed round. The caller holds its lock."""
    revealed_at = min(now, round_.closes_at or now)
    connection.execute(update(rounds).where(rounds.c.id == round_.id), {"revealed_at": revealed_at})
    schedule(connection, round_.id, PostKind.REVEAL, now)
    schedule(connection, round_.id, PostKind.CARD, now)
    return replace(round_, revealed_at=revealed_at)


def due_rounds(connection: Connection, now: datetime, shards: Shards, most: int) -> Sequence[int]:
    return connection.scalars(
        select(posts.c.round_id)
        .join(rounds)
        .where(posts.c.due_at <= now, shards.hold(rounds.c.guild_id))
        .where(or_(posts.c.leased_until.is_(None), posts.c.leased_until <= now))
        .group_by(posts.c.round_id)
        .order_by(func.min(posts.c.due_at))
        .limit(most)
    ).all()


def lease(connection: Connection, round_id: int, now: datetime) -> Post | None:
    """The round's next post, unless one is being sent. A reveal that falls due closes the round."""
    round_ = lock_round(connection, round_id)
    owed = {row.kind: row for row in connection.execute(select(posts).where(posts.c.round_id == round_id))}
    if round_ is None or any(row.leased_until and row.leased_until > now for row in owed.values()):
        return None
    # A resolution or a reminder never overtakes the reveal.
    order = (PostKind.REVEAL, PostKind.CARD) if PostKind.REVEAL in owed else tuple(PostKind)
    kind = next((kind for kind in order if kind in owed and owed[kind].due_at <= now), None)
    if kind is None:
        return None
    if kind is PostKind.REVEAL and round_.revealed_at is None:
        round_ = unseal(connection, round_, now)
    row = connection.execute(
        update(posts).where(_row(round_id, kind)).returning(posts),
        {
            "attempts": owed[kind].attempts + 1,
            "first_tried_at": owed[kind].first_tried_at or now,
            "leased_until": now + LEASE,
        },
    ).one()
    return Post(round_, kind, row.version, row.attempts, row.first_tried_at, row.leased_until)


def settle(connection: Connection, post: Post, now: datetime, message_id: int | None = None) -> None:
    """The post was sent as `message_id`, or never can be."""
    round_id = post.round.id
    lock_round(connection, round_id)
    connection.execute(delete(posts).where(_row(round_id, post.kind), posts.c.version == post.version))
    # A row is left only if there is more to say than when the lease was taken.
    connection.execute(
        update(posts).where(_row(round_id, post.kind), posts.c.leased_until == post.leased_until),
        {"attempts": 0, "first_tried_at": None, "leased_until": None, "due_at": now + CARD_PAUSE},
    )
    if message_id and post.kind in (PostKind.CARD, PostKind.REVEAL):
        column = rounds.c.card_message_id if post.kind is PostKind.CARD else rounds.c.reveal_message_id
        noted = connection.execute(update(rounds).where(rounds.c.id == round_id).values({column: message_id}))
        if noted.rowcount and post.kind is PostKind.REVEAL:
            schedule(connection, round_id, PostKind.CARD, now)


def postpone(connection: Connection, post: Post, now: datetime) -> bool:
    """Try again later, each time twice as late. False, with nothing changed, after the last try."""
    if post.attempts >= limits.POST_ATTEMPTS:
        return False
    connection.execute(
        update(posts).where(_row(post.round.id, post.kind), posts.c.leased_until == post.leased_until),
        {"leased_until": None, "due_at": now + min(FIRST_RETRY * 2 ** (post.attempts - 1), LONGEST_RETRY)},
    )
    return True


def note_card_deleted(connection: Connection, round_id: int) -> None:
    connection.execute(update(rounds).where(rounds.c.id == round_id), {"card_deleted": True})
