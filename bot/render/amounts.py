"""Amounts with their units, as people read them."""

import math
from collections.abc import Sequence
from datetime import datetime

from bot.render.numbers import DIGITS, MOST_DIGITS, digits_to_tell_apart, number, percent
from bot.units import DAY, HOUR, MINUTE, MONTH, SECOND, YEAR, Unit, convert

# Each unit with the least amount at which it reads better than the next.
_LADDER = ((YEAR, 1), (MONTH, 4), (DAY, 2), (HOUR, 1), (MINUTE, 1))
_READS_WELL_UP_TO = {"second": 300, "minute": 180, "hour": 100, "day": 730, "week": 104, "month": 36}
_TOUCHING = {"year": "y", "m": "m"}


def amount(value: float, unit: Unit, digits: int = DIGITS) -> str:
    """`value` in just this unit: 5y, $8k, 30%, 1.2 million km."""
    name = unit.name
    if not unit or (name and name.kind in ("count", "times")):
        return number(value, digits)
    if name and name.kind == "percent":
        return percent(value) if 0 < value < 1 and digits == DIGITS else f"{number(100 * value, digits)}%"
    money = unit.only("money").name
    if money and len(money.singular) == 1:
        rest = unit.without("money")
        shown = number(abs(value), digits, suffixes=True)
        if "." in shown and len(shown.partition(".")[2]) == 1 and shown[-1].isdigit():
            shown += "0"
        return f"{'-' * (value < 0)}{money.singular}{shown} {rest}".strip()
    shown = number(value, digits, suffixes=False)
    if name and name.key in _TOUCHING and shown[-1].isdigit():
        return shown + _TOUCHING[name.key]
    return f"{shown} {name.singular if name and shown == '1' else unit}"


def exact(value: float, unit: Unit) -> str:
    """An amount that someone typed, with all its digits."""
    digits = next((d for d in range(DIGITS, 12) if math.isclose(float(f"{value:.{d}g}"), value, rel_tol=1e-12)), DIGITS)
    return amount(value, unit, max(digits, DIGITS + (unit.kind == "percent")))


def _reading_well(value: float, unit: Unit) -> tuple[float, Unit]:
    name = unit.name
    if not name or name.kind != "time" or value == 0:
        return value, unit
    if 1 <= abs(value) <= _READS_WELL_UP_TO.get(name.key, math.inf):
        return value, unit
    better = next((step for step, least in _LADDER if abs(convert(value, unit, step)) >= least), SECOND)
    return convert(value, unit, better), better


def amounts(values: Sequence[float], unit: Unit, *, keep_unit: bool = False) -> list[str]:
    """Results, with enough digits to tell them apart, and durations in a unit that reads well."""
    digits = min(digits_to_tell_apart(values), MOST_DIGITS)
    if unit.kind == "percent" and all(0 < value < 1 for value in values):
        shown = [percent(value) for value in values]
        if len(set(shown)) == len(set(values)):
            return shown
    pairs = [(value, unit) if keep_unit else _reading_well(value, unit) for value in values]
    return [amount(value, its_unit, digits) for value, its_unit in pairs]


def result(value: float, unit: Unit) -> str:
    return amounts([value], unit)[0]


def from_to(low: str, high: str) -> str:
    """`2 to 6 weeks` rather than `2 weeks to 6 weeks`."""
    figure, _, unit = low.partition(" ")
    shares_unit = unit and high.partition(" ")[2] in (unit, unit + "s") and "illion" not in unit
    return low if low == high else f"{figure if shares_unit else low} to {high}"


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b} {moment.year}"


def listed(items: Sequence[str], most: int = 5) -> str:
    """`3, 5 and 8`, or the ends of a long list."""
    if len(items) > most:
        return f"{', '.join(items[:2])} … {items[-1]} ({len(items)} in all)"
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def clipped(text: str, length: int = 24) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"
