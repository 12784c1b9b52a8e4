"""Compounding at a known pace."""

from dataclasses import dataclass

from bot.meaning.amounts import Amount, written, written_ends
from bot.meaning.evidence import Evidence
from bot.meaning.questions import Measure
from bot.units import PERCENT


def written_every(period: Amount) -> str:
    name = period.unit.name
    return f"per {name.singular}" if name and name.kind == "time" and period.value == 1 else f"every {period}"


@dataclass(frozen=True)
class Growth(Evidence):
    #: Negative for a fall.
    rate: float
    period: Amount
    start: Amount | None = None

    @property
    def pace(self) -> str:
        if self.rate in (1, -0.5):
            return f"{'doubling' if self.rate > 0 else 'halving'} {written_every(self.period)}"
        change = f"{'growing' if self.rate > 0 else 'falling'} {Amount(abs(self.rate), PERCENT)}"
        return f"{change} {written_every(self.period)}"

    def __str__(self) -> str:
        return f"{self.start or ''} {self.pace}".strip()


@dataclass(frozen=True)
class Grew(Evidence):
    first: Amount
    last: Amount
    length: Amount

    def __str__(self) -> str:
        verb = "fell" if self.last.value < self.first.value else "grew"
        return f"{verb} from {self.first} to {written_ends(self.first, self.last)[1]} in {self.length}"


@dataclass(frozen=True)
class Compounded(Measure):
    """The amount at the time that `of` gives."""

    @property
    def name(self) -> str:
        return "value"


@dataclass(frozen=True, kw_only=True)
class TimeTo(Measure):
    #: An amount, or a multiple of the start.
    target: Amount | float

    @property
    def name(self) -> str:
        if isinstance(self.target, Amount):
            return f"time to reach {self.target}"
        return "time to " + {2: "double", 0.5: "halve"}.get(self.target, f"reach {written(self.target)}x")


@dataclass(frozen=True, kw_only=True)
class RatePer(Measure):
    period: Amount

    @property
    def name(self) -> str:
        return f"growth {written_every(self.period)}"
