"""Lindy's rule: having lasted t, the total reaches x with chance t/x."""

import math

from bot.core.lifetime import Lifetime
from bot.core.numerics import same


class Lindy(Lifetime):
    """The total, given that it is `at_most` so much, and cut off at `term`."""

    def __init__(self, age: float, at_most: float = math.inf, term: float = math.inf) -> None:
        self.low, self.high = age, min(at_most, term)
        # A bound that is already reached leaves nothing to condition on, so it acts as a term.
        self._bound = at_most if at_most > age else math.inf
        self._allowed = self._room(age)

    def _room(self, x: float) -> float:
        """1 − x/bound."""
        return 1.0 if self._bound == math.inf else (self._bound - x) / self._bound

    def _reaches(self, x: float) -> float:
        return self.low / x * self._room(x) / self._allowed

    def ends_within(self, more: float) -> float:
        if more > self.high - self.low or more == math.inf:
            return 1.0
        return min(1.0, more / (self.low + more) / self._allowed) if more > 0 else 0.0

    def below(self, x: float) -> float:
        return super().below(self.high if same(x, self.high) else x)

    def above(self, x: float) -> float:
        if x >= self.high or same(x, self.high):
            return 0.0
        return self._reaches(max(x, self.low))

    def mass(self, x: float) -> float:
        return self._reaches(self.high) if same(x, self.high) else 0.0

    def time_left(self, p: float) -> float:
        left = self.low * p * self._allowed / (1 - p + p * self.low / self._bound)
        return min(left, self.high - self.low)

    def mean(self) -> float:
        if self.high == math.inf:
            return math.inf
        span = self.high - self.low
        return self.low * (1 + (math.log1p(span / self.low) - span / self._bound) / self._allowed)
