"""Arithmetic on plain numbers. Typed decimals are held as fractions, so 0.1 + 0.2 − 0.3 is 0."""

import math
from fractions import Fraction
from typing import TypeAlias

from bot.core.errors import Cause, Impossible
from bot.limits import LARGEST_MAGNITUDE, SMALLEST_MAGNITUDE

Number: TypeAlias = float | Fraction

# A little slack lets a value at the limit survive a trip through its logarithm.
LARGEST = LARGEST_MAGNITUDE * (1 + 1e-9)
SMALLEST = SMALLEST_MAGNITUDE * (1 - 1e-9)
_MOST_BITS = 1000


def checked(value: Number) -> Number:
    if value and not SMALLEST <= abs(float(value)) <= LARGEST:
        raise Impossible(Cause.MAGNITUDE)
    if isinstance(value, Fraction) and value.denominator.bit_length() > _MOST_BITS:
        return float(value)
    return value


def literal(value: float) -> Number:
    """A number with all of a float's digits was computed, not typed, and is only approximate."""
    checked(value)
    digits = f"{value:.14g}"
    return Fraction(digits) if float(digits) == value else Fraction(value) if value % 1 == 0 else value


def add(a: Number, b: Number) -> Number:
    total = a + b
    is_rounding = isinstance(total, float) and abs(total) < 4 * math.ulp(a)
    return 0.0 if is_rounding else total


def power(base: Number, exponent: Number) -> Number:
    if base == 0:
        if exponent < 0:
            raise Impossible(Cause.DIVISION_BY_ZERO)
        return float(exponent == 0)
    whole = exponent % 1 == 0
    if base < 0 and not whole:
        raise Impossible(Cause.ROOT_OF_NEGATIVE)
    if math.fabs(exponent * math.log10(math.fabs(base))) > 300:
        raise Impossible(Cause.MAGNITUDE)
    if isinstance(base, Fraction) and whole:
        if (
            math.fabs(exponent) * max(base.numerator.bit_length(), base.denominator.bit_length())
            <= _MOST_BITS
        ):
            return base ** int(exponent)
        if abs(base - 1) < 0.5:
            return math.exp(exponent * math.log1p(base - 1))
    size = math.pow(math.fabs(base), exponent)
    return -size if base < 0 and exponent % 2 else size


def exponential(value: Number) -> Number:
    if math.fabs(value) > 700:
        raise Impossible(Cause.MAGNITUDE)
    return math.exp(value)
