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
_PART = 2**11


def _width(dimensions: int) -> int:
    return next(width for width in _WIDTHS if width >= dimensions)


def most_points(dimensions: int) -> int:
    return _TABLE_SCORES // _width(dimensions)


@cache
def _table(width: int) -> Scores:
    count = most_points(width)
    sobol = qmc.Sobol(width, rng=_SEED)
    scores = np.empty((width, count), np.float32)
    # Filling by parts avoids large temporary arrays, whose memory the process would keep.
    for start in range(0, count, _PART):
        # Each dimension has one point in each of `count` equal cells; it is moved to the cell's middle.
        middles = (np.floor(sobol.random(_PART) * count) + 0.5) / count
        scores[:, start : start + _PART] = ndtri(middles).T
    scores.flags.writeable = False
    return scores


def normal_scores(count: int, dimensions: int) -> Scores:
    """One row of `count` standard normal Sobol points for each dimension. `count` is a power of two."""
    return _table(_width(dimensions))[:dimensions, :count]
