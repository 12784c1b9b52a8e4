"""A random walk with no expected drift."""

import math

from bot.core.levels import LOGS, NORMAL, UNBOUNDED, Bounds, Scale, Student

_FREEDOM = 5
#: Most moves are smaller than the volatility suggests, since a few jumps make much of it.
_NARROWING = 0.85
#: An unknown drift widens the walk for this many years.
_DRIFT_YEARS = 2


class Walk(Student):
    """Where it ends after `years`. `spread` is σ√t, on the scale."""

    def __init__(
        self,
        start: float,
        spread: float,
        years: float,
        scale: Scale = LOGS,
        bounds: Bounds = UNBOUNDED,
        *,
        is_textbook: bool = False,
    ) -> None:
        fattened = _NARROWING * spread * math.sqrt(1 + min(years, _DRIFT_YEARS) / 2)
        width, freedom = (spread, NORMAL) if is_textbook else (fattened, _FREEDOM)
        super().__init__(scale.straighten(start), width, freedom, scale, bounds)

    def touches(self, level: float) -> float:
        """The chance of being at `level` at some time on the way, by the reflection principle."""
        is_within_bounds = self.low <= level <= self.high
        return 2 * min(self.unheld_tail(level, 1), self.unheld_tail(level, -1)) * is_within_bounds
