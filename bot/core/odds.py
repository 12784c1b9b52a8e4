"""Updating, pooling and comparing chances, all by way of their odds."""

import math
from collections.abc import Sequence

from bot.core.numerics import expit, log, logit


def posterior(prior: float, ratios: Sequence[float]) -> tuple[float, float]:
    """The chance after each likelihood ratio, and its complement."""
    log_odds = math.fsum([logit(prior), *map(log, ratios)])
    return expit(log_odds), expit(-log_odds)


def geometric_mean_of_odds(chances: Sequence[float]) -> float:
    return expit(math.fsum(map(logit, chances)) / len(chances))


def odds_ratio(claim: float, baseline: float) -> float:
    """The claim's odds over the baseline's, for chances strictly between 0 and 1."""
    return claim / baseline * (1 - baseline) / (1 - claim)
