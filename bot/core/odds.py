"""Updating and pooling chances, by way of their odds."""

import math
from collections.abc import Sequence

from bot.core.numerics import expit, log, logit


def posterior(prior: float, ratios: Sequence[float]) -> tuple[float, float]:
    """The chance after each likelihood ratio, and its complement."""
    log_odds = math.fsum([logit(prior), *map(log, ratios)])
    return expit(log_odds), expit(-log_odds)


def geometric_mean_of_odds(chances: Sequence[float]) -> float:
    return expit(math.fsum(map(logit, chances)) / len(chances))
