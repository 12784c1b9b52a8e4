"""The group's estimate, and how far its members were from one another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from bot.core.distribution import Distribution
from bot.core.mixture import Mixture
from bot.core.odds import geometric_mean_of_odds
from bot.core.ranges import Lognormal, Normal
from bot.core.transforms import Affine
from bot.entries import shape_of
from bot.rounds.records import Estimate, Interval

#: Distances that agree to this share count as the same.
_SLACK = 1e-6


@dataclass(frozen=True)
class Pool:
    estimate: Estimate
    #: The median chance; or the median low, the median of the medians and the median high.
    typical: Estimate
    #: The least and the greatest of the members' chances or medians.
    spread: tuple[float, float]


def centre(estimate: Estimate) -> float:
    return estimate.median if isinstance(estimate, Interval) else estimate


def _through(interval: Interval, unit: str) -> Distribution:
    """A curve with this 90% range and median. The ends alone would put Lindy's median of 10 at 23."""
    low, middle, high = interval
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


def pool(estimates: Sequence[Estimate], unit: str) -> Pool:
    """The geometric mean of odds, or an equal mixture of ranges. One estimate is its own pool."""
    centres = [centre(estimate) for estimate in estimates]
    spread = (min(centres), max(centres))
    ranges = [estimate for estimate in estimates if isinstance(estimate, Interval)]
    if len(set(estimates)) == 1:
        return Pool(estimates[0], estimates[0], spread)
    if not ranges:
        return Pool(geometric_mean_of_odds(centres), median(centres), spread)
    mixture = Mixture([_through(interval, unit) for interval in ranges])
    pooled = Interval(*map(mixture.quantile, (0.05, 0.5, 0.95)))
    return Pool(pooled, Interval(*map(median, zip(*ranges, strict=True))), spread)
