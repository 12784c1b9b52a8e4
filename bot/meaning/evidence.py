"""What someone knows. Each kind picks one model."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.meaning.amounts import Amount, written, written_chance, written_ends
from bot.meaning.calendars import written_periods
from bot.meaning.days import Day
from bot.units import PERCENT


@dataclass(frozen=True)
class Evidence:
    pass


def clauses(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _smoothing(alpha: float) -> str:
    return f"smoothing {written(alpha)}" * (alpha != 1)


def _per(period: Amount) -> str:
    name = period.unit.name
    return f"per {name.singular if name and period.value == 1 and name.kind == 'time' else period}"


def _age(age: Amount | Day) -> str:
    if isinstance(age, Day):
        return f"running since {age}"
    return f"{age} so far" if age.unit.kind == "count" else f"survived {age}"


@dataclass(frozen=True)
class Limit:
    value: Amount | Day
    #: A term cuts a life off; a bound rules longer lives out.
    is_term: bool
    from_now: bool = False

    def __str__(self) -> str:
        if isinstance(self.value, Day):
            return f"must end by {self.value}"
        if self.from_now:
            return f"must end within {self.value}" if self.is_term else f"at most {self.value} more"
        return f"{self.value} term" if self.is_term else f"at most {self.value}"


@dataclass(frozen=True)
class Age(Evidence):
    #: A length, or the day that it began.
    age: Amount | Day
    limit: Limit | None = None

    def __str__(self) -> str:
        return clauses(_age(self.age), self.limit)


@dataclass(frozen=True)
class Bound(Evidence):
    limit: Amount | Day

    def __str__(self) -> str:
        return str(Limit(self.limit, is_term=False))


@dataclass(frozen=True)
class Samples(Evidence):
    values: tuple[Amount, ...]
    is_estimate: bool = False
    age: Amount | Day | None = None

    def __str__(self) -> str:
        word = "samples" if self.values[1:] else "estimate" if self.is_estimate else "sample"
        return clauses(f"{word} {clauses(*self.values)}", self.age and _age(self.age))


@dataclass(frozen=True)
class EstimatedDate(Evidence):
    day: Day

    def __str__(self) -> str:
        return f"estimate by {self.day}"


@dataclass(frozen=True)
class Ratio(Evidence):
    first: Amount
    second: Amount

    def __str__(self) -> str:
        return f"ratio {self.first}, {self.second}"


@dataclass(frozen=True)
class Tally(Evidence):
    count: float
    trials: float
    smoothing: float = 1

    def __str__(self) -> str:
        return clauses(f"{written(self.count)} of {written(self.trials)}", _smoothing(self.smoothing))


@dataclass(frozen=True)
class Counts(Evidence):
    names: tuple[str, ...]
    counts: tuple[float, ...]
    #: How many there are in all, named or not.
    options: float
    smoothing: float = 1

    def __str__(self) -> str:
        named = clauses(
            *(f"{name} {written(count)}" for name, count in zip(self.names, self.counts, strict=True))
        )
        options = f"{written(self.options)} options" * (self.options != len(self.names))
        return clauses(options, named and f"counts {named}", _smoothing(self.smoothing))


class Item(NamedTuple):
    name: str
    #: None with no reviews.
    mean: float | None
    reviews: float


@dataclass(frozen=True)
class Ratings(Evidence):
    items: tuple[Item, ...]
    scale: float = 5
    typical: float | None = None
    smoothing: float = 1

    def _item(self, item: Item) -> str:
        rated = f"{written(item.mean or 0)}/{written(self.scale)} from {written(item.reviews)} reviews"
        return f"{item.name} {'no reviews' if item.mean is None else rated}".strip()

    def __str__(self) -> str:
        is_scale_unsaid = self.scale != 5 and all(item.mean is None for item in self.items)
        return clauses(
            " vs ".join(map(self._item, self.items)),
            f"out of {written(self.scale)}" * is_scale_unsaid,
            self.typical is not None and f"typical {written(self.typical)}",
            _smoothing(self.smoothing),
        )


@dataclass(frozen=True)
class History(Evidence):
    #: Not counting an event that opened the window.
    count: float
    #: A length, or the day that it began.
    window: Amount | Day
    is_opened_by_event: bool = False

    def __str__(self) -> str:
        is_dated = isinstance(self.window, Day)
        if not self.is_opened_by_event:
            times = "once" if self.count == 1 else f"{written(self.count)} times"
            return f"{times} {'since' if is_dated else 'in'} {self.window}"
        if not self.count:
            return f"none since {self.window}" if is_dated else f"last happened {self.window} ago"
        when = f"on {self.window}" if is_dated else f"{self.window} ago"
        return f"{written(self.count + 1)} times, the first {when}"


@dataclass(frozen=True)
class Hazard(Evidence):
    chance: float
    period: Amount | Day

    def __str__(self) -> str:
        if isinstance(self.period, Day):
            return f"{written_chance(self.chance)} by {self.period}"
        per = _per(self.period) if self.period.value == 1 else f"within {self.period}"
        return f"{written_chance(self.chance)} {per}"


@dataclass(frozen=True)
class Screening:
    sensitivity: float
    false_positives: float
    is_positive: bool = True

    def __str__(self) -> str:
        return clauses(
            f"sensitivity {written_chance(self.sensitivity)}",
            f"false positives {written_chance(self.false_positives)}",
            "negative" * (not self.is_positive),
        )


@dataclass(frozen=True)
class Update(Evidence):
    prior: float
    ratios: tuple[float, ...] = ()
    test: Screening | None = None

    def __str__(self) -> str:
        ratios = f"likelihood ratio{'s' * (len(self.ratios) > 1)} {clauses(*map(written, self.ratios))}"
        return clauses(f"prior {written_chance(self.prior)}", self.ratios and ratios, self.test)


@dataclass(frozen=True)
class PooledChances(Evidence):
    chances: tuple[float, ...]

    def __str__(self) -> str:
        return f"pool {clauses(*map(written_chance, self.chances))}"


@dataclass(frozen=True)
class Ends:
    low: Amount
    high: Amount

    def __str__(self) -> str:
        return " to ".join(written_ends(self.low, self.high))


@dataclass(frozen=True)
class PooledRanges(Evidence):
    ranges: tuple[Ends, ...]

    def __str__(self) -> str:
        return f"pool {clauses(*self.ranges)}"


@dataclass(frozen=True)
class Walk(Evidence):
    start: Amount
    #: A percentage is of the level. Anything else is in the level's unit, or in its points.
    volatility: Amount
    period: Amount

    @property
    def volatility_words(self) -> str:
        is_of_a_percentage = self.volatility.unit == self.start.unit == PERCENT
        points = " point" if self.volatility.value == 1 else " points"
        kind = " relative" if is_of_a_percentage else points * (not self.volatility.unit)
        return f"{self.volatility}{kind} {_per(self.period)}"

    def __str__(self) -> str:
        return f"now {self.start}, volatility {self.volatility_words}"


@dataclass(frozen=True)
class Series(Evidence):
    values: tuple[Amount, ...]
    #: The day, or the start of the year or month, that each value is for.
    times: tuple[Day, ...] = ()
    #: With no times, the time between values.
    step: Amount | None = None
    is_linear: bool = False

    def __str__(self) -> str:
        dated = [
            f"{time}: {value}" for time, value in zip(written_periods(self.times), self.values, strict=False)
        ]
        per = f" {_per(self.step)}" if self.step else ""
        return f"{'linear ' * self.is_linear}trend {clauses(*dated or self.values)}{per}"
