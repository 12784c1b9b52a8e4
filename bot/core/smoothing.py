"""Additive smoothing: every outcome starts with some imaginary votes."""

import math
from collections.abc import Sequence


def shares(counts: Sequence[float], smoothing: float = 1.0) -> list[float]:
    total = math.fsum(counts) + len(counts) * smoothing
    return [(count + smoothing) / total for count in counts]


def ranking_score(
    mean: float, reviews: float, scale: float = 5, smoothing: float = 1.0, typical: float | None = None
) -> float:
    """A mean on a scale of 1 to `scale`, pulled towards `typical` (by default the scale's middle)."""
    prior = (scale + 1) / 2 if typical is None else typical
    votes = scale * smoothing
    return (mean * reviews + votes * prior) / (reviews + votes)
