"""Scores within a round, and records across rounds. Lower is better for every score."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rounds.records import Estimate, Interval, Outcome, Person, Resolution

#: 2/α for a 90% interval (Gneiting and Raftery, 2007).
MISS_PENALTY = 20
BUCKETS = 10


class Score(NamedTuple):
    #: Brier in a yes/no round; the interval score in a number round.
    value: float
    #: Yes/no only: one's Brier less the mean of the others'. None when alone.
    relative: float | None = None
    #: Numbers only: whether the range held the truth.
    held: bool | None = None


def side_of(end: float, truth: float) -> int:
    """−1 below the truth, 0 on it and 1 above it."""
    # An end converted from another unit may differ from the same truth in its last digit.
    return 0 if abs(end - truth) <= 1e-12 * abs(truth) else 1 if end > truth else -1


def score(estimate: Estimate, resolution: Resolution) -> Score:
    if not isinstance(estimate, Interval):
        return Score((estimate - (resolution.outcome is Outcome.YES)) ** 2)
    assert resolution.truth is not None
    truth = resolution.truth
    held = side_of(estimate.low, truth) <= 0 <= side_of(estimate.high, truth)
    miss = 0.0 if held else max(estimate.low - truth, truth - estimate.high)
    return Score(estimate.high - estimate.low + MISS_PENALTY * miss, held=held)


def score_round(estimates: Mapping[Person, Estimate], resolution: Resolution) -> dict[Person, Score]:
    if resolution.outcome is Outcome.ANNULLED:
        return {}
    scores = {person: score(estimate, resolution) for person, estimate in estimates.items()}
    others = len(scores) - 1
    if resolution.outcome is Outcome.NUMBER or not others:
        return scores
    total = math.fsum(own.value for own in scores.values())
    return {
        person: Score(own.value, own.value - (total - own.value) / others) for person, own in scores.items()
    }


def bucket_of(chance: float) -> int:
    """0 for under 10%, 1 for 10% to under 20%, and so on. Rounded first, since 1 − 0.9 is under 0.1."""
    return min(int(round(chance * BUCKETS, 9)), BUCKETS - 1)


@dataclass
class Bucket:
    forecasts: int = 0
    chance_sum: float = 0.0
    happened: int = 0


@dataclass
class Record:
    """One member's results in one server."""

    person: Person
    #: Yes/no rounds.
    forecasts: int = 0
    brier_sum: float = 0.0
    #: Those of them that someone else answered too.
    contested: int = 0
    relative_sum: float = 0.0
    #: Number rounds.
    ranges: int = 0
    ranges_held: int = 0


@dataclass
class Standings:
    records: dict[int, Record] = field(default_factory=dict)
    #: The yes/no forecasts of the member who asked.
    calibration: list[Bucket] = field(default_factory=lambda: [Bucket() for _ in range(BUCKETS)])

    def leaderboard(self) -> list[tuple[int, Record]]:
        """Places by the sum of relative Brier. Ties share a place."""
        ranked = sorted(
            (record for record in self.records.values() if record.contested),
            key=lambda record: (round(record.relative_sum, 9), -record.contested, record.person.id),
        )
        first_with: dict[float, int] = {}
        return [
            (first_with.setdefault(round(record.relative_sum, 9), place), record)
            for place, record in enumerate(ranked, 1)
        ]


def standings(rounds: Iterable[tuple[Resolution, Mapping[Person, Estimate]]], asker_id: int) -> Standings:
    table = Standings()
    for resolution, estimates in rounds:
        for person, result in score_round(estimates, resolution).items():
            record = table.records.get(person.id) or table.records.setdefault(person.id, Record(person))
            record.person = person
            if result.held is not None:
                record.ranges += 1
                record.ranges_held += result.held
                continue
            record.forecasts += 1
            record.brier_sum += result.value
            if result.relative is not None:
                record.contested += 1
                record.relative_sum += result.relative
            if person.id == asker_id and not isinstance(chance := estimates[person], Interval):
                bucket = table.calibration[bucket_of(chance)]
                bucket.forecasts += 1
                bucket.chance_sum += chance
                bucket.happened += resolution.outcome is Outcome.YES
    return table
