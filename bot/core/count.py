"""What distributions over 0, 1, 2… have in common."""

import math
from abc import abstractmethod

from bot.core.distribution import Distribution

_SUMMED = 64


class Count(Distribution):
    """Subclasses answer for whole numbers inside the support; these stay exact as Python integers."""

    low = 0.0
    discrete = True

    @abstractmethod
    def _exactly(self, count: int) -> float:
        """P(X = count), for 0 ≤ count ≤ high."""

    @abstractmethod
    def _fewer(self, count: int) -> float:
        """P(X < count), for 0 < count ≤ high."""

    @abstractmethod
    def _reaches(self, count: int) -> float:
        """P(X ≥ count), for 0 < count ≤ high."""

    def mass(self, x: float) -> float:
        return min(1.0, self._exactly(int(x))) if 0 <= x <= self.high and x % 1 == 0 else 0.0

    def below(self, x: float) -> float:
        if x <= 0 or x > self.high or x == math.inf:
            return float(x > 0)
        return min(1.0, self._fewer(math.ceil(x)))

    def at_least(self, x: float) -> float:
        if x <= 0 or x > self.high or x == math.inf:
            return float(x <= 0)
        return min(1.0, self._reaches(math.ceil(x)))

    def above(self, x: float) -> float:
        return self.at_least(math.floor(x) + 1 if math.isfinite(x) else x)

    def at_most(self, x: float) -> float:
        return self.below(math.floor(x) + 1 if math.isfinite(x) else x)

    def between(self, low: float, high: float) -> float:
        if 0 < low <= high < low + _SUMMED:
            return min(1.0, math.fsum(map(self.mass, range(math.ceil(low), math.floor(high) + 1))))
        return super().between(low, high)

    def quantile(self, p: float) -> float:
        def covers(count: int) -> bool:
            # The slack keeps a tie, such as a chance of exactly a half, from falling to rounding.
            if p <= 0.5:
                return self.at_most(count) >= p * (1 - 1e-11)
            return self.above(count) <= (1 - p) * (1 + 1e-11)

        # Markov's inequality bounds the search.
        short, enough = -1, math.ceil(min(self.high, self.mean() / (1 - p)))
        while enough - short > max(1, enough >> 40):
            far_apart = enough > 4 * (short + 2)
            middle = math.isqrt((short + 2) * enough) if far_apart else (short + enough) // 2
            short, enough = (short, middle) if covers(middle) else (middle, enough)
        return float(enough)
