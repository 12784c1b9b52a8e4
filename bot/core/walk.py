"""A random walk without drift."""

import math

from bot.core.numerics import normal_above
from bot.core.ranges import Lognormal, Normal
from bot.core.transforms import Affine


class Walk(Affine):
    """Where it ends. `spread` is σ√t: of the logarithm, or of the value itself if `additive`."""

    def __init__(self, start: float, spread: float, additive: bool = False) -> None:
        self._move = Normal(0.0, spread) if additive else Lognormal(0.0, spread)
        if additive:
            super().__init__(self._move, shift=start)
        else:
            super().__init__(self._move, scale=start)

    def touches(self, level: float) -> float:
        """The chance of being at `level` at some time on the way, by the reflection principle."""
        return 2 * normal_above(math.fabs(self._move.score(self._inward(level))))
