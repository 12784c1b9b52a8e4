"""What a revealed round has to show: its answers and their pool and, once it is resolved, their scores."""

import math
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from bot.rounds import queries, rules
from bot.rounds.pooling import Pool, centre, pool
from bot.rounds.records import Entry, Outcome, Round
from bot.rounds.scoring import Score, Standings, score, score_round, standings

#: The reveal's chart names its rows if there are no more than this, each in so many characters.
MOST_CHARTED_NAMES = 15
CHARTED_NAME = 12


@dataclass(frozen=True)
class Reveal:
    round: Round
    #: Lowest first.
    entries: list[Entry]
    pool: Pool | None

    @property
    def is_numbered(self) -> bool:
        """Whether the chart's rows need numbers: its font may lack a name, or two may look alike."""
        names = [entry.author.name for entry in self.entries]
        are_distinct = len({name[: CHARTED_NAME - 2] for name in names}) == len(names)
        are_plain = all(name.isascii() and name.isprintable() for name in names)
        return len(names) <= MOST_CHARTED_NAMES and not (are_distinct and are_plain)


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

    @property
    def winner(self) -> Literal["group", "baseline", "tie"] | None:
        if self.group is None or self.baseline is None:
            return None
        if math.isclose(self.group.value, self.baseline.value):
            return "tie"
        return "group" if self.group.value < self.baseline.value else "baseline"


def _pool(entries: list[Entry], round_: Round) -> Pool | None:
    return pool([entry.estimate for entry in entries], round_.unit) if entries else None


def reveal_of(connection: Connection, round_: Round) -> Reveal:
    entries = rules.standing(queries.revealed_versions(connection, round_.id))
    entries.sort(key=lambda entry: (centre(entry.estimate), entry.answered_at))
    return Reveal(round_, entries, _pool(entries, round_))


def verdict_of(connection: Connection, round_: Round) -> Verdict:
    resolution = round_.resolution
    if resolution is None or resolution.outcome is Outcome.ANNULLED:
        return Verdict(round_, [], None, None, None, 0)
    versions = queries.revealed_versions(connection, round_.id)
    entries = rules.standing(versions, resolution.as_of)
    scores = score_round({entry.author: entry.estimate for entry in entries}, resolution)
    pooled = _pool(entries, round_)
    return Verdict(
        round_,
        sorted(((entry, scores[entry.author]) for entry in entries), key=lambda pair: pair[1].value),
        pooled,
        group=score(pooled.estimate, resolution) if pooled else None,
        baseline=score(round_.baseline.estimate, resolution) if round_.baseline else None,
        late=len(set(rules.standing(versions)) - set(entries)),
    )


def standings_of(connection: Connection, guild_id: int, asker_id: int) -> Standings:
    return standings(queries.scored_rounds(connection, guild_id), asker_id)
