"""The group's estimate, and how far its members were from one another."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from bot.core.mixture import Mixture
from bot.core.odds import geometric_mean_of_odds
from bot.entries import shape_of
from bot.rounds.records import Estimate, Interval


@dataclass(frozen=True)
class Pool:
    estimate: Estimate
    #: The median chance; or the median low, the median of the medians and the median high.
    typical: Estimate
    #: The least and the greatest of the members' chances or medians.
    spread: tuple[float, float]


def centre(estimate: Estimate) -> float:
    return estimate.median if isinstance(estimate, Interval) else estimate


def pool(estimates: Sequence[Estimate], unit: str) -> Pool:
    """The geometric mean of odds, or an equal mixture of ranges. One estimate is its own pool."""
    centres = [centre(estimate) for estimate in estimates]
    spread = (min(centres), max(centres))
    ranges = [estimate for estimate in estimates if isinstance(estimate, Interval)]
    if len(set(estimates)) == 1:
        return Pool(estimates[0], estimates[0], spread)
    if not ranges:
        return Pool(geometric_mean_of_odds(centres), median(centres), spread)
    mixture = Mixture([shape_of(low, high, unit) for low, _, high in ranges])
    pooled = Interval(*map(mixture.quantile, (0.05, 0.5, 0.95)))
    return Pool(pooled, Interval(*map(median, zip(*ranges, strict=True))), spread)
