"""Fixed, evenly spread draws, so that the same expression always gets the same answer."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

Array: TypeAlias = NDArray[np.float64]
Scores: TypeAlias = NDArray[np.float32]

# Tables come in few widths and one size, 8 MB, to bound the cache.
_WIDTHS = (8, 32, 64)
_TABLE_SCORES = 2**21


def _width(dimensions: int) -> int:
    return next(width for width in _WIDTHS if width >= dimensions)


def most_points(dimensions: int) -> int:
    return _TABLE_SCORES // _width(dimensions)


def _cells(first: int, *directions: int) -> NDArray[np.int32]:
    """A Sobol sequence in Gray-code order: each direction number doubles it, by reflection."""
    cells = np.array([first], np.int32)
    for direction in directions:
        cells = np.concatenate([cells, cells[::-1] ^ direction])
    return cells


@cache
def _table(width: int) -> Scores:
    # The sequences are stored because scipy.stats takes 30 MB and half a second to import.
    sequences = tomllib.loads(Path(__file__).with_name("sobol.toml").read_text("utf-8"))[str(width)]
    count = most_points(width)
    # Each dimension has one point in each of `count` equal cells, at the cell's middle.
    middles = ndtri((np.arange(count) + 0.5) / count).astype(np.float32)
    scores = np.empty((width, count), np.float32)
    for row, sequence in zip(scores, sequences, strict=True):
        row[:] = middles[_cells(*sequence)]
    scores.flags.writeable = False
    return scores


def normal_scores(count: int, dimensions: int) -> Scores:
    """One row of `count` standard normal Sobol points for each dimension. `count` is a power of two."""
    return _table(_width(dimensions))[:dimensions, :count]
