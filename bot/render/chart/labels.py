"""The words on a distribution's chart."""

import math
import unicodedata
from collections.abc import Sequence

from bot.core.distribution import Distribution
from bot.render.canvas import legible
from bot.render.numbers import DIGITS, digits_to_tell_apart, number, percent


def is_symbol(unit: str) -> bool:
    """Whether the unit is written against each number, as % and $ are."""
    return unit == "%" or (len(unit) == 1 and unicodedata.category(unit) == "Sc" and legible(unit) == unit)


def _amount(value: float, unit: str, digits: int) -> str:
    if not math.isfinite(value):
        return "off the scale"
    if unit == "%":
        return f"{number(100 * value, digits)}%"
    symbol = unit if is_symbol(unit) else ""
    return f"{'−' if value < 0 else ''}{symbol}{number(abs(value), digits)}"


def ticks(values: Sequence[float], unit: str) -> list[str]:
    """Each value with enough digits to tell it from the others, and the unit if that is a symbol."""
    digits = digits_to_tell_apart(values)
    return [_amount(value, unit, digits) for value in values]


def summary(values: Sequence[float], unit: str) -> list[str]:
    low, _, high = values
    digits = digits_to_tell_apart([end for end in (low, high) if math.isfinite(end)])
    texts = {value: _amount(value, unit, digits) for value in values}
    # Only a certainty is 100%.
    texts |= {value: percent(value) for value, text in texts.items() if text == "100%" and value < 1}
    return [texts[value] for value in values]


def exactly(value: float, unit: str) -> str:
    """A number that the user gave, such as 2031 or 99.95%, which three digits would change."""
    typed = math.isclose(float(f"{value:.9g}"), value, rel_tol=1e-13)
    return _amount(value, unit, 9 if typed else 4 if 1000 <= abs(value) < 10_000 else DIGITS)


def _chance(distribution: Distribution, low: float, high: float) -> str:
    inside = distribution.between(low, high)
    outside = distribution.below(low) + distribution.above(high)
    floor = max(distribution.resolution, 1e-6)
    if inside < floor and max(low, distribution.low) < min(high, distribution.high):
        return f"under {percent(floor)}"
    if outside < floor and (low > distribution.low or high < distribution.high):
        return f"over {percent(1 - floor, floor)}"
    return percent(inside, outside)


def region(distribution: Distribution, low: float, high: float, unit: str) -> str:
    """20 or more: 25%."""
    if low == high:
        where = f"Exactly {exactly(low, unit)}"
    elif math.isfinite(low) and math.isfinite(high):
        where = f"{exactly(low, unit)} to {exactly(high, unit)}"
    elif math.isfinite(low):
        where = f"{exactly(low, unit)} or more"
    else:
        where = f"Up to {exactly(high, unit)}" if math.isfinite(high) else "Any amount"
    return f"{where}: {_chance(distribution, low, high)}"
