"""Members' records across rounds, and their places in a table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rounds.records import Estimate, Outcome, Person, Resolution
from bot.rounds.scoring import Score, score_round

BUCKETS = 10


def bucket_of(chance: float) -> int:
    """0 for under 10%, 1 for 10% to under 20%, and so on. Rounded first, since 1 − 0.9 is under 0.1."""
    return min(int(round(chance * BUCKETS, 9)), BUCKETS - 1)


class Played(NamedTuple):
    """A resolved round, with the estimates that count in it."""

    resolution: Resolution
    estimates: Mapping[Person, Estimate]
    unit: str = ""


@dataclass
class Bucket:
    forecasts: int = 0
    chance_sum: float = 0.0
    happened: int = 0


@dataclass(slots=True)
class Total:
    """A sum over the rounds that have such a score."""

    rounds: int = 0
    sum: float = 0.0

    def add(self, value: float | None) -> None:
        if value is not None:
            self.rounds += 1
            self.sum += value


@dataclass
class Record:
    """One member's results in a server or a tournament."""

    person: Person
    brier: Total = field(default_factory=Total)
    relative: Total = field(default_factory=Total)
    #: Counts 1 for each range that held the truth.
    held: Total = field(default_factory=Total)
    #: Peer scores in all rounds, in number and date rounds, and in multiple choice.
    peer: Total = field(default_factory=Total)
    range_peer: Total = field(default_factory=Total)
    choice_peer: Total = field(default_factory=Total)

    def add(self, score: Score, outcome: Outcome) -> None:
        self.peer.add(score.peer)
        if outcome in (Outcome.YES, Outcome.NO):
            self.brier.add(score.value)
            self.relative.add(score.relative)
        elif outcome is Outcome.OPTION:
            self.choice_peer.add(score.peer)
        else:
            self.range_peer.add(score.peer)
            self.held.add(score.held)


Places = list[tuple[int, Record]]


@dataclass
class Standings:
    records: dict[int, Record] = field(default_factory=dict)
    #: The yes/no forecasts of the member who asked.
    calibration: list[Bucket] = field(default_factory=lambda: [Bucket() for _ in range(BUCKETS)])

    def places(self, total: Callable[[Record], Total], *, lowest_first: bool = False) -> Places:
        """Of those who have such a total. Ties share a place."""

        def rank(record: Record) -> float:
            return round(total(record).sum, 9) * (1 if lowest_first else -1)

        ranked = sorted(
            (record for record in self.records.values() if total(record).rounds),
            key=lambda record: (rank(record), -total(record).rounds, record.person.id),
        )
        first_with: dict[float, int] = {}
        return [
            (first_with.setdefault(rank(record), place), record) for place, record in enumerate(ranked, 1)
        ]

    def leaderboard(self) -> Places:
        return self.places(lambda record: record.relative, lowest_first=True)


def standings(rounds: Iterable[Played], asker_id: int | None = None) -> Standings:
    table = Standings()
    for resolution, estimates, unit in rounds:
        for person, score in score_round(estimates, resolution, unit).items():
            record = table.records.get(person.id) or table.records.setdefault(person.id, Record(person))
            record.person = person
            record.add(score, resolution.outcome)
            if person.id == asker_id and isinstance(chance := estimates[person], float):
                bucket = table.calibration[bucket_of(chance)]
                bucket.forecasts += 1
                bucket.chance_sum += chance
                bucket.happened += resolution.outcome is Outcome.YES
    return table
