"""Steady growth, extrapolated with the uncertainty of its own history."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bot.core.distribution import Distribution
from bot.core.numerics import ROUNDING, exp, log


class Trend(Distribution):
    """The value `steps` after three or more positive `values`. Its logarithm is Student's t.

    Perfectly even growth has a `deviation` of 0, and all its chance at one value.
    """

    low = 0.0

    def __init__(self, values: Sequence[float], steps: float = 1) -> None:
        changes = [math.log(later / earlier) for earlier, later in pairwise(values)]
        self._freedom = len(changes) - 1
        self.growth = math.fsum(changes) / len(changes)
        deviation = math.sqrt(math.fsum((change - self.growth) ** 2 for change in changes) / self._freedom)
        self.deviation = deviation if deviation > ROUNDING * max(1, abs(self.growth)) else 0.0
        self._centre = math.log(values[-1]) + steps * self.growth
        self._width = self.deviation * math.sqrt(steps + steps**2 / len(changes))
        if not self._width:
            self.low = self.high = exp(self._centre)

    def _tail(self, x: float, side: int) -> float:
        distance = side * (log(x) - self._centre)
        if not self._width:
            return float(distance < 0 and not self.mass(x))
        from scipy.special import stdtr

        return float(stdtr(self._freedom, -distance / self._width))

    def below(self, x: float) -> float:
        return self._tail(x, -1)

    def above(self, x: float) -> float:
        return self._tail(x, 1)

    def mass(self, x: float) -> float:
        return float(not self._width and math.isclose(x, self.low, rel_tol=1e-12))

    def quantile(self, p: float) -> float:
        from scipy.special import stdtrit

        distance = abs(float(stdtrit(self._freedom, p))) * self._width if self._width else 0.0
        return exp(self._centre + math.copysign(distance, p - 0.5))

    def mean(self) -> float:
        return math.inf if self._width else self.low
