"""A known chance that is tried again and again, and a known rate of events."""

from dataclasses import dataclass, replace
from typing import Self

from bot.meaning.amounts import Amount, tidy, written, written_chance
from bot.meaning.evidence import Evidence
from bot.meaning.growth import written_every
from bot.meaning.questions import Chance, Compare, Count, Events, Measure, Variable, written_horizon


@dataclass(frozen=True)
class Repeats(Evidence):
    chance: float
    #: The user's word for one try.
    trial: str = "try"
    #: The games won and lost so far, in a series.
    score: tuple[float, float] = (0, 0)

    def __str__(self) -> str:
        score = f", from {':'.join(map(written, self.score))}" * any(self.score)
        return f"{written_chance(self.chance)} each {self.trial}{score}"


@dataclass(frozen=True)
class Tries(Count):
    """How many of so many tries come off."""

    def _among(self, how_many: str) -> str:
        return f"{how_many}{' opposite' * self.is_opposite} in {written(self.trials)} tries"


@dataclass(frozen=True)
class TriesNeeded(Variable):
    """How many tries it takes for one to come off."""

    def compared(self, event: Compare) -> str:
        return f"takes {event.comparison} tries"

    def measured(self, measure: str) -> str:
        return f"{measure} how many tries".strip()


@dataclass(frozen=True, kw_only=True)
class TriesFor(Measure):
    """The fewest tries that give this chance of at least one."""

    level: float

    def __str__(self) -> str:
        return f"how many tries for {written(tidy(100 * self.level))}%"


@dataclass(frozen=True)
class BestOf(Chance):
    games: float
    is_opposite: bool = False

    def negated(self) -> Self:
        return replace(self, is_opposite=not self.is_opposite)

    def __str__(self) -> str:
        return f"{'not ' * self.is_opposite}best of {written(self.games)}"


@dataclass(frozen=True)
class Frequency(Evidence):
    mean: float
    #: With none, the mean is that of one occasion, such as a match.
    period: Amount | None = None
    #: The user's word for what is counted.
    noun: str = "events"

    @property
    def words(self) -> str:
        per = f" {written_every(self.period)}" if self.period else ""
        noun = "" if (self.mean, self.noun) == (1, "events") else f" {self.noun}"
        return f"{written(self.mean)}{noun}{per} on average"

    def __str__(self) -> str:
        return self.words if self.period else f"poisson {self.words}"


@dataclass(frozen=True)
class Gap(Variable):
    """The time to the next event."""

    def measured(self, measure: str) -> str:
        return f"{measure} wait" if measure else "when next"


@dataclass(frozen=True)
class Arrivals(Events):
    """How many events come at a known rate. A horizon with no unit is a number of its periods."""

    @property
    def _when(self) -> str:
        if isinstance(self.horizon, Amount) and not self.horizon.unit:
            return f" in {self.horizon} periods" * (self.horizon.value != 1)
        return f" {written_horizon(self.horizon)}"

    def compared(self, event: Compare) -> str:
        return ("none" if (event.side, event.limit) == ("=", Amount(0)) else event.comparison) + self._when

    def measured(self, measure: str) -> str:
        return f"{measure} how many{self._when}".strip()
