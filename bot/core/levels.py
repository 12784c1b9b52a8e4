"""Where a level will be: Student's t on some scale, perhaps held within bounds."""

import math
from collections.abc import Callable
from typing import NamedTuple

from bot.core.distribution import Distribution
from bot.core.numerics import exp, expit, log, logit

#: Student's t with this many degrees of freedom is the normal distribution.
NORMAL = math.inf


class Scale(NamedTuple):
    """A rising function, under which steps are alike at every level, and its inverse."""

    straighten: Callable[[float], float]
    bend: Callable[[float], float]


PLAIN, LOGS, LOG_ODDS = Scale(float, float), Scale(log, exp), Scale(logit, expit)


class Bounds(NamedTuple):
    low: float = -math.inf
    high: float = math.inf


UNBOUNDED, SHARE = Bounds(), Bounds(0.0, 1.0)


class Student(Distribution):
    """`centre` and `width` are on the scale. What would pass a bound stays at it."""

    def __init__(
        self, centre: float, width: float, freedom: float, scale: Scale = PLAIN, bounds: Bounds = UNBOUNDED
    ) -> None:
        self.centre, self.width, self.freedom, self.scale = centre, width, freedom, scale
        self.low, self.high = max(bounds.low, scale.bend(-math.inf)), min(bounds.high, scale.bend(math.inf))

    def unheld_tail(self, x: float, side: int) -> float:
        """The chance of ending above `x` (1) or below it (−1), were there no bounds."""
        from scipy.special import stdtr

        return float(stdtr(self.freedom, side * (self.centre - self.scale.straighten(x)) / self.width))

    def below(self, x: float) -> float:
        return self.unheld_tail(x, -1) if self.low < x <= self.high else float(x > self.high)

    def above(self, x: float) -> float:
        return self.unheld_tail(x, 1) if self.low <= x < self.high else float(x < self.low)

    def mass(self, x: float) -> float:
        return self.unheld_tail(x, -1 if x == self.low else 1) if x in (self.low, self.high) else 0.0

    def quantile(self, p: float) -> float:
        from scipy.special import stdtrit

        distance = math.copysign(float(stdtrit(self.freedom, p)), p - 0.5) * (p != 0.5)
        return min(max(self.scale.bend(self.centre + distance * self.width), self.low), self.high)

    def mean(self) -> float:
        if self.high == math.inf and self.scale == LOGS:
            return exp(self.centre + self.width**2 / 2) if self.freedom == NORMAL else math.inf
        if self.high == math.inf and self.freedom <= 1:
            return math.inf
        if self.low == -math.inf:
            return self.centre
        from scipy.integrate import quad

        return min(float(quad(self.quantile, 0, 1, full_output=True)[0]), self.high)
