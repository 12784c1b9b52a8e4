"""What someone wants to know: a chance or a measure, mostly of some variable."""

from dataclasses import dataclass
from typing import Self

from bot.meaning.amounts import Amount, tidy, written, written_ends
from bot.meaning.days import Day, Window
from bot.units import Unit

SIDE_WORDS = {">": "over", "≥": "at least", "<": "under", "≤": "at most", "=": "exactly", "≠": "not exactly"}
_OPPOSITE_SIDES = {">": "≤", "≥": "<", "=": "≠", "between": "outside"}
OPPOSITE_SIDES = _OPPOSITE_SIDES | {second: first for first, second in _OPPOSITE_SIDES.items()}
_DATE_WORDS = {">": "after", "≥": "not before", "<": "before", "≤": "by"}

Horizon = Amount | Day | Window


def written_horizon(horizon: Horizon) -> str:
    return {Amount: "in ", Day: "by ", Window: ""}[type(horizon)] + str(horizon)


@dataclass(frozen=True)
class Variable:
    """The amount that the evidence is about, or the wait for its next event."""

    def compared(self, event: "Compare") -> str:
        return event.comparison

    def measured(self, measure: str) -> str:
        return measure or "summary"


@dataclass(frozen=True)
class Total(Variable):
    """A whole life, from its start."""

    def compared(self, event: "Compare") -> str:
        return str(event.limit) if event.side == "≥" else event.comparison


@dataclass(frozen=True)
class Left(Variable):
    """The rest of a life, from now."""

    def compared(self, event: "Compare") -> str:
        if isinstance(event.limit, Day):
            if event.side == "≥":
                return f"still going on {event.limit}"
            return (
                f"not ends between {event.limit} and {event.upper}"
                if event.side == "outside"
                else f"ends {event.comparison}"
            )
        usual = {"≥": f"another {event.limit}", "≤": f"ends within {event.limit}"}
        return usual.get(event.side, f"{event.comparison} more")

    def measured(self, measure: str) -> str:
        return f"{measure} left" if measure else "how much longer"


@dataclass(frozen=True)
class Wait(Variable):
    """The time to the next event."""

    def compared(self, event: "Compare") -> str:
        return f"wait {event.comparison}"

    def measured(self, measure: str) -> str:
        return measure or "when next"


@dataclass(frozen=True)
class Rate(Variable):
    """The underlying chance behind a tally."""

    is_opposite: bool = False

    def compared(self, event: "Compare") -> str:
        return f"{'opposite ' * self.is_opposite}rate {event.comparison}"

    def measured(self, measure: str) -> str:
        return (measure or "summary") + " opposite" * self.is_opposite


@dataclass(frozen=True)
class Count(Variable):
    """How often an outcome comes in the next trials."""

    trials: float
    is_opposite: bool = False

    def _among(self, how_many: str) -> str:
        return f"{how_many}{' opposite' * self.is_opposite} of next {written(self.trials)}"

    def compared(self, event: "Compare") -> str:
        whole = {Amount(0): "none", Amount(self.trials): "all"}
        is_whole = event.side == "=" and isinstance(event.limit, Amount) and event.limit in whole
        return self._among(
            whole[event.limit] if is_whole and isinstance(event.limit, Amount) else event.comparison
        )

    def measured(self, measure: str) -> str:
        return f"{measure} {self._among('how many')}".strip()


@dataclass(frozen=True)
class Events(Variable):
    """How many events come in some time."""

    horizon: Horizon

    def compared(self, event: "Compare") -> str:
        when = written_horizon(self.horizon)
        if (event.side, event.limit) == ("≥", Amount(1)):
            return f"at least 1 {when}" if isinstance(self.horizon, Window) else when.removeprefix("in ")
        return f"{'none' if (event.side, event.limit) == ('=', Amount(0)) else event.comparison} {when}"

    def measured(self, measure: str) -> str:
        return f"{measure} how many {written_horizon(self.horizon)}".strip()


@dataclass(frozen=True)
class Level(Variable):
    """A value later on. An amount with no unit is a number of steps."""

    ahead: Amount | Day

    @property
    def when(self) -> str:
        if isinstance(self.ahead, Day):
            return f"on {self.ahead}"
        return f"in {self.ahead}" + " steps" * (not self.ahead.unit)

    def compared(self, event: "Compare") -> str:
        return f"{event.comparison} {self.when}"

    def measured(self, measure: str) -> str:
        return f"{measure or 'summary'} {self.when}"


@dataclass(frozen=True)
class Chance:
    """A question whose answer is a probability."""

    def negated(self) -> Self:
        raise NotImplementedError


@dataclass(frozen=True)
class Compare(Chance):
    of: Variable
    #: One of > ≥ < ≤ = ≠ between outside.
    side: str
    limit: Amount | Day
    upper: Amount | Day | None = None

    @property
    def comparison(self) -> str:
        if self.upper:
            are_amounts = isinstance(self.limit, Amount) and isinstance(self.upper, Amount)
            low, high = written_ends(self.limit, self.upper) if are_amounts else (self.limit, self.upper)  # type: ignore[arg-type]
            return f"{'not ' * (self.side == 'outside')}between {low} and {high}"
        return f"{(_DATE_WORDS if isinstance(self.limit, Day) else SIDE_WORDS)[self.side]} {self.limit}"

    def negated(self) -> Self:
        side, limit = OPPOSITE_SIDES[self.side], self.limit
        if isinstance(self.of, Count | Events):
            usual = {("≠", Amount(0)): ("≥", Amount(1)), ("<", Amount(1)): ("=", Amount(0))}
            side, limit = usual.get((side, limit), (side, limit))  # type: ignore[arg-type]
        return type(self)(self.of, side, limit, self.upper)

    def __str__(self) -> str:
        return f"p({self.of.compared(self)})"


@dataclass(frozen=True)
class Next(Chance):
    """That the next trial has the outcome counted."""

    is_opposite: bool = False

    def negated(self) -> Self:
        return type(self)(not self.is_opposite)

    def __str__(self) -> str:
        return f"p({'not ' * self.is_opposite}next)"


@dataclass(frozen=True)
class Holds(Next):
    """That what the evidence gives chances of is true."""

    def __str__(self) -> str:
        return "p(not)" if self.is_opposite else "p(true)"


@dataclass(frozen=True)
class OneOf(Chance):
    names: tuple[str, ...]
    is_opposite: bool = False

    def negated(self) -> Self:
        return type(self)(self.names, not self.is_opposite)

    def __str__(self) -> str:
        return f"p({'not ' * self.is_opposite}{' or '.join(self.names)})"


@dataclass(frozen=True)
class Touches(Chance):
    """That a level is reached at any time on the way."""

    level: Amount
    horizon: Amount | Day
    is_opposite: bool = False

    def negated(self) -> Self:
        return type(self)(self.level, self.horizon, not self.is_opposite)

    def __str__(self) -> str:
        return f"p({'never ' * self.is_opposite}hits {self.level} {written_horizon(self.horizon)})"


@dataclass(frozen=True)
class Measure:
    """The median with the 90% interval, unless a subclass asks for something else."""

    of: Variable = Variable()
    unit: Unit | None = None
    #: Whether a time is wanted as a date too.
    is_dated: bool = False

    @property
    def name(self) -> str:
        return ""

    def written(self, name: str) -> str:
        return self.of.measured(name) + f" in {self.unit}" * bool(self.unit) + " as a date" * self.is_dated

    def __str__(self) -> str:
        return self.written(self.name)


@dataclass(frozen=True, kw_only=True)
class Interval(Measure):
    level: float

    @property
    def name(self) -> str:
        return f"{written(tidy(100 * self.level))}% CI"


@dataclass(frozen=True, kw_only=True)
class Quantile(Measure):
    level: float

    @property
    def name(self) -> str:
        rank = written(tidy(100 * self.level))
        return "median" if self.level == 0.5 else f"{rank}% quantile" if "e" in rank else f"p{rank}"


@dataclass(frozen=True)
class Mean(Measure):
    @property
    def name(self) -> str:
        return "mean"


@dataclass(frozen=True)
class Shares:
    """Every outcome's share, or every item's score."""

    def __str__(self) -> str:
        return "shares"


Question = Chance | Measure | Shares
