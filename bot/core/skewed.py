"""A curve through a range and a median."""

import math

from bot.core.distribution import Distribution
from bot.core.ranges import Lognormal, Normal
from bot.core.transforms import Affine

#: Distances that agree to this share count as the same.
SLACK = 1e-6


def through(low: float, middle: float, high: float, level: float = 0.9) -> Distribution:
    """A shifted lognormal, mirrored if the long tail is the lower one; a normal if neither is longer."""
    near, far = sorted((middle - low, high - middle))
    if math.isclose(near, far, rel_tol=SLACK):
        return Normal.spanning(low, high, level)
    # In widths, so that no size of range underflows. A count's median can be one of its ends.
    width = high - low
    near, far = max(near / width, SLACK**2), far / width
    start = near * (near / (far - near))
    curve = Lognormal.spanning(start, start + 1, level)
    if middle - low < high - middle:
        return Affine(curve, width, low - start * width)
    return Affine(curve, -width, high + start * width)
