"""The whole curve that a range stands for, and its height."""

import math

from bot.core.distribution import Distribution
from bot.core.ranges import Bell, LogitNormal, Lognormal, Normal
from bot.core.transforms import Affine
from bot.entries import HalfNormal, shape_of
from bot.rounds.records import Floored, Interval

#: Distances that agree to this share count as the same.
_SLACK = 1e-6


def curve_of(interval: Interval, unit: str) -> Distribution:
    """A curve with this 90% range and median. The ends alone would put Lindy's median of 10 at 23."""
    low, middle, high = interval
    if isinstance(interval, Floored):
        return HalfNormal(low, high)
    natural = shape_of(low, high, unit)
    if abs(natural.below(middle) - 0.5) < _SLACK:
        return natural
    near, far = sorted((middle - low, high - middle))
    if math.isclose(near, far, rel_tol=_SLACK):
        return Normal.spanning(low, high)
    # In widths, so that no size of range underflows. A count's median can be one of its ends.
    width = high - low
    near, far = max(near / width, _SLACK**2), far / width
    # A shifted lognormal, mirrored if the long tail is the lower one.
    start = near * (near / (far - near))
    curve = Lognormal.spanning(start, start + 1)
    if middle - low < high - middle:
        return Affine(curve, width, low - start * width)
    return Affine(curve, -width, high + start * width)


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
