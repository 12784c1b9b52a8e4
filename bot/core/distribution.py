"""The one interface through which every question is asked of every model."""

import math
from abc import ABC, abstractmethod


class Distribution(ABC):
    """A quantity's distribution. Each tail is computed on its own, so neither loses its digits."""

    #: The support. A chance is exactly 0 or 1 only where these say so; anything else is underflow.
    low: float = -math.inf
    high: float = math.inf
    #: True for counts, whose values are whole numbers.
    discrete: bool = False
    #: The smallest chance that can be told from none: 0 for a formula, more for sampled points.
    resolution: float = 0.0

    @abstractmethod
    def below(self, x: float) -> float:
        """P(X < x), for any x."""

    @abstractmethod
    def above(self, x: float) -> float:
        """P(X > x), for any x."""

    @abstractmethod
    def quantile(self, p: float) -> float:
        """The least x with P(X ≤ x) ≥ p, for 0 < p < 1."""

    @abstractmethod
    def mean(self) -> float:
        """The mean; `math.inf` where it is infinite or undefined."""

    def mass(self, x: float) -> float:
        """P(X = x)."""
        return 0.0

    def log_above(self, x: float) -> float:
        """ln P(X > x). Overridden where it can outlast the underflow of `above`."""
        chance = self.above(x)
        return math.log(chance) if chance > 0 else -math.inf

    def at_least(self, x: float) -> float:
        return min(1.0, self.above(x) + self.mass(x))

    def at_most(self, x: float) -> float:
        return min(1.0, self.below(x) + self.mass(x))

    def between(self, low: float, high: float) -> float:
        """P(low ≤ X ≤ high), taken from the tail that keeps more digits."""
        if self.below(low) < 0.5:
            return max(0.0, self.at_most(high) - self.below(low))
        return max(0.0, self.at_least(low) - self.above(high))

    def interval(self, level: float) -> tuple[float, float]:
        tail = (1 - level) / 2
        return self.quantile(tail), self.quantile(1 - tail)
