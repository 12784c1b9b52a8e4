"""What a chance is asked of: a region of a distribution."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.core.distribution import Distribution
from bot.meaning.questions import OPPOSITE_SIDES, SIDE_WORDS

_WORDS = {**SIDE_WORDS, "≠": "other than"}
_COUNT_WORDS = {**_WORDS, ">": "more than", "<": "fewer than"}


@dataclass(frozen=True)
class Region:
    #: One of > ≥ < ≤ = ≠ between outside.
    side: str
    value: float
    upper: float = math.nan

    @property
    def is_upward(self) -> bool:
        return self.side in (">", "≥")

    @property
    def is_downward(self) -> bool:
        return self.side in ("<", "≤")

    def negated(self) -> "Region":
        return replace(self, side=OPPOSITE_SIDES[self.side])

    def chance(self, distribution: Distribution) -> float:
        match self.side:
            case "between":
                return distribution.between(self.value, self.upper)
            case "outside":
                return min(1.0, distribution.below(self.value) + distribution.above(self.upper))
            case "≠":
                return min(1.0, distribution.below(self.value) + distribution.above(self.value))
        tails = {
            ">": distribution.above,
            "≥": distribution.at_least,
            "<": distribution.below,
            "≤": distribution.at_most,
            "=": distribution.mass,
        }
        return tails[self.side](self.value)

    def stretches(self, *, whole: bool = False) -> tuple[tuple[float, float], ...]:
        """With `whole`, for a count, an end that isn't included moves to the next whole number."""
        upper = self.value if math.isnan(self.upper) else self.upper
        if self.side in ("between", "="):
            return ((self.value, upper),)
        step = whole and self.side not in "≥≤"
        below, above = (-math.inf, self.value - step), (upper + step, math.inf)
        return (above,) if self.is_upward else (below,) if self.is_downward else (below, above)

    def is_possible(self, distribution: Distribution) -> bool:
        """Whether a chance of zero would be underflow rather than the truth."""
        overlaps = [
            min(high, distribution.high) - max(low, distribution.low)
            for low, high in self.stretches(whole=distribution.discrete)
        ]
        return any(overlap > 0 or (overlap == 0 and distribution.discrete) for overlap in overlaps)

    def words(self, show: Callable[[float], str], *, counting: bool = False) -> str:
        if self.side in _WORDS:
            return f"{(_COUNT_WORDS if counting else _WORDS)[self.side]} {show(self.value)}"
        joiner = "and" if self.side == "between" else "to"
        return f"{self.side} {show(self.value)} {joiner} {show(self.upper)}"
