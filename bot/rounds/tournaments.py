"""Tournaments: named sets of one channel's rounds, which only moderators change."""

from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from bot.rounds import debts, limits, notices, queries, rows
from bot.rounds.debts import PostKind
from bot.rounds.records import Placed, Round, Tournament, Viewer
from bot.rounds.rules import Refused, check_length
from bot.rounds.tables import guilds, rounds, tournaments

NO_SUCH_TOURNAMENT = "I have no such tournament here. A moderator starts one with /tournament start."


def check_moderator(action: str, *, moderator: bool) -> None:
    if not moderator:
        raise Refused(f"Only a moderator can {action}.", field="tournament")


def visible(connection: Connection, viewer: Viewer) -> list[Tournament]:
    """Those still running first, then newest first."""
    query = select(tournaments).where(queries.readable_by(viewer, tournaments))
    ordered = query.order_by(tournaments.c.ended_at.is_not(None), tournaments.c.started_at.desc())
    return [Tournament(**row._asdict()) for row in connection.execute(ordered)]


def find(connection: Connection, viewer: Viewer, tournament_id: int) -> Tournament:
    this = tournaments.c.id == tournament_id
    row = connection.execute(
        select(tournaments).where(this, queries.readable_by(viewer, tournaments))
    ).first()
    if row is None:
        raise Refused(NO_SUCH_TOURNAMENT)
    return Tournament(**row._asdict())


def named(connection: Connection, viewer: Viewer, name: str, audience_id: int) -> Tournament:
    """Of those with that name, or of all if none is given, this channel's comes first."""
    found = [each for each in visible(connection, viewer) if name.casefold() in ("", each.name.casefold())]
    if not found:
        raise Refused(NO_SUCH_TOURNAMENT, field="tournament")
    return min(found, key=lambda each: each.audience_id != audience_id)


def round_counts(connection: Connection, tournament_id: int) -> tuple[int, int]:
    """How many rounds it has, and how many of them are resolved."""
    query = select(func.count(), func.count(rounds.c.outcome)).where(rounds.c.tournament_id == tournament_id)
    total, resolved = connection.execute(query).one()
    return total, resolved


def _locked(connection: Connection, tournament_id: int, asked: Placed) -> Tournament:
    tournament = rows.lock_tournament(connection, tournament_id)
    if tournament is None or tournament.guild_id != asked.guild_id:
        raise Refused(NO_SUCH_TOURNAMENT, field="tournament")
    return tournament


def start(connection: Connection, tournament: Tournament, *, moderator: bool) -> Tournament:
    check_moderator("start a tournament", moderator=moderator)
    if not tournament.name:
        raise Refused("A tournament needs a name.")
    check_length("name", tournament.name, limits.NAME_CHARACTERS)
    # This locks the server's row, so two can't take one name.
    server, same = {"id": tournament.guild_id, "rounds_opened": 0}, {"rounds_opened": guilds.c.rounds_opened}
    connection.execute(rows.upsert(connection, guilds, server, same))
    others = visible(connection, Viewer(tournament.guild_id, 0, None))
    for other in others:
        if other.id == tournament.id:
            return other
        if (other.audience_id, other.name.casefold()) == (tournament.audience_id, tournament.name.casefold()):
            raise Refused("This channel already has a tournament of that name.")
    if len(others) >= limits.TOURNAMENTS_PER_SERVER:
        raise Refused(
            f"This server has {len(others):,} tournaments, which is the limit. Delete one to make room."
        )
    connection.execute(insert(tournaments), asdict(tournament))
    return tournament


def admit(connection: Connection, tournament_id: int, round_: Round, *, moderator: bool) -> None:
    """Checks that the round may join. The tournament stays locked, so that this stays true."""
    check_moderator("put a round in a tournament", moderator=moderator)
    tournament = _locked(connection, tournament_id, round_)
    cause = ""
    if tournament.ended_at:
        cause = "That tournament has ended, so it takes no more rounds."
    elif tournament.audience_id != round_.audience_id:
        cause = "A tournament takes rounds only from the channel it was started in, and its public threads."
    elif round_counts(connection, tournament_id)[0] >= limits.ROUNDS_PER_TOURNAMENT:
        cause = f"That tournament has {limits.ROUNDS_PER_TOURNAMENT:,} rounds, which is the limit."
    if cause:
        raise Refused(cause, field="tournament")


def move(
    connection: Connection, seen: Round, tournament_id: int | None, now: datetime, *, moderator: bool
) -> None:
    """Put a round in a tournament, or with None take it out of its own."""
    check_moderator("change a tournament's rounds", moderator=moderator)
    round_ = queries.locked(connection, seen.guild_id, seen.id)
    if round_.tournament_id == tournament_id:
        raise Refused("That round is in it already." if tournament_id else "That round is in no tournament.")
    debts.retable(connection, [round_.tournament_id, tournament_id], now)
    if tournament_id:
        admit(connection, tournament_id, round_, moderator=moderator)
    connection.execute(update(rounds).where(rounds.c.id == round_.id), {"tournament_id": tournament_id})
    debts.schedule(connection, round_.id, PostKind.CARD, now)


def post_table(connection: Connection, seen: Tournament, now: datetime, *, moderator: bool) -> None:
    check_moderator("post a tournament's table", moderator=moderator)
    _post(connection, _locked(connection, seen.id, seen), now)


def check_can_end(tournament: Tournament, *, moderator: bool) -> None:
    check_moderator("end a tournament", moderator=moderator)
    if tournament.ended_at:
        raise Refused("That tournament has already ended.")


def end(connection: Connection, seen: Tournament, now: datetime, *, moderator: bool) -> None:
    tournament = _locked(connection, seen.id, seen)
    check_can_end(tournament, moderator=moderator)
    _post(connection, replace(tournament, ended_at=now), now)


def _post(connection: Connection, tournament: Tournament, now: datetime) -> None:
    fresh = replace(tournament, postings=tournament.postings + 1, card_message_id=None, card_deleted=False)
    connection.execute(update(tournaments).where(tournaments.c.id == fresh.id), asdict(fresh))
    debts.schedule(connection, fresh.id, PostKind.TABLE, now)


def remove(connection: Connection, seen: Tournament, now: datetime, *, moderator: bool) -> None:
    """Delete a tournament. Its rounds stay."""
    check_moderator("delete a tournament", moderator=moderator)
    own = select(rounds.c.id).where(rounds.c.tournament_id == seen.id).order_by(rounds.c.id)
    round_ids = connection.scalars(own.with_for_update()).all()
    notices.owe(connection, _locked(connection, seen.id, seen), now)
    for round_id in round_ids:
        debts.schedule(connection, round_id, PostKind.CARD, now)
    connection.execute(delete(tournaments).where(tournaments.c.id == seen.id))
