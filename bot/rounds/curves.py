"""The whole curve that a range stands for, and its height."""

import math

from bot.core.distribution import Distribution
from bot.core.ranges import Bell, LogitNormal, Lognormal
from bot.core.skewed import SLACK, through
from bot.core.transforms import Affine
from bot.entries import HalfNormal, shape_of
from bot.rounds.records import Floored, Interval


def curve_of(interval: Interval, unit: str) -> Distribution:
    """A curve with this 90% range and median. The ends alone would put Lindy's median of 10 at 23."""
    low, middle, high = interval
    if isinstance(interval, Floored):
        return HalfNormal(low, high)
    natural = shape_of(low, high, unit)
    return natural if abs(natural.below(middle) - 0.5) < SLACK else through(low, middle, high)


def log_density(curve: Distribution, x: float) -> float:
    """Of a curve that `curve_of` gave. In logs, since a truth may be far out in every member's tail."""
    if isinstance(curve, Affine):
        return log_density(curve.base, (x - curve.shift) / curve.scale) - math.log(abs(curve.scale))
    if isinstance(curve, HalfNormal):
        return math.log(2) + log_density(curve.whole, x) if x >= curve.low else -math.inf
    assert isinstance(curve, Bell)
    if not curve.low < x < curve.high:
        return -math.inf
    stretch = x * (1 - x) if isinstance(curve, LogitNormal) else x if isinstance(curve, Lognormal) else 1
    score = curve.score(x)
    return -score * score / 2 - math.log(curve.sigma) - math.log(stretch) - math.log(math.tau) / 2
