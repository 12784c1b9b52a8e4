"""The curve of a range whose low end can't be passed."""

import math

from bot.core.distribution import Distribution
from bot.core.numerics import normal_quantile
from bot.core.ranges import Normal


class HalfNormal(Distribution):
    """Likeliest at `floor`, never below it, and 95% likely to be under `upper`."""

    def __init__(self, floor: float, upper: float) -> None:
        self.low = floor
        self.whole = Normal(floor, (upper - floor) / normal_quantile(0.975))

    def below(self, x: float) -> float:
        return 1 - self.above(x)

    def above(self, x: float) -> float:
        return min(1.0, 2 * self.whole.above(x))

    def quantile(self, p: float) -> float:
        return self.whole.quantile((1 + p) / 2)

    def mean(self) -> float:
        return self.low + self.whole.sigma * math.sqrt(2 / math.pi)
