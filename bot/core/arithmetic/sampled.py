"""A term's distribution, read off its values at fixed points."""

import math
from functools import cached_property

import numpy as np

from bot.core.arithmetic.constants import LARGEST
from bot.core.arithmetic.means import mean_by_formula, mean_of_points
from bot.core.arithmetic.points import Array, most_points, normal_scores
from bot.core.arithmetic.program import Program
from bot.core.arithmetic.terms import Leaf
from bot.core.distribution import Distribution
from bot.core.errors import Cause, Impossible
from bot.core.numerics import log

# The cap on points × steps, which bounds time and memory.
_MOST_WORK = 2**22
_COUNTS = tuple(2**power for power in range(13, 19))
_TRUSTED_POINTS = 10
_TARGET_ERROR = 0.005
#: Chances under this are read from the most points that can be afforded.
_TAIL = 0.04
_DRIVER_POINTS = 128


def _shares(ordered: Array, x: float) -> tuple[float, float]:
    """The shares under and over x. Rounding must not move a question off an atom."""
    slack = 4 * math.ulp(x) if math.isfinite(x) else 0.0
    under, through = ordered.searchsorted(x - slack), ordered.searchsorted(x + slack, side="right")
    return int(under) / len(ordered), 1 - int(through) / len(ordered)


def _quantile(ordered: Array, p: float) -> float:
    position = min(max(p * len(ordered) - 0.5, 0.0), len(ordered) - 1.0)
    under, over = float(ordered[math.floor(position)]), float(ordered[math.ceil(position)])
    return (
        under + (over - under) * (position % 1) if math.isfinite(over - under) else max(under, over, key=abs)
    )


def _steepness(ordered: Array) -> float:
    """How fast the ends of the 90% interval move with the chance, relative to their size."""
    pairs = [(_quantile(ordered, p - 0.01), _quantile(ordered, p + 0.01)) for p in (0.05, 0.95)]
    slopes = (abs(log(over / under)) / 0.02 for under, over in pairs if under * over > 0)
    return max(slopes, default=0.0)


class Sampled(Distribution):
    """A few points answer for the body. Many more are run if a question reaches into a tail."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.low, self.high = program.root.low, program.root.high
        self._body = np.sort(program.sample(_COUNTS[0], checking=True))
        affordable = min(_MOST_WORK // program.steps, most_points(program.dimensions))
        counts = [count for count in _COUNTS if count <= max(affordable, _COUNTS[0])]
        self._most_points = counts[-1]
        self.resolution = _TRUSTED_POINTS / self._most_points
        # Sobol points misplace a tail's edge by a chance of about count^rate / 4.
        rate = -0.5 - 0.5 / program.dimensions
        steepness = _steepness(self._body)
        enough = (count for count in counts if steepness * count**rate / 4 <= _TARGET_ERROR)
        self._body = self._ordered(next(enough, self._most_points))
        if max(abs(self.quantile(0.05)), abs(self.quantile(0.95))) > LARGEST:
            raise Impossible(Cause.MAGNITUDE)

    def _ordered(self, count: int) -> Array:
        """The body's points and those that follow them."""
        if count <= len(self._body):
            return self._body
        ordered = np.concatenate([self._body, self._program.sample(count, start=len(self._body))])
        ordered.sort()
        # A rare point that overflowed on the way has no value; it sorts last.
        return ordered[: ordered.searchsorted(math.nan)]

    @cached_property
    def _tails(self) -> Array:
        return self._ordered(self._most_points)

    def _either_side(self, x: float) -> tuple[float, float]:
        shares = _shares(self._body, x)
        return _shares(self._tails, x) if min(shares) < _TAIL else shares

    def below(self, x: float) -> float:
        return self._either_side(x)[0]

    def above(self, x: float) -> float:
        return self._either_side(x)[1]

    def mass(self, x: float) -> float:
        return max(0.0, 1 - sum(self._either_side(x)))

    def quantile(self, p: float) -> float:
        ordered = self._tails if min(p, 1 - p) < _TAIL else self._body
        return min(max(_quantile(ordered, p), self.low), self.high)

    def mean(self) -> float:
        mean = mean_by_formula(self._program)
        if mean is not None:
            return mean
        bounded = math.isfinite(self.high - self.low)
        return float(self._tails.mean()) if bounded else mean_of_points(self._tails)


def _comparable(values: Array) -> Array:
    """On the scale where spread is judged: logarithms if there are any, and with outliers reined in."""
    if values.min() > 0 and values.max() < math.inf:
        return np.log(values)
    finite = np.nan_to_num(values, posinf=1e150, neginf=-1e150).clip(-1e150, 1e150)
    ordered = np.sort(finite, axis=None)
    return finite.clip(ordered[ordered.size // 100], ordered[-1 - ordered.size // 100])


def influences(program: Program) -> dict[Leaf, float]:
    """How far the result moves when each draw alone is redrawn: Jansen's total effect, unscaled."""
    count = len(program.leaves)
    points = np.array(normal_scores(_DRIVER_POINTS, 2 * count))
    # Row 0 of each draw's scores is the baseline; row i + 1 redraws draw i.
    scores = np.repeat(points[:count, np.newaxis], count + 1, axis=1)
    scores[range(count), range(1, count + 1)] = points[count:]
    values = _comparable(program.run(dict(zip(program.leaves, scores, strict=True))))
    return dict(zip(program.leaves, np.square(values[1:] - values[0]).sum(axis=1).tolist(), strict=True))
