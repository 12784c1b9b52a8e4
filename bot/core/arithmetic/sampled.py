"""A term's distribution, read off its values at fixed points."""

import math

import numpy as np

from bot.core.arithmetic.means import mean_of
from bot.core.arithmetic.points import Array, normal_scores
from bot.core.arithmetic.program import Program
from bot.core.arithmetic.terms import Leaf
from bot.core.distribution import Distribution

_FEWEST_POINTS = 2**14
_MORE_POINTS = (2**16, 2**18)
# Caps on points × steps, for time, and on points × dimensions, for the memory of the cached points.
_MOST_WORK = 2**23
_MOST_SCORES = 2**21
_TRUSTED_POINTS = 10
_TARGET_ERROR = 0.003
_DRIVER_POINTS = 128


def _slack(x: float) -> float:
    """Rounding must not move a question off an atom."""
    return 4 * math.ulp(x) if math.isfinite(x) else 0.0


class Sampled(Distribution):
    def __init__(self, program: Program) -> None:
        self._program = program
        self.low, self.high = program.root.low, program.root.high
        self._values = np.sort(program.sample(_FEWEST_POINTS))
        if (count := self._points_needed()) > _FEWEST_POINTS:
            self._values = np.sort(program.sample(count))
        self.resolution = _TRUSTED_POINTS / len(self._values)

    def _points_needed(self) -> int:
        """More for a wide or many-sided result, where the same error in chance moves a quantile further."""
        dimensions = self._program.dimensions
        steepness = 0.0
        for p in (0.05, 0.95):
            under, over = self.quantile(p - 0.01), self.quantile(p + 0.01)
            if under * over > 0:
                steepness = max(steepness, abs(math.log(over / under)) / 0.02)
        count = _FEWEST_POINTS
        for more in _MORE_POINTS:
            # Sobol points misplace a tail's edge by about this chance.
            error = 0.25 * count ** -(0.5 + 0.5 / dimensions)
            affordable = more * self._program.steps <= _MOST_WORK and more * dimensions <= _MOST_SCORES
            if affordable and error * steepness > _TARGET_ERROR:
                count = more
        return count

    def below(self, x: float) -> float:
        return int(self._values.searchsorted(x - _slack(x))) / len(self._values)

    def above(self, x: float) -> float:
        return 1 - int(self._values.searchsorted(x + _slack(x), side="right")) / len(self._values)

    def mass(self, x: float) -> float:
        return 1 - self.below(x) - self.above(x)

    def quantile(self, p: float) -> float:
        position = min(max(p * len(self._values) - 0.5, 0.0), len(self._values) - 1.0)
        under, over = float(self._values[math.floor(position)]), float(self._values[math.ceil(position)])
        value = under + (over - under) * (position % 1) if math.isfinite(over - under) else over
        return min(max(value, self.low), self.high)

    def mean(self) -> float:
        return mean_of(self._program, self._values)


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
    points = normal_scores(_DRIVER_POINTS, 2 * count)
    # Row 0 of each draw's scores is the baseline; row i + 1 redraws draw i.
    scores = np.repeat(points[:count, np.newaxis], count + 1, axis=1)
    scores[range(count), range(1, count + 1)] = points[count:]
    values = _comparable(program.run(dict(zip(program.leaves, scores, strict=True))))
    return dict(zip(program.leaves, np.square(values[1:] - values[0]).sum(axis=1).tolist(), strict=True))
