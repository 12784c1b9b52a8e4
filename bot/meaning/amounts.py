"""Amounts and chances, written so that reading them gives the same value."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from bot.units import NO_UNIT, PERCENT, Unit

LIKELY_YEARS = range(1900, 2201)
_SUFFIXES = ((12, " trillion"), (9, "B"), (6, "M"), (3, "k"))
_TOUCHING = {"year": "y", "m": "m", "percent": "%"}
_SHORT_DIGITS = 4
_LONGEST_PERCENTAGE = 9


def tidy(value: float) -> float:
    """Every number in a meaning has at most 15 digits, so that it survives being printed."""
    return float(f"{value:.15g}")


def written(value: float, *, suffixes: bool = True) -> str:
    digits = f"{value:.15g}"
    if "e" not in digits and abs(value) < LIKELY_YEARS.start:
        return digits if value else "0"
    exact = Decimal(digits).normalize()
    power = exact.adjusted()
    if not -7 < power < 15:
        return f"{exact:e}".replace("+", "")
    if suffixes and power > 3 and len(exact.as_tuple().digits) <= _SHORT_DIGITS:
        scale, suffix = next(pair for pair in _SUFFIXES if power >= pair[0])
        return f"{exact.scaleb(-scale):f}{suffix}"
    # With its comma, 2,040 is no year.
    return f"{exact:,f}" if power > 3 or value in LIKELY_YEARS else f"{exact:f}"


def written_chance(chance: float) -> str:
    shown = str(Amount(chance, PERCENT))
    if len(shown) <= _LONGEST_PERCENTAGE:
        return shown
    part, whole = Fraction(chance).limit_denominator(10**9).as_integer_ratio()
    return f"{written(part)} in {written(whole)}" if tidy(part / whole) == chance else shown


@dataclass(frozen=True)
class Amount:
    """A percentage's value is a fraction. In a question, an amount with no unit takes the evidence's."""

    value: float
    unit: Unit = NO_UNIT
    #: Whether to write 4.0, which beside 2M can't be taken as short for 4M.
    is_literal: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return self.written()

    def written(self, *, suffixes: bool = True) -> str:
        name = self.unit.name
        if name is None:
            shown = written(self.value, suffixes=suffixes)
            return shown + ("" if not self.is_literal else "0" if "." in shown else ".0")
        if name.key in _TOUCHING and name.kind != "count":
            scale = 100 if name.kind == "percent" else 1
            return written(self.value * scale, suffixes=False) + _TOUCHING[name.key]
        if name.kind == "money" and len(name.singular) == 1:
            return f"{'-' * (self.value < 0)}{name.singular}{written(abs(self.value), suffixes=suffixes)}"
        return f"{written(self.value, suffixes=suffixes)} {name.singular if self.value == 1 else name.plural}"


def written_ends(low: Amount, high: Amount) -> tuple[str, str]:
    """With their unit once. A suffix on the second end would cover both, so 2 to 4,000,000 has none."""
    would_be_shared = str(low) == low.written(suffixes=False) and low.value * 1000 < abs(high.value)
    first, second = str(low), high.written(suffixes=not would_be_shared)
    return first.removesuffix(f" {low.unit}") if low.unit == high.unit else first, second
