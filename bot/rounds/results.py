"""What a revealed round has to show: its answers and their pool and, once it is resolved, their scores."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import Connection

from bot.rounds import queries, rules, tournaments
from bot.rounds.pooling import Pool, centre, pool
from bot.rounds.records import Entry, Estimate, Outcome, Round, Tournament, Viewer
from bot.rounds.scoring import Score, score, score_round
from bot.rounds.standings import Places, Standings, standings

#: The reveal's chart names its rows if there are no more than this, each in so many characters.
MOST_CHARTED_NAMES = 15
CHARTED_NAME = 12


@dataclass(frozen=True)
class Reveal:
    round: Round
    #: Lowest first.
    entries: list[Entry]
    pool: Pool | None
    #: In a round that was asked again: each member's estimate at the reveal before, by id, and their pool.
    earlier: dict[int, Estimate] = field(default_factory=dict)
    earlier_pool: Pool | None = None

    @property
    def is_numbered(self) -> bool:
        """Whether the chart's rows need numbers: its font may lack a name, or two may look alike."""
        names = [entry.author.name for entry in self.entries]
        are_distinct = len({name[: CHARTED_NAME - 2] for name in names}) == len(names)
        are_plain = all(name.isascii() and name.isprintable() for name in names)
        has_rows = len(names) <= MOST_CHARTED_NAMES and not self.round.options
        return has_rows and not (are_distinct and are_plain)

    @property
    def places(self) -> dict[Entry, int]:
        """The numbers of the chart's rows, if it has them."""
        return {entry: place for place, entry in enumerate(self.entries, 1)} if self.is_numbered else {}


@dataclass(frozen=True)
class Verdict:
    round: Round
    #: The answers that count, best first.
    scored: list[tuple[Entry, Score]]
    #: The pool of those answers.
    pool: Pool | None
    group: Score | None
    baseline: Score | None
    #: How many members answered or changed their answer after the time it was resolved as of.
    late: int
    #: In a round that was asked again: the pool of the first asking, and its score.
    first: tuple[Pool, Score] | None = None


@dataclass(frozen=True)
class Table:
    """A tournament's."""

    tournament: Tournament
    rounds: int
    resolved: int
    places: Places


def compared(one: Score, other: Score) -> int:
    """1 if the first is the better, −1 if the second is, and 0 for a tie."""
    return 0 if math.isclose(one.value, other.value) else 1 if one.value < other.value else -1


def _pool(entries: list[Entry], round_: Round) -> Pool | None:
    return pool([entry.estimate for entry in entries], round_.unit) if entries else None


def reveal_of(connection: Connection, round_: Round) -> Reveal:
    versions = queries.revealed_versions(connection, round_.id)
    entries, earlier = (rules.standing(versions, asking=round_.asking - back) for back in (0, 1))
    pooled = _pool(entries, round_)
    favourite = pooled.favourite if pooled else 0
    entries.sort(key=lambda entry: (centre(entry.estimate, favourite), entry.answered_at))
    estimates = {entry.author.id: entry.estimate for entry in earlier}
    return Reveal(round_, entries, pooled, estimates, _pool(earlier, round_))


def verdict_of(connection: Connection, round_: Round) -> Verdict:
    resolution = round_.resolution
    if resolution is None or resolution.outcome is Outcome.ANNULLED:
        return Verdict(round_, [], None, None, None, 0)
    versions = queries.revealed_versions(connection, round_.id)
    entries = rules.standing(versions, resolution.as_of)
    scores = score_round({entry.author: entry.estimate for entry in entries}, resolution, round_.unit)
    scored = [(entry, scores[entry.author]) for entry in entries]
    pooled = _pool(entries, round_)
    # Answers "as of" a time before the question was asked again owe nothing to the talk.
    has_talked = round_.asking > 1 and (resolution.as_of is None or resolution.as_of > round_.asked_at)
    first = _pool(rules.standing(versions, asking=1), round_) if has_talked else None
    return Verdict(
        round_,
        sorted(scored, key=lambda pair: (-round(pair[1].peer or 0, 9), pair[1].value)),
        pooled,
        group=score(pooled.estimate, resolution) if pooled else None,
        baseline=score(round_.baseline.estimate, resolution) if round_.baseline else None,
        late=len(set(rules.standing(versions)) - set(entries)),
        first=(first, score(first.estimate, resolution)) if first else None,
    )


def standings_of(connection: Connection, guild_id: int, asker_id: int) -> Standings:
    return standings(queries.scored_rounds(connection, guild_id), asker_id)


def table_of(connection: Connection, tournament: Tournament) -> Table:
    played = queries.scored_rounds(connection, tournament.guild_id, tournament.id)
    places = standings(played).places(lambda record: record.peer)
    return Table(tournament, *tournaments.round_counts(connection, tournament.id), places)


def table_with(connection: Connection, round_: Round) -> Table | None:
    """That of the round's tournament, if it still has one."""
    if round_.tournament_id:
        with suppress(rules.Refused):
            anyone = Viewer(round_.guild_id, 0, None)
            return table_of(connection, tournaments.find(connection, anyone, round_.tournament_id))
    return None
