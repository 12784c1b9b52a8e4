"""A life whose risk of ending depends on its age."""

import math
from collections.abc import Iterator, Sequence

from bot.core.lifetime import Lifetime
from bot.core.numerics import same


class Ageing(Lifetime):
    """The total, given `age` and cut off at `term`.

    Each of `hazards` holds from its one of `ages` until the next. The last holds for good.
    """

    def __init__(
        self, ages: Sequence[float], hazards: Sequence[float], age: float, term: float = math.inf
    ) -> None:
        self.low, self.high = age, term
        #: From now on: when each stretch starts, how long it is, and its hazard.
        self._stretches = [
            (max(start - age, 0), end - max(start, age), hazard)
            for start, end, hazard in zip(ages, [*ages[1:], math.inf], hazards, strict=True)
            if end > age
        ]

    def _within(self, more: float) -> Iterator[tuple[float, float]]:
        for start, length, hazard in self._stretches:
            if start < more:
                yield min(length, more - start), hazard

    def _exposure(self, more: float) -> float:
        return math.fsum(length * hazard for length, hazard in self._within(more))

    def ends_within(self, more: float) -> float:
        return 1.0 if more > self.high - self.low else 0.0 - math.expm1(-self._exposure(more))

    def below(self, x: float) -> float:
        return super().below(self.high if same(x, self.high) else x)

    def above(self, x: float) -> float:
        return 0.0 if x >= self.high or same(x, self.high) else math.exp(-self._exposure(x - self.low))

    def mass(self, x: float) -> float:
        return math.exp(-self._exposure(x - self.low)) if same(x, self.high) else 0.0

    def time_left(self, p: float) -> float:
        needed = -math.log1p(-p)
        for start, length, hazard in self._stretches:
            if needed < length * hazard:
                return min(start + needed / hazard, self.high - self.low)
            needed -= length * hazard
        return self.high - self.low

    def mean(self) -> float:
        total, alive = self.low, 1.0
        for length, hazard in self._within(self.high - self.low):
            total += alive * (-math.expm1(-length * hazard) / hazard if hazard else length)
            alive *= math.exp(-length * hazard)
        return total
