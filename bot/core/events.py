"""Events over time: Laplace's rule for a rate (Sevilla and Erdil), and a constant hazard."""

import math
from abc import abstractmethod

from bot.core.beta_function import beta_below, log_density
from bot.core.count import Count
from bot.core.distribution import Distribution
from bot.core.numerics import exp


class _NextEvent(Distribution):
    low = 0.0

    @abstractmethod
    def _exposure(self, time: float) -> float:
        """The cumulative hazard: −ln P(no event in `time`)."""

    def log_above(self, x: float) -> float:
        return -self._exposure(x) if x > 0 else 0.0

    def above(self, x: float) -> float:
        return math.exp(self.log_above(x))

    def below(self, x: float) -> float:
        return 0.0 - math.expm1(self.log_above(x))


class Wait(_NextEvent):
    """The time to the next event, after `events` in `window`."""

    def __init__(self, events: float, window: float) -> None:
        self.events, self.window = events, window

    def _exposure(self, time: float) -> float:
        return (self.events + 1) * math.log1p(time / self.window)

    def quantile(self, p: float) -> float:
        return self.window * math.expm1(-math.log1p(-p) / (self.events + 1))

    def mean(self) -> float:
        return self.window / self.events if self.events else math.inf


class Hazard(_NextEvent):
    """The time to the next event, when each `period` has the same `chance` of at least one."""

    def __init__(self, chance: float, period: float) -> None:
        self.rate = -math.log1p(-chance) / period

    @staticmethod
    def at_rate(rate: float) -> "Hazard":
        return Hazard(-math.expm1(-1), 1 / rate)

    def _exposure(self, time: float) -> float:
        return self.rate * time

    def quantile(self, p: float) -> float:
        return -math.log1p(-p) / self.rate

    def mean(self) -> float:
        return 1 / self.rate


class EventCount(Count):
    """The number of events in `horizon`, after `events` in `window`: a negative binomial."""

    def __init__(self, events: float, window: float, horizon: float) -> None:
        self._shape = events + 1.0
        self._odds = horizon / window

    def _exactly(self, count: int) -> float:
        if count == 0:
            return math.exp(-self._shape * math.log1p(self._odds))
        return exp(log_density(float(count), self._shape, self._odds)) / count

    def _reaches(self, count: int) -> float:
        return beta_below(float(count), self._shape, self._odds)

    def _fewer(self, count: int) -> float:
        return beta_below(self._shape, float(count), 1 / self._odds)

    def mean(self) -> float:
        return self._shape * self._odds
