"""Amounts with their units, as people read them."""

import math
from collections.abc import Sequence

from bot.render.lines import listed
from bot.render.numbers import DIGITS, MOST_DIGITS, digits_to_tell_apart, in_words, number, percent
from bot.units import DAY, HOUR, MINUTE, MONTH, NO_UNIT, PERCENT, SECOND, YEAR, Unit, convert

# Each unit with the least amount at which it reads better than the next.
_LADDER = ((YEAR, 1), (MONTH, 4), (DAY, 2), (HOUR, 1), (MINUTE, 1))
_READS_WELL_UP_TO = {
    "second": 300,
    "minute": 180,
    "hour": 100,
    "day": 730,
    "week": 104,
    "month": 36,
    "year": math.inf,
}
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
        is_round = 1000 <= abs(value) < 10_000 and float(f"{value:.{digits}g}") % 100 == 0
        shown = number(abs(value), digits, suffixes_from=1000 if is_round else 10_000)
        if "." in shown and len(shown.partition(".")[2]) == 1 and shown[-1].isdigit():
            shown += "0"
        return f"{'-' * (value < 0)}{money.singular}{shown} {rest}".strip()
    shown = in_words(value, digits)
    if name and name.key in _TOUCHING and shown[-1].isdigit() and "," not in shown:
        return shown + _TOUCHING[name.key]
    return f"{shown} {name.singular if name and shown == '1' else unit}"


def exact(value: float, unit: Unit = NO_UNIT) -> str:
    """An amount that someone typed, with all its digits."""
    enough = (
        digits
        for digits in range(DIGITS, 12)
        if math.isclose(float(f"{value:.{digits}g}"), value, rel_tol=1e-12)
    )
    return amount(value, unit, max(next(enough, DIGITS), DIGITS + (unit.kind == "percent")))


def counted(value: float, unit: Unit) -> str:
    """As `exact`, but a count keeps its noun: 340 episodes."""
    return exact(value, unit) + f" {unit}" * (unit.kind == "count" and value != 1)


def exact_percent(chance: float) -> str:
    return exact(chance, PERCENT)


def chance_as_typed(chance: float) -> str:
    """With all its digits, unless it came from odds that make no short percentage."""
    return (
        exact_percent(chance)
        if math.isclose(chance, float(f"{chance:.6g}"), rel_tol=1e-12)
        else percent(chance)
    )


def listed_chances(chances: Sequence[float], most: int = 5) -> str:
    return listed([chance_as_typed(chance) for chance in chances], most)


def signed_percent(change: float) -> str:
    return f"{'+' * (change > 0)}{number(100 * change)}%"


def unit_label(unit: Unit) -> str | None:
    """For JSON, where percentages are multiplied out."""
    return str(unit) if unit and unit.kind != "percent" else None


def _reading_well(value: float, unit: Unit) -> tuple[float, Unit]:
    name = unit.name
    if not name or name.kind != "time" or value == 0:
        return value, unit
    if 1 <= abs(value) <= _READS_WELL_UP_TO.get(name.key, 0):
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
    # A duration moved to a smaller unit needs no decimals there: 96 days.
    return [
        amount(value, shown, digits - (shown != unit and 10 <= value < 99.5 and digits == DIGITS))
        for value, shown in pairs
    ]


def result(value: float, unit: Unit) -> str:
    return amounts([value], unit)[0]


def with_unit_once(shown: Sequence[str]) -> list[str]:
    """`2`, `6 weeks` rather than `2 weeks`, `6 weeks`."""
    units = {text.partition(" ")[2].removesuffix("s") for text in shown}
    if len(units) > 1 or "illion" in units.pop():
        return list(shown)
    return [text.partition(" ")[0] for text in shown[:-1]] + [shown[-1]]


def from_to(low: str, high: str) -> str:
    return low if low == high else " to ".join(with_unit_once([low, high]))


def the_next(span: str) -> str:
    """`the next week` rather than `the next 1 week`."""
    return "the next " + (
        "year" if span == "1y" else span.removeprefix("1 ") if span.count(" ") == 1 else span
    )
