"""Paying the posts that rounds and tournaments owe: deadlines, reminders and announcements.

A process leases a post, sends it, and only then deletes it. If the process dies, the lease runs out and
the post is tried again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, Update, delete, func, or_, select, true, update

from bot.rounds import endings, limits
from bot.rounds.debts import PostKind, ledger, row_of, schedule
from bot.rounds.records import Round, Tournament
from bot.rounds.rows import lock_round, lock_tournament
from bot.rounds.tables import posts, rounds, tournament_posts, tournaments

LEASE = timedelta(seconds=45)
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(hours=1)
CARD_PAUSE = timedelta(seconds=3)
# A resolution or a reminder never overtakes the reveal.
_WHILE_A_REVEAL_IS_OWED = (PostKind.REVEAL, PostKind.LAST_CALL, PostKind.CARD)
_MESSAGE_COLUMNS = {
    PostKind.REVEAL: "reveal_message_id",
    PostKind.CARD: "card_message_id",
    PostKind.TABLE: "card_message_id",
}


@dataclass(frozen=True)
class Post:
    """A leased post, with its subject as it stood when the lease was taken."""

    subject: Round | Tournament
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


def due_subjects(connection: Connection, now: datetime, shards: Shards, most: int) -> list[int]:
    """The ids of up to `most` rounds, and as many tournaments, with a post that is due."""
    return [
        subject_id
        for owed, subjects in ((posts, rounds), (tournament_posts, tournaments))
        for subject_id in connection.scalars(
            select(owed.c[0])
            .join(subjects)
            .where(owed.c.due_at <= now, shards.hold(subjects.c.guild_id))
            .where(or_(owed.c.leased_until.is_(None), owed.c.leased_until <= now))
            .group_by(owed.c[0])
            .order_by(func.min(owed.c.due_at))
            .limit(most)
        )
    ]


def _lock(connection: Connection, subject_id: int) -> Round | Tournament | None:
    """Both take their ids from Discord, so no round shares one with a tournament."""
    return lock_round(connection, subject_id) or lock_tournament(connection, subject_id)


def lease(connection: Connection, subject_id: int, now: datetime) -> Post | None:
    """The subject's next post, unless one is being sent. A reveal that falls due closes the round."""
    subject = _lock(connection, subject_id)
    table = tournament_posts if isinstance(subject, Tournament) else posts
    owed = {row.kind: row for row in connection.execute(select(table).where(table.c[0] == subject_id))}
    if subject is None or any(row.leased_until and row.leased_until > now for row in owed.values()):
        return None
    order = _WHILE_A_REVEAL_IS_OWED if PostKind.REVEAL in owed else tuple(PostKind)
    kind = next((kind for kind in order if kind in owed and owed[kind].due_at <= now), None)
    if kind is None:
        return None
    if kind is PostKind.REVEAL and isinstance(subject, Round) and subject.revealed_at is None:
        subject = endings.reveal(connection, subject, now)
    row = connection.execute(
        update(table).where(row_of(subject_id, kind)).returning(table),
        {
            "attempts": owed[kind].attempts + 1,
            "first_tried_at": owed[kind].first_tried_at or now,
            "leased_until": now + LEASE,
        },
    ).one()
    return Post(subject, kind, row.version, row.attempts, row.first_tried_at, row.leased_until)


def _while_leased(post: Post) -> Update:
    table = ledger(post.kind)
    return update(table).where(row_of(post.subject.id, post.kind), table.c.leased_until == post.leased_until)


def _while_current(subject: Round | Tournament) -> Update:
    """Changes nothing if a new card has been called for since `subject` was read."""
    if isinstance(subject, Round):
        return update(rounds).where(rounds.c.id == subject.id, rounds.c.asking == subject.asking)
    return update(tournaments).where(
        tournaments.c.id == subject.id, tournaments.c.postings == subject.postings
    )


def settle(connection: Connection, post: Post, now: datetime, message_id: int | None = None) -> None:
    """The post was sent as `message_id`, or never can be."""
    table = ledger(post.kind)
    _lock(connection, post.subject.id)
    connection.execute(
        delete(table)
        .where(row_of(post.subject.id, post.kind))
        .where(table.c.version == post.version, table.c.first_tried_at == post.first_tried_at)
    )
    # A row is left only if there is more to say than when the lease was taken.
    connection.execute(
        _while_leased(post),
        {"attempts": 0, "first_tried_at": None, "leased_until": None, "due_at": now + CARD_PAUSE},
    )
    if message_id and post.kind in _MESSAGE_COLUMNS:
        noted = connection.execute(_while_current(post.subject), {_MESSAGE_COLUMNS[post.kind]: message_id})
        if noted.rowcount and post.kind is PostKind.REVEAL:
            schedule(connection, post.subject.id, PostKind.CARD, now)


def pause_after(attempts: int) -> timedelta:
    return min(FIRST_RETRY * 2.0 ** (attempts - 1), LONGEST_RETRY)


def postpone(connection: Connection, post: Post, now: datetime) -> bool:
    """Try again later, each time twice as late. False, with nothing changed, after the last try."""
    if post.attempts >= limits.POST_ATTEMPTS:
        return False
    due_at = now + pause_after(post.attempts)
    connection.execute(_while_leased(post), {"leased_until": None, "due_at": due_at})
    return True


def note_card_deleted(connection: Connection, subject: Round | Tournament) -> None:
    connection.execute(_while_current(subject), {"card_deleted": True})
