"""Fixed, evenly spread draws, so that the same expression always gets the same answer."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri
from scipy.stats import qmc

Array: TypeAlias = NDArray[np.float64]

_SEED = 1


@cache
def _table(count: int, dimensions: int) -> Array:
    cells = qmc.Sobol(dimensions, rng=_SEED).random(count).T
    # Each dimension has one point in each of `count` equal cells; centring makes a lone draw exact.
    scores: Array = ndtri((np.arange(count) + 0.5) / count)[(cells * count).astype(np.int32, order="C")]
    scores.flags.writeable = False
    return scores


def normal_scores(count: int, dimensions: int) -> Array:
    """One row of `count` standard normal Sobol points for each dimension. `count` is a power of two."""
    # Rounding up keeps the cache to a few tables.
    size = 8 if dimensions <= 8 else -(-dimensions // 32) * 32
    return _table(count, size)[:dimensions]
