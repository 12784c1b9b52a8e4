"""When a series' values are for, and what to call a time some steps after the last."""

from itertools import pairwise

from bot.meaning.amounts import Amount
from bot.meaning.calendars import grain_of, period_at, position, written_period
from bot.meaning.days import LAST_YEAR, Day
from bot.meaning.evidence import Series
from bot.meaning.questions import Level
from bot.meaning.request import Unanswerable
from bot.models.values import positive
from bot.render.amounts import result
from bot.render.numbers import number
from bot.units import DAY, NO_UNIT


class SeriesTimes:
    """Positions are in `unit`, which is none where the values are only in order."""

    def __init__(self, series: Series) -> None:
        self.is_dated = bool(series.times)
        step = series.step or Amount(1)
        self.unit = grain_of(series.times) if self.is_dated else step.unit
        gap = positive(step, step.unit, "The time between values")
        self.positions = [position(day, self.unit) for day in series.times] or [
            gap * count for count in range(1, len(series.values) + 1)
        ]
        if any(later <= earlier for earlier, later in pairwise(self.positions)):
            raise Unanswerable("A trend takes one value for each date, oldest first.", series)
        self.step = (self.positions[-1] - self.positions[0]) / (len(self.positions) - 1)

    def steps_to(self, level: Level) -> float:
        ahead = level.ahead
        if isinstance(ahead, Amount) and not ahead.unit:
            return positive(ahead, NO_UNIT, "A number of steps")
        if isinstance(ahead, Amount) and self.unit:
            return positive(ahead, self.unit, "A length of time") / self.step
        if isinstance(ahead, Amount) or not self.is_dated:
            raise Unanswerable("I don't know when the values are for. Ask for so many steps ahead.", level)
        steps = (position(ahead, self.unit) - self.positions[-1]) / self.step
        if steps <= 0:
            asked = written_period(ahead, self.unit)
            raise Unanswerable(f"The last value is for {self.name(0)}, and {asked} isn't after it.", ahead)
        return steps

    def name(self, steps: float) -> str:
        """A date, or else a count from the first value."""
        time = self.positions[-1] + steps * self.step
        if not self.is_dated or time > position(Day.on(LAST_YEAR), self.unit):
            return number(time, 4)
        return written_period(period_at(time, self.unit), self.unit)

    def length(self, steps: float) -> str:
        if self.unit:
            return result(steps * self.step, self.unit)
        return f"{number(steps)} step{'s' * (number(steps) != '1')}"

    def exact_name(self, steps: float) -> str:
        """Nothing for a time between two years, months or steps."""
        periods = steps * self.step
        return self.name(steps) if self.unit == DAY or abs(periods - round(periods)) < 1e-6 else ""

    def when(self, steps: float) -> str:
        if self.is_dated and self.exact_name(steps):
            return f"{'on' if self.unit == DAY else 'in'} {self.name(steps)}"
        return f"{self.length(steps)} on"

    @property
    def each_unit(self) -> str:
        name = self.unit.name
        return f"a{'n' * (name.key == 'hour')} {name.singular}" if name else "a step"

    @property
    def each_step(self) -> str:
        return self.each_unit if self.step == 1 else f"every {self.length(1)}"
