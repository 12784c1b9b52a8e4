"""The stretch of a quantity that a chart shows, and its scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from bot.core.distribution import Distribution

_FARTHEST = 1e150
# A tail is heavy when it reaches this many times further from the median than the other does.
# An exponential's reaches 6.7 times.
_LOPSIDED = 8


@dataclass(frozen=True)
class Axis:
    """Positions run from 0 at `low` to 1 at `high`, which spares matplotlib any extreme number."""

    low: float
    high: float
    logarithmic: bool = False

    def position(self, x: float) -> float:
        if not self.logarithmic:
            return (x - self.low) / (self.high - self.low)
        if x <= 0:
            return -math.inf
        return (math.log(x) - math.log(self.low)) / (math.log(self.high) - math.log(self.low))

    def value(self, position: float) -> float:
        if self.logarithmic:
            return math.pow(self.low, 1 - position) * math.pow(self.high, position)
        return self.low + position * (self.high - self.low)

    def ticks(self, most: int, *, whole: bool = False) -> list[float]:
        """Round values, about `most` of them at most."""
        if not self.logarithmic:
            locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
            return self._inside([float(tick) for tick in locator.tick_values(self.low, self.high)])
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        for multiples in ((1, 2, 5), (1, 3), (1,)):
            ticks = self._inside([float(f"{each}e{power}") for power in powers for each in multiples])
            if len(ticks) <= most:
                return ticks
        stride = next(each for each in (2, 3, 5, 10, 20, 50, 100, 200, 500) if len(ticks) <= each * most)
        return self._inside([float(f"1e{power}") for power in powers if power % stride == 0])

    def _inside(self, values: Sequence[float]) -> list[float]:
        return [value for value in values if -1e-6 <= self.position(value) <= 1 + 1e-6]

    def reaching(self, values: Sequence[float], within: float) -> "Axis":
        """Widened to any of `values` that lie `within` so many widths of it."""
        near = [value for value in values if -within <= self.position(value) <= 1 + within]
        near = [value for value in near if abs(value) <= _FARTHEST]
        return Axis(min([self.low, *near]), max([self.high, *near]), self.logarithmic)


def _bulk(distribution: Distribution) -> Axis:
    low, lower, median, upper, high = (
        min(max(distribution.quantile(p), -_FARTHEST), _FARTHEST) for p in (0.005, 0.25, 0.5, 0.75, 0.995)
    )
    if distribution.discrete and high - low < 1e6 and high < 1e12:
        return Axis(low, max(high, low + 1))
    if high - low <= 1e-11 * abs(median):
        margin = abs(median) / 10 or 1.0
        return Axis(median - margin, median + margin)
    positive = low > 0 or (low == 0 < lower and not distribution.mass(0))
    if positive and high > 20 * low and high - median > _LOPSIDED * (median - low):
        # Far tails, and the lower tail of a wait, run on even on a log axis.
        reach = min(max(upper / lower, 2) ** 2.5 if upper < 1e40 * lower else math.inf, 1e100)
        return Axis(max(low, lower / reach, 1 / _FARTHEST**2), min(high, upper * reach), logarithmic=True)
    reach = 5 * (upper - lower) or math.inf
    return Axis(max(low, lower - reach), min(high, upper + reach))


def axis_for(distribution: Distribution, marks: Sequence[float]) -> Axis:
    """The bulk of the distribution, with the `marks` and the ends of the support that are near it."""
    ends = (distribution.low, distribution.high)
    axis = _bulk(distribution).reaching(distribution.interval(0.9), 0.5).reaching(ends, 0.25)
    axis = axis.reaching(marks, 2)
    if axis.high - axis.low < 1e6 and distribution.discrete and axis.high < 1e12:
        return Axis(math.floor(axis.low) - 0.5, math.ceil(axis.high) + 0.5)
    # A mark at the very edge would have no room for the region beyond it.
    margins = [axis.value(position) for position in (-0.08, 1.08)]
    at_edge = [any(math.isclose(x, edge) for x in marks) for edge in (axis.low, axis.high)]
    wanted = [min(max(x, distribution.low), distribution.high) for x in margins]
    return axis.reaching([x for x, needed in zip(wanted, at_edge, strict=True) if needed], 1)
