"""The shapes that a range can take."""

import math
import sys
from abc import abstractmethod
from typing import Self

from bot.core.distribution import Distribution
from bot.core.numerics import (
    exp,
    expit,
    log,
    log_integral,
    log_normal_above,
    logit,
    normal_above,
    normal_quantile,
)


class Uniform(Distribution):
    def __init__(self, low: float, high: float) -> None:
        self.low, self.high = low, high

    def below(self, x: float) -> float:
        return min(1.0, max(0.0, (x - self.low) / (self.high - self.low)))

    def above(self, x: float) -> float:
        return min(1.0, max(0.0, (self.high - x) / (self.high - self.low)))

    def quantile(self, p: float) -> float:
        return (1 - p) * self.low + p * self.high

    def mean(self) -> float:
        return (self.low + self.high) / 2


class Bell(Distribution):
    """A quantity that is Normal(mu, sigma) once straightened by a rising function."""

    def __init__(self, mu: float, sigma: float) -> None:
        self.mu, self.sigma = mu, sigma

    @staticmethod
    @abstractmethod
    def straighten(x: float, /) -> float: ...

    @staticmethod
    @abstractmethod
    def bend(y: float, /) -> float:
        """The inverse of `straighten`."""

    @classmethod
    def spanning(cls, low: float, high: float, level: float = 0.9) -> Self:
        """The one whose central interval at `level` runs from `low` to `high`."""
        start, end = cls.straighten(low), cls.straighten(high)
        # Ends that differ can round to the same logarithm, and a unit in the last place of 0 underflows.
        width = max(end - start, math.ulp(end), sys.float_info.min)
        return cls((start + end) / 2, width / (2 * normal_quantile((1 + level) / 2)))

    def score(self, x: float) -> float:
        return (self.straighten(x) - self.mu) / self.sigma

    def below(self, x: float) -> float:
        return normal_above(-self.score(x))

    def above(self, x: float) -> float:
        return normal_above(self.score(x))

    def log_above(self, x: float) -> float:
        return log_normal_above(self.score(x))

    def quantile(self, p: float) -> float:
        return self.bend(self.mu + self.sigma * normal_quantile(p))


class Normal(Bell):
    def __init__(self, mean: float, deviation: float) -> None:
        super().__init__(mean, deviation)

    @staticmethod
    def straighten(x: float, /) -> float:
        return x

    bend = straighten

    def quantile(self, level: float) -> float:
        value = super().quantile(level)
        # The low end of `normal 0 to 10` is 0, not what rounding leaves of 5 − 5.
        return 0.0 if abs(value) < 1e-14 * abs(self.mu) else value

    def mean(self) -> float:
        return self.mu


class Lognormal(Bell):
    low = 0.0
    straighten = staticmethod(log)
    bend = staticmethod(exp)

    def mean(self) -> float:
        return exp(self.mu + self.sigma**2 / 2)


class LogitNormal(Bell):
    low, high = 0.0, 1.0
    straighten = staticmethod(logit)
    bend = staticmethod(expit)

    def mean(self) -> float:
        def log_height(z: float) -> float:
            log_odds = self.mu + self.sigma * z
            return min(log_odds, 0) - math.log1p(math.exp(-abs(log_odds))) - z * z / 2

        peak = min(self.sigma, max(0.0, -self.mu / self.sigma))
        area = log_integral(log_height, peak, 0.5 / max(1.0, self.sigma))
        return min(1.0, math.exp(area) / math.sqrt(math.tau))
