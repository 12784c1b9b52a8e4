"""A round's course from opening to resolution. Each change checks the rules under the round's lock."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, and_, delete, func, insert, or_, select, update

from bot.rounds import debts, endings, rows, rules, tournaments
from bot.rounds.debts import PostKind
from bot.rounds.queries import locked
from bot.rounds.records import Entry, Person, Resolution, Round
from bot.rounds.tables import answers, guilds, rounds


def _check_room(connection: Connection, round_: Round, now: datetime) -> None:
    still_open = and_(
        rounds.c.guild_id == round_.guild_id,
        rounds.c.revealed_at.is_(None),
        or_(rounds.c.closes_at.is_(None), rounds.c.closes_at > now),
    )
    own = func.count().filter(rounds.c.opener_id == (round_.opener.id if round_.opener else 0))
    rules.check_room(*connection.execute(select(func.count(), own).where(still_open)).one())


def open_round(connection: Connection, round_: Round) -> Round:
    rules.check_wording_and_times(round_)
    # While one process takes over from another, Discord hands the same command to both.
    if opened := rows.lock_round(connection, round_.id):
        return opened
    first, further = {"id": round_.guild_id, "rounds_opened": 1}, guilds.c.rounds_opened + 1
    numbering = rows.upsert(connection, guilds, first, {"rounds_opened": further})
    number = connection.execute(numbering.returning(guilds.c.rounds_opened)).scalar_one()
    # The server's row is locked by now, so two openings can't both take the last place.
    _check_room(connection, round_, round_.opened_at)
    if round_.tournament_id:
        tournaments.admit(connection, round_.tournament_id, round_, moderator=round_.vouched)
        debts.retable(connection, [round_.tournament_id], round_.opened_at)
    round_ = replace(round_, number=number)
    connection.execute(insert(rounds), rows.new_round_columns(round_))
    debts.schedule(connection, round_.id, PostKind.CARD, round_.opened_at)
    debts.time_the_close(connection, round_, round_.opened_at)
    debts.time_the_reminder(connection, round_)
    return round_


def withdraw(connection: Connection, round_id: int) -> None:
    """Take back a round whose card couldn't be posted, unless it has been answered or asked before."""
    round_ = rows.lock_round(connection, round_id)
    if round_ and not round_.answer_count and round_.asking == 1:
        connection.execute(delete(rounds).where(rounds.c.id == round_id))


def answer(connection: Connection, seen: Round, entry: Entry) -> bool:
    """Save an answer that was read against the round as `seen`. True if it replaces an earlier one."""
    round_ = locked(connection, seen.guild_id, seen.id)
    if round_.options != seen.options:
        raise rules.Refused("The options were edited just now. Please answer again.")
    earlier = connection.execute(
        select(func.count()).where(answers.c.round_id == round_.id, answers.c.user_id == entry.author.id)
    ).scalar_one()
    rules.check_entry(round_, entry, earlier)
    connection.execute(
        insert(answers),
        {
            "round_id": round_.id,
            "user_id": entry.author.id,
            "version": earlier + 1,
            "asking": round_.asking,
            "user_name": entry.author.name,
            "answered_at": entry.answered_at,
            "text": entry.text,
            "reason": entry.reason,
            **rows.estimate_columns(entry.estimate),
        },
    )
    # The card stays as it is on a change: even the time of an edit would tell more than the count.
    if not earlier:
        debts.recount(connection, round_, entry.answered_at)
    return bool(earlier)


def reveal(
    connection: Connection, guild_id: int, round_id: int, user_id: int, now: datetime, *, moderator: bool
) -> Round:
    round_ = locked(connection, guild_id, round_id)
    rules.check_in_charge(round_, user_id, "reveal", moderator=moderator)
    if round_.revealed_at:
        raise rules.Refused("This round is already revealed.")
    return endings.reveal(connection, round_, now)


def ask_again(
    connection: Connection, guild_id: int, round_id: int, user_id: int, now: datetime, *, moderator: bool
) -> Round:
    """Seal a revealed round once more, with a new card and no closing time. The answers so far stand."""
    round_ = locked(connection, guild_id, round_id)
    rules.check_in_charge(round_, user_id, "reopen", moderator=moderator)
    rules.check_can_ask_again(round_)
    if debts.is_owed(connection, round_id, PostKind.REVEAL):
        raise rules.Refused("This round's reveal is still being posted. Ask again once it has been.")
    _check_room(connection, round_, now)
    connection.execute(
        update(rounds).where(rounds.c.id == round_id),
        dict.fromkeys(("revealed_at", "reveal_message_id", "closes_at", "card_message_id"))
        | {"card_deleted": False, "asking": round_.asking + 1, "asked_again_at": now},
    )
    debts.schedule(connection, round_id, PostKind.CARD, now)
    return locked(connection, guild_id, round_id)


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
    round_ = locked(connection, guild_id, round_id)
    rules.check_in_charge(round_, resolver.id, "resolve", moderator=moderator)
    rules.check_resolution(round_, resolution, seen_version, moderator=moderator)
    # The reveal of a round with a sealed truth announces its first resolution.
    if round_.resolution or not round_.sealed:
        debts.schedule(connection, round_id, PostKind.RESOLUTION, now)
    if round_.revealed_at is None:
        round_ = endings.unseal(connection, round_, now)
    return endings.conclude(connection, round_, resolution, resolver, now, moderator=moderator)
