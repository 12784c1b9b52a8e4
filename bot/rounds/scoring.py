"""Scores within a round."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from bot.core.numerics import log
from bot.rounds.curves import curve_of, log_density
from bot.rounds.records import Estimate, Interval, Outcome, Person, Resolution, Shares

#: 2/α for a 90% interval (Gneiting and Raftery, 2007).
MISS_PENALTY = 20
#: The pool's part in each member's curve, which bounds what one miss can cost.
POOL_WEIGHT = 0.02


class Score(NamedTuple):
    #: Lower is better: Brier for yes/no, the interval score for a number or a date, or else −ln `chance`.
    value: float
    #: Yes/no only: one's Brier less the mean of the others'. None when alone.
    relative: float | None = None
    #: Whether the range held the truth, where that is known.
    held: bool | None = None
    #: The chance given to the true option, or to "not by" the date.
    chance: float | None = None
    #: Higher is better. None when alone.
    peer: float | None = None


def side_of(end: float, truth: float) -> int:
    """−1 below the truth, 0 on it and 1 above it."""
    # An end converted from another unit may differ from the same truth in its last digit.
    return 0 if abs(end - truth) <= 1e-12 * abs(truth) else 1 if end > truth else -1


def _log_likelihood(estimate: Estimate, resolution: Resolution, unit: str) -> float:
    """Of the chance or the density that the estimate gave to what happened."""
    truth = resolution.truth or 0.0
    if isinstance(estimate, Shares):
        return log(estimate[int(truth)])
    if not isinstance(estimate, Interval):
        return log(estimate if resolution.outcome is Outcome.YES else 1 - estimate)
    curve = curve_of(estimate, unit)
    return curve.log_above(truth) if resolution.outcome is Outcome.NOT_BY else log_density(curve, truth)


def score(estimate: Estimate, resolution: Resolution) -> Score:
    """What can be said of one estimate without the others."""
    if not isinstance(estimate, Interval | Shares):
        return Score((estimate - (resolution.outcome is Outcome.YES)) ** 2)
    assert resolution.truth is not None
    truth = resolution.truth
    if isinstance(estimate, Shares) or resolution.outcome is Outcome.NOT_BY:
        logged = _log_likelihood(estimate, resolution, "")
        has_passed = isinstance(estimate, Interval) and estimate.high <= truth
        return Score(-logged, held=False if has_passed else None, chance=math.exp(logged))
    held = side_of(estimate.low, truth) <= 0 <= side_of(estimate.high, truth)
    miss = 0.0 if held else max(estimate.low - truth, truth - estimate.high)
    return Score(estimate.high - estimate.low + MISS_PENALTY * miss, held=held)


def _less_the_others(values: Sequence[float]) -> list[float]:
    total, others = math.fsum(values), len(values) - 1
    return [value - (total - value) / others for value in values]


def _with_the_pool(logs: Sequence[float]) -> list[float]:
    """Each curve's log height once mixed with the pool's, less a constant that peer scores cancel."""
    best = max(logs)
    # Where every curve ruled the truth out, none did better than another.
    heights = [1.0 if best == -math.inf else math.exp(logged - best) for logged in logs]
    pooled = fmean(heights)
    return [math.log((1 - POOL_WEIGHT) * height + POOL_WEIGHT * pooled) for height in heights]


def _peer_scores(estimates: Sequence[Estimate], resolution: Resolution, unit: str) -> list[float]:
    """As Metaculus defines them, and like theirs halved for a curve."""
    logs = [_log_likelihood(estimate, resolution, unit) for estimate in estimates]
    if isinstance(estimates[0], Interval):
        return [50 * lead for lead in _less_the_others(_with_the_pool(logs))]
    return [100 * lead for lead in _less_the_others(logs)]


def score_round(
    estimates: Mapping[Person, Estimate], resolution: Resolution, unit: str = ""
) -> dict[Person, Score]:
    if resolution.outcome is Outcome.ANNULLED:
        return {}
    given = list(estimates.values())
    scores = [score(estimate, resolution) for estimate in given]
    if len(scores) > 1:
        is_brier = resolution.outcome in (Outcome.YES, Outcome.NO)
        relatives = _less_the_others([own.value for own in scores]) if is_brier else [None] * len(scores)
        scores = [
            Score(own.value, relative, own.held, own.chance, peer)
            for own, relative, peer in zip(
                scores, relatives, _peer_scores(given, resolution, unit), strict=True
            )
        ]
    return dict(zip(estimates, scores, strict=True))
