"""The questions that events over time take, whether their rate was counted or stated."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.distribution import Distribution
from bot.meaning.amounts import Amount
from bot.meaning.days import Day, Window
from bot.meaning.questions import Compare, Events, Horizon, Measure, Question, Variable, Wait, written_horizon
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding
from bot.models.quantity import Quantity
from bot.models.regions import Region
from bot.models.values import echo, time_until
from bot.render.amounts import exact, the_next
from bot.render.numbers import number
from bot.units import NO_UNIT, Unit

_AT_LEAST_ONE = (("≥", Amount(1)), (">", Amount(0)), ("≠", Amount(0)))
_NONE = (("<", Amount(1)), ("≤", Amount(0)), ("=", Amount(0)))


def length_of(horizon: Horizon, now: Day, unit: Unit) -> float:
    if not isinstance(horizon, Window):
        return time_until(horizon, now, unit)
    length = time_until(horizon.end, now, unit) - time_until(horizon.start, now, unit)
    if length <= 0:
        raise Unanswerable(
            "A stretch of time ends after it starts.", horizon, Window(horizon.end, horizon.start)
        )
    return length


def horizon_words(horizon: Horizon, unit: Unit) -> str:
    return f"in {the_next(echo(horizon, unit))}" if isinstance(horizon, Amount) else written_horizon(horizon)


@dataclass(kw_only=True)
class Waiting(Quantity):
    """`distribution` is the wait for the next event."""

    #: The expected number of events in one unit of time.
    pace: float
    #: The number of events in a given time, where the model has one.
    count_in: Callable[[float], Distribution] | None = None
    usual = Measure(Wait())

    def quantity(self, of: Variable) -> Quantity:
        if not isinstance(of, Events):
            return self
        if self.count_in is None:
            raise Unanswerable("A stated chance gives the chance of at least one, but not of a count.", of)
        when = horizon_words(of.horizon, self.unit)
        return Quantity(
            distribution=self.count_in(length_of(of.horizon, self.now, self.unit)),
            unit=NO_UNIT,
            now=self.now,
            premise=self.premise,
            subject=f"the count {when}",
            method=self.method,
            name=f"Count {when}",
        )

    def answer(self, question: Question) -> Finding:
        if isinstance(question, Compare) and isinstance(question.of, Events):
            return self._chance_of_count(question, question.of.horizon)
        return super().answer(question)

    def _chance_of_count(self, event: Compare, horizon: Horizon) -> Finding:
        length = length_of(horizon, self.now, self.unit)
        # What has only a chance may be something that can happen only once.
        expected = f" ({number(self.pace * length, 2)} expected)" * (self.count_in is not None)
        when = horizon_words(horizon, self.unit) + expected
        asked = event.side, event.limit
        if asked in _AT_LEAST_ONE:
            return self.chance_of(Region("≤", length), f"the chance of at least one {when} is")
        if asked in _NONE:
            return self.chance_of(Region(">", length), f"the chance of none {when} is")
        count = self.quantity(event.of)
        region = count.region(event)
        return count.chance_of(region, f"the chance of {region.words(exact, counting=True)} {when} is")
