"""Events over time: a rate that is known only from a count, and a constant hazard."""

import math
from abc import abstractmethod
from typing import NamedTuple, Self

from bot.core.beta_function import beta_below, log_density
from bot.core.count import Count
from bot.core.distribution import Distribution
from bot.core.numerics import exp


class Pace(NamedTuple):
    """A gamma distribution over a rate: what `shape` events in a time `span` would tell."""

    shape: float
    span: float

    @classmethod
    def steady(cls, events: float, window: float) -> Self:
        """Laplace's rule over time (Sevilla and Erdil)."""
        return cls(events + 1.0, window)

    @classmethod
    def drifting(cls, events: float, window: float, *, is_opened_by_event: bool = False) -> Self:
        """A rate that may change, so that even a large count says only so much about what comes next."""
        expected = events + (1 if is_opened_by_event else 1 / 3)
        discount = 1 + expected ** (2 / 3) / 2
        return cls(expected / discount, window / discount)

    @property
    def mean(self) -> float:
        return self.shape / self.span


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
    """The time to the next event."""

    def __init__(self, pace: Pace) -> None:
        self._shape, self._span = pace

    def _exposure(self, time: float) -> float:
        return self._shape * math.log1p(time / self._span)

    def quantile(self, p: float) -> float:
        return self._span * math.expm1(-math.log1p(-p) / self._shape)

    def mean(self) -> float:
        return self._span / (self._shape - 1) if self._shape > 1 else math.inf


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
    """The number of events in `horizon`: a negative binomial."""

    def __init__(self, pace: Pace, horizon: float) -> None:
        self._shape, self._odds = pace.shape, horizon / pace.span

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
