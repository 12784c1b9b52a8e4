"""A round's unit, which is stored as the name that `read_unit` gives."""

from collections.abc import Sequence

from bot import limits
from bot.core.distribution import Distribution
from bot.core.transforms import Affine
from bot.meaning.amounts import LIKELY_YEARS
from bot.models.ranges import natural_shape
from bot.render.amounts import amounts
from bot.render.numbers import digits_to_tell_apart
from bot.reply import Refusal
from bot.units import UNITS, YEAR, Unit, count_of, unit_of
from grammar.vocabulary import classes_of


def unit_named(name: str) -> Unit:
    if name == "m":
        return unit_of(UNITS["m"])
    known = classes_of(name.lower()).get("UNIT") or classes_of(name.lower()).get("MONEY")
    return unit_of(UNITS[known.key]) if known else count_of(name) if name else Unit()


def per_unit(name: str) -> float:
    """Rounds keep percentages as percent, where the rest of the product keeps fractions."""
    return 100 if unit_named(name).kind == "percent" else 1


def read_unit(text: str) -> str | Refusal:
    name = " ".join(text.split())
    if name == "M" or "SCALE" in classes_of(name.lower().removesuffix("s")):
        return Refusal(f"“{name}” is a size rather than a unit. Leave it out: people can answer 2k or 5M.")
    has_digits = unit_named(name).kind == "count" and any(character.isdigit() for character in name)
    if len(name) > limits.UNIT_CHARACTERS or has_digits:
        return Refusal(
            f"A unit is a word such as km, $ or people, of up to {limits.UNIT_CHARACTERS} characters."
        )
    return str(unit_named(name))


def are_calendar_years(values: Sequence[float], unit: str) -> bool:
    return unit_named(unit) == YEAR and all(int(value) in LIKELY_YEARS for value in values)


def format_amounts(values: Sequence[float], unit: str) -> list[str]:
    if are_calendar_years(values, unit):
        return [f"{value:.{max(5, digits_to_tell_apart(values))}g}" for value in values]
    shown = amounts([value / per_unit(unit) for value in values], unit_named(unit), keep_unit=True)
    is_count = unit_named(unit).kind == "count"
    return [f"{text} {unit}" if is_count and text != "1" else text for text in shown]


def shape_of(low: float, high: float, unit: str) -> Distribution:
    scale = per_unit(unit)
    shape = natural_shape(low / scale, high / scale, is_percent=scale != 1)
    return shape if scale == 1 else Affine(shape, scale)
