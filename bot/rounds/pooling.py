"""The group's estimate, and how far its members were from one another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean, median

from bot.core.mixture import Mixture
from bot.core.odds import geometric_mean_of_odds
from bot.rounds.curves import curve_of
from bot.rounds.records import Estimate, Interval, Shares


@dataclass(frozen=True)
class Pool:
    estimate: Estimate
    #: The median chance; or the median low, the median of the medians and the median high.
    typical: float | Interval
    #: The least and the greatest of the members' chances or medians.
    spread: tuple[float, float]
    #: In multiple choice, the option that the group makes likeliest. `typical` and `spread` are of that.
    favourite: int = 0


def centre(estimate: Estimate, option: int = 0) -> float:
    if isinstance(estimate, Shares):
        return estimate[option]
    return estimate.median if isinstance(estimate, Interval) else estimate


def _pooled_shares(given: Sequence[Shares]) -> Pool:
    means = [geometric_mean(chances) for chances in zip(*given, strict=True)]
    favourite = means.index(max(means))
    chances = [shares[favourite] for shares in given]
    pooled = Shares(mean / math.fsum(means) for mean in means)
    return Pool(pooled, median(chances), (min(chances), max(chances)), favourite)


def pool(estimates: Sequence[Estimate], unit: str) -> Pool:
    """A geometric mean of odds or of shares, or an equal mixture of ranges. One estimate is its own pool."""
    first = estimates[0]
    if isinstance(first, Shares):
        return _pooled_shares([each for each in estimates if isinstance(each, Shares)])
    centres = [centre(estimate) for estimate in estimates]
    spread = (min(centres), max(centres))
    ranges = [estimate for estimate in estimates if isinstance(estimate, Interval)]
    if len(set(estimates)) == 1:
        return Pool(first, first, spread)
    if not ranges:
        return Pool(geometric_mean_of_odds(centres), median(centres), spread)
    mixture = Mixture([curve_of(interval, unit) for interval in ranges])
    pooled = Interval(*map(mixture.quantile, (0.05, 0.5, 0.95)))
    return Pool(pooled, Interval(*map(median, zip(*ranges, strict=True))), spread)
