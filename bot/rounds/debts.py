"""Noting that a post is owed, in the transaction of the change that it announces. `outbox` pays."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, Table, and_, delete, insert, select, update

from bot.rounds import limits
from bot.rounds.records import Round
from bot.rounds.rows import lock_tournament
from bot.rounds.tables import posts, tournament_posts

# Discord caps edits to a message that is over an hour old.
OLD_CARD = timedelta(hours=1)
OLD_CARD_PAUSE = timedelta(seconds=30)


class PostKind(StrEnum):
    """In sending order. A card is last because a send reopens an archived thread and an edit doesn't."""

    REVEAL = "reveal"
    RESOLUTION = "resolution"
    REMINDER = "reminder"
    LAST_CALL = "last_call"
    CARD = "card"
    #: A tournament's card. The other kinds are a round's.
    TABLE = "table"


def ledger(kind: PostKind) -> Table:
    """Its first column names the round or the tournament."""
    return tournament_posts if kind is PostKind.TABLE else posts


def row_of(subject_id: int, kind: PostKind) -> ColumnElement[bool]:
    return and_(ledger(kind).c[0] == subject_id, ledger(kind).c.kind == kind.value)


def schedule(connection: Connection, subject_id: int, kind: PostKind, due_at: datetime) -> None:
    """Owe a post, once however often it is asked for. The caller holds the subject's lock."""
    table, this = ledger(kind), row_of(subject_id, kind)
    owed = connection.execute(select(table).where(this)).first()
    if owed is None:
        values = {"kind": kind.value, "due_at": due_at, "version": 1, "attempts": 0}
        connection.execute(insert(table), values | {table.c[0].name: subject_id})
    else:
        # A post that is failing keeps its place in the back-off.
        due_at = owed.due_at if owed.attempts else min(owed.due_at, due_at)
        connection.execute(update(table).where(this), {"due_at": due_at, "version": owed.version + 1})


def cancel(connection: Connection, subject_id: int, kind: PostKind) -> None:
    connection.execute(delete(ledger(kind)).where(row_of(subject_id, kind)))


def is_owed(connection: Connection, subject_id: int, kind: PostKind) -> bool:
    return connection.execute(select(ledger(kind)).where(row_of(subject_id, kind))).first() is not None


def time_the_close(connection: Connection, round_: Round, now: datetime) -> None:
    """Owe the reveal at the closing time, and a long round's last call, in place of any owed before."""
    cancel(connection, round_.id, PostKind.REVEAL)
    cancel(connection, round_.id, PostKind.LAST_CALL)
    if closes_at := round_.closes_at:
        schedule(connection, round_.id, PostKind.REVEAL, closes_at)
        if closes_at - round_.asked_at > limits.LONG_ROUND and closes_at - now > limits.LAST_CALL:
            schedule(connection, round_.id, PostKind.LAST_CALL, closes_at - limits.LAST_CALL)


def time_the_reminder(connection: Connection, round_: Round) -> None:
    cancel(connection, round_.id, PostKind.REMINDER)
    if round_.due_at and round_.opener:
        schedule(connection, round_.id, PostKind.REMINDER, round_.due_at)


def recount(connection: Connection, round_: Round, now: datetime) -> None:
    """Have the card's count brought up to date, with one edit for a burst of answers."""
    pause = OLD_CARD_PAUSE if now - round_.asked_at > OLD_CARD else timedelta()
    schedule(connection, round_.id, PostKind.CARD, now + pause)


def retable(connection: Connection, tournament_ids: Iterable[int | None], now: datetime) -> None:
    """Have these tournaments' posted tables brought up to date."""
    for tournament_id in sorted(set(filter(None, tournament_ids))):
        tournament = lock_tournament(connection, tournament_id)
        if tournament and tournament.postings and not tournament.card_deleted:
            schedule(connection, tournament_id, PostKind.TABLE, now)
