"""What can be read of rounds. Nothing here returns another member's answer before the reveal."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from sqlalchemy import ColumnElement, Connection, Table, Text, and_, cast, func, or_, select

from bot.rounds import rows
from bot.rounds.records import Entry, Outcome, Person, Resolution, Round, Viewer
from bot.rounds.rules import Refused
from bot.rounds.standings import Played
from bot.rounds.tables import answers, rounds

NO_SUCH_ROUND = "I have no such round here. It may have been deleted; /rounds lists the current ones."
_IN_SAVED_ORDER = (answers.c.user_id, answers.c.version)


def readable_by(viewer: Viewer, table: Table) -> ColumnElement[bool]:
    """The rounds or the tournaments of the channels that the viewer can read."""
    in_guild = table.c.guild_id == viewer.guild_id
    if viewer.channel_ids is None:
        return in_guild
    channels = sorted(viewer.channel_ids)
    return and_(in_guild, or_(table.c.audience_id.in_(channels), table.c.channel_id.in_(channels)))


def _visible_to(viewer: Viewer) -> ColumnElement[bool]:
    own = and_(rounds.c.opener_id == viewer.user_id, rounds.c.audience_id.in_(sorted(viewer.own_channel_ids)))
    return and_(rounds.c.guild_id == viewer.guild_id, or_(readable_by(viewer, rounds), own))


def locked(connection: Connection, guild_id: int, round_id: int) -> Round:
    round_ = rows.lock_round(connection, round_id)
    if round_ is None or round_.guild_id != guild_id:
        raise Refused(NO_SUCH_ROUND)
    return round_


def find(connection: Connection, viewer: Viewer, round_id: int) -> Round:
    row = connection.execute(rows.ROUNDS.where(rounds.c.id == round_id, _visible_to(viewer))).first()
    if row is None:
        raise Refused(NO_SUCH_ROUND)
    return rows.to_round(row)


def own_audiences(connection: Connection, viewer: Viewer) -> set[int]:
    """The channels of the rounds that the viewer opened."""
    own = and_(rounds.c.guild_id == viewer.guild_id, rounds.c.opener_id == viewer.user_id)
    return set(connection.scalars(select(rounds.c.audience_id).where(own).distinct()))


def unresolved(connection: Connection, viewer: Viewer, most: int, before: int | None = None) -> list[Round]:
    """The newest rounds that await a reveal or a resolution, numbered below `before`."""
    query = rows.ROUNDS.where(_visible_to(viewer), rounds.c.outcome.is_(None))
    if before is not None:
        query = query.where(rounds.c.number < before)
    return [
        rows.to_round(row) for row in connection.execute(query.order_by(rounds.c.number.desc()).limit(most))
    ]


def search(connection: Connection, viewer: Viewer, words: str, most: int) -> list[Round]:
    """Rounds with that number or with those words in the question: unresolved first, then newest first."""
    numbered = cast(rounds.c.number, Text) == words
    query = (
        rows.ROUNDS.where(
            _visible_to(viewer), or_(numbered, rounds.c.question.icontains(words, autoescape=True))
        )
        .order_by(numbered.desc(), rounds.c.outcome.is_not(None), rounds.c.number.desc())
        .limit(most)
    )
    return [rows.to_round(row) for row in connection.execute(query)]


def own_entry(connection: Connection, user_id: int, round_id: int) -> Entry | None:
    row = connection.execute(
        rows.ANSWERS.where(answers.c.round_id == round_id, answers.c.user_id == user_id)
        .order_by(answers.c.version.desc())
        .limit(1)
    ).first()
    return rows.to_entry(row) if row else None


def own_askings(connection: Connection, user_id: int, round_ids: Collection[int]) -> dict[int, int]:
    """For each of these rounds that the member has answered, the last asking that they answered."""
    query = select(answers.c.round_id, func.max(answers.c.asking)).group_by(answers.c.round_id)
    own = query.where(answers.c.user_id == user_id, answers.c.round_id.in_(round_ids))
    return {row[0]: row[1] for row in connection.execute(own)}


def revealed_versions(connection: Connection, round_id: int) -> list[Entry]:
    """Every version of every answer; none while the round is sealed."""
    query = rows.ANSWERS.join(rounds).where(rounds.c.id == round_id, rounds.c.revealed_at.is_not(None))
    return [rows.to_entry(row) for row in connection.execute(query.order_by(*_IN_SAVED_ORDER))]


def revealed_ids(connection: Connection, viewer: Viewer) -> Sequence[int]:
    query = select(rounds.c.id).where(_visible_to(viewer), rounds.c.revealed_at.is_not(None))
    return connection.scalars(query.order_by(rounds.c.number)).all()


def scored_rounds(
    connection: Connection, guild_id: int, tournament_id: int | None = None
) -> Iterator[Played]:
    """Each resolved round of a tournament, or else of the server's own table, oldest first."""
    query = (
        select(rounds.c.number, rounds.c.outcome, rounds.c.truth, rounds.c.unit)
        .add_columns(answers.c.user_id, answers.c.user_name, *(answers.c[name] for name in rows.ESTIMATE))
        .join_from(rounds, answers)
        .where(rounds.c.guild_id == guild_id, rounds.c.outcome != Outcome.ANNULLED.value)
        .where(rounds.c.tournament_id == tournament_id if tournament_id else rounds.c.in_table)
        .where(or_(rounds.c.as_of.is_(None), answers.c.answered_at <= rounds.c.as_of))
        .order_by(rounds.c.number, *_IN_SAVED_ORDER)
    )
    found = connection.execute(query.execution_options(yield_per=2_000))
    for (_, outcome, truth, unit), versions in groupby(found, itemgetter(0, 1, 2, 3)):
        latest = {row[4]: row for row in versions}
        estimates = {Person(*row[4:6]): rows.to_estimate(*row[6:]) for row in latest.values()}
        yield Played(Resolution(Outcome(outcome), truth), estimates, unit)
