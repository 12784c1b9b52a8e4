"""Fixed, evenly spread draws, so that the same expression always gets the same answer."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri
from scipy.stats import qmc

Array: TypeAlias = NDArray[np.float64]
Scores: TypeAlias = NDArray[np.float32]

_SEED = 1
# Tables come in few widths and one size, 8 MB, to bound the cache.
_WIDTHS = (8, 32, 64)
_TABLE_SCORES = 2**21


def _width(dimensions: int) -> int:
    return next(width for width in _WIDTHS if width >= dimensions)


def most_points(dimensions: int) -> int:
    return _TABLE_SCORES // _width(dimensions)


@cache
def _table(width: int) -> Scores:
    count = most_points(width)
    cells = qmc.Sobol(width, rng=_SEED).random(count).T
    cells *= count
    # Each dimension has one point in each of `count` equal cells; it is moved to the cell's middle.
    middles = ndtri((np.arange(count) + 0.5) / count).astype(np.float32)
    scores: Scores = middles[cells.astype(np.int32, order="C")]
    scores.flags.writeable = False
    return scores


def normal_scores(count: int, dimensions: int) -> Scores:
    """One row of `count` standard normal Sobol points for each dimension. `count` is a power of two."""
    return _table(_width(dimensions))[:dimensions, :count]
