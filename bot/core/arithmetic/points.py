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

# Tables come in few widths and one size, 8 MB when full, to bound the cache.
_WIDTHS = (8, 32, 64)
_TABLE_SCORES = 2**21
# Most rows are needed only this far.
_SHORT_ROW = 2**13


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
def _sequences() -> dict[str, list[list[int]]]:
    # They are stored because scipy.stats takes 30 MB and half a second to import.
    return tomllib.loads(Path(__file__).with_name("sobol.toml").read_text("utf-8"))


@cache
def _row(width: int, dimension: int, length: int) -> Scores:
    # A full row has one point in each of so many equal cells, at the cell's middle.
    cells = _cells(*_sequences()[str(width)][dimension])[:length]
    scores: Scores = ndtri((cells + 0.5) / most_points(width)).astype(np.float32)
    scores.flags.writeable = False
    return scores


def normal_scores(count: int, dimensions: int) -> list[Scores]:
    """One row of `count` standard normal Sobol points for each dimension. `count` is a power of two."""
    width = _width(dimensions)
    length = _SHORT_ROW if count <= _SHORT_ROW else most_points(width)
    return [_row(width, dimension, length)[:count] for dimension in range(dimensions)]
