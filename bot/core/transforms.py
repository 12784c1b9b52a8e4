"""Distributions made from other distributions."""

import math

from bot.core.distribution import Distribution
from bot.core.errors import Cause, Impossible
from bot.core.lifetime import Lifetime
from bot.core.numerics import LOG_LIMIT, ROUNDING, exp, expit, log, log_integral, root_near, same


class Affine(Distribution):
    """scale · X + shift."""

    def __init__(self, base: Distribution, scale: float = 1.0, shift: float = 0.0) -> None:
        if isinstance(base, Affine):
            scale, shift = scale * base.scale, scale * base.shift + shift
            base = base.base
        self.base: Distribution = base
        self.scale: float = scale
        self.shift: float = shift
        self.discrete = base.discrete and abs(scale) == 1 and shift % 1 == 0
        self.resolution = base.resolution
        # A total less its age is the time left, which a lifetime knows without the subtraction.
        self._left = base if isinstance(base, Lifetime) and same(-shift / scale, base.low) else None
        self.low, self.high = sorted((self._outward(base.low), self._outward(base.high)))

    def _outward(self, x: float) -> float:
        return self.scale * (x - self._left.low) if self._left else self.scale * x + self.shift

    def _inward(self, y: float) -> float:
        x = (y - self.shift) / self.scale
        # Rounding must not move a question off an atom.
        for atom in (self.base.high, self.base.low, round(x, 0)):
            near = math.isclose(x, atom, rel_tol=ROUNDING, abs_tol=ROUNDING * abs(self.shift / self.scale))
            if near and self.base.mass(atom):
                return atom
        return x

    def _base_below(self, y: float) -> float:
        x = self._inward(y)
        if self._left and not self.base.mass(x):
            return self._left.ends_within(y / self.scale)
        return self.base.below(x)

    def below(self, x: float) -> float:
        return self._base_below(x) if self.scale > 0 else self.base.above(self._inward(x))

    def above(self, x: float) -> float:
        return self.base.above(self._inward(x)) if self.scale > 0 else self._base_below(x)

    def mass(self, x: float) -> float:
        return self.base.mass(self._inward(x))

    def quantile(self, p: float) -> float:
        if self.scale < 0:
            p = min(1 - p, math.nextafter(1, 0))
        if self._left:
            return self.scale * self._left.time_left(p)
        return self._outward(self.base.quantile(p))

    def mean(self) -> float:
        mean = self.base.mean()
        return math.inf if mean == math.inf else self._outward(mean)


class Survivor(Lifetime):
    """A continuous X, given that it exceeds a positive `age`."""

    def __init__(self, base: Distribution, age: float) -> None:
        self.base = base
        self.low, self.high = age, base.high
        self._log_alive = base.log_above(age)
        if self._log_alive == -math.inf:
            raise Impossible(Cause.TOO_LARGE)

    def log_above(self, x: float) -> float:
        return min(0.0, self.base.log_above(x) - self._log_alive) if x > self.low else 0.0

    def above(self, x: float) -> float:
        return math.exp(self.log_above(x))

    def ends_within(self, more: float) -> float:
        if more <= 0:
            return 0.0
        # Over a moment too short to add to the age, the hazard is constant.
        moment = self.low * 1e-8
        if more < moment and (chance := self.ends_within(moment)) < 1e-4:
            return chance * more / moment
        return 0.0 - math.expm1(self.log_above(self.low + more))

    def time_left(self, p: float) -> float:
        def excess(log_left: float) -> float:
            left = math.exp(log_left)
            return self.ends_within(left) - p if p < 0.5 else 1 - p - self.above(self.low + left)

        return exp(root_near(excess, math.log(self.low), 1.0))

    def mean(self) -> float:
        if self.base.mean() == math.inf:
            return math.inf
        median = self.time_left(0.5)
        width = max(ROUNDING, math.log(self.time_left(0.75) / median))

        # The mean is the median plus the area of the upper tail less that of the lower. Each is
        # taken over the log of the log distance from the median, where any tail is one hump.
        def area(side: int) -> float:
            def log_height(position: float) -> float:
                stretched = position - exp(-position)
                log_left = math.log(median) + side * width * exp(stretched)
                if abs(log_left) > LOG_LIMIT:
                    return -math.inf
                left = math.exp(log_left)
                tail = self.log_above(self.low + left) if side > 0 else log(self.ends_within(left))
                return tail + log_left + stretched + math.log1p(exp(-position))

            return width * exp(log_integral(log_height, 0.0, 0.3))

        return self.low + median + area(1) - area(-1)


class FromOdds(Distribution):
    """The chance X/(1 + X), for continuous odds X."""

    def __init__(self, base: Distribution) -> None:
        self.base = base
        self.low, self.high = expit(log(base.low)), expit(log(base.high))

    def below(self, x: float) -> float:
        return self.base.below(x / (1 - x)) if 0 < x < 1 else float(x >= 1)

    def above(self, x: float) -> float:
        return self.base.above(x / (1 - x)) if 0 < x < 1 else float(x <= 0)

    def quantile(self, p: float) -> float:
        return expit(log(self.base.quantile(p)))

    def mean(self) -> float:
        # ∫ P(chance > c) dc over the log odds, with a step small enough for the one-datapoint rule's kink.
        def log_height(log_odds: float) -> float:
            slope = -abs(log_odds) - 2 * math.log1p(math.exp(-abs(log_odds)))
            return self.base.log_above(exp(log_odds)) + slope

        return min(1.0, exp(log_integral(log_height, min(0.0, log(self.base.quantile(0.5))), 0.2)))
