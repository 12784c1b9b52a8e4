"""Growth, extrapolated with the uncertainty of its own history."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from bot.core.levels import LOGS, PLAIN, UNBOUNDED, Bounds, Scale, Student
from bot.core.numerics import ROUNDING

#: The share of its growth that each step passes on to the next.
_KEPT = 0.9
_ALL_STEPS = _KEPT / (1 - _KEPT)
_FREEDOM = 3
#: Even a series that has never moved may move by this share of its size.
_LEAST_CHANGE = 0.01


class Trend:
    """Three or more values, oldest first, evenly spaced unless they have `times`. A step is the mean gap."""

    def __init__(
        self,
        values: Sequence[float],
        times: Sequence[float] = (),
        scale: Scale = LOGS,
        bounds: Bounds = UNBOUNDED,
        *,
        is_textbook: bool = False,
    ) -> None:
        self.scale, self.bounds, self.is_textbook = scale, bounds, is_textbook
        levels, times = [scale.straighten(value) for value in values], times or range(len(values))
        self._last, self._changes = levels[-1], len(values) - 1
        self.step = (times[-1] - times[0]) / self._changes
        #: The mean and the deviation of one step's change, on the scale.
        self.growth = (levels[-1] - levels[0]) / self._changes
        gaps = [(later - earlier) / self.step for earlier, later in pairwise(times)]
        squares = math.fsum(
            (later - earlier - self.growth * gap) ** 2 / gap
            for (earlier, later), gap in zip(pairwise(levels), gaps, strict=True)
        )
        size = fmean(map(abs, values)) if scale == PLAIN else 1
        deviation = math.sqrt(squares / (self._changes - 1))
        self.deviation = deviation if deviation > 100 * ROUNDING * max(size, abs(self.growth)) else 0.0
        self._least_change = _LEAST_CHANGE * size

    @property
    def credited_growth(self) -> float:
        """The growth that is carried forward: less of it, the less it stands out from the noise."""
        if self.is_textbook or not self.growth:
            return self.growth
        return self.growth / (1 + 4 * (self.deviation / self.growth) ** 2 / self._changes)

    def _centre(self, steps: float) -> float:
        lasting = steps if self.is_textbook else _ALL_STEPS * (1 - _KEPT**steps)
        return self._last + self.credited_growth * lasting

    def median(self, steps: float) -> float:
        """With infinitely many steps, where faded growth levels off."""
        return min(max(self.scale.bend(self._centre(steps)), self.bounds.low), self.bounds.high)

    @property
    def noise(self) -> float:
        """The width of one step. With none, there is no distribution to give."""
        if self.is_textbook:
            return self.deviation
        return math.sqrt(self.deviation**2 / 2 + (self.growth**2 + self._least_change**2) / self._changes)

    def after(self, steps: float) -> Student:
        width = self.noise * math.sqrt(steps + steps**2 / self._changes)
        freedom = self._changes - 1 if self.is_textbook else _FREEDOM
        return Student(self._centre(steps), width, freedom, self.scale, self.bounds)

    def steps_to(self, value: float) -> float:
        """When the median gets there; infinite if it never does."""
        distance, growth = self.scale.straighten(value) - self._last, self.credited_growth
        if not (growth and distance / growth >= 0 and self.bounds.low <= value <= self.bounds.high):
            return math.inf
        if self.is_textbook:
            return distance / growth
        used = distance / growth / _ALL_STEPS
        return math.log1p(-used) / math.log(_KEPT) if used < 1 else math.inf
