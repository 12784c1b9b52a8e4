"""Amounts and dates as numbers in the evidence's unit, or the reason that they can't be."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot import limits
from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day
from bot.meaning.request import Unanswerable
from bot.render.amounts import counted, exact, with_unit_once
from bot.render.lines import listed
from bot.units import NO_UNIT, PERCENT, Unit, described, factor


def value_in(amount: Amount, unit: Unit) -> float:
    """A bare number takes the unit."""
    if not amount.unit and unit == PERCENT and amount.value > 1:
        cause = f"The evidence is a percentage, but “{amount}” isn't."
        raise Unanswerable(cause, amount, Amount(tidy(amount.value / 100), PERCENT))
    if not amount.unit or amount.unit == unit or (amount.unit.kind == "count" and unit.kind in ("", "count")):
        return amount.value
    scale = factor(amount.unit, unit)
    if scale is None:
        hint = " I don't convert between currencies." * (amount.unit.kind == unit.kind == "money")
        cause = f"“{amount}” is {described(amount.unit)}, but the evidence is {described(unit)}.{hint}"
        raise Unanswerable(cause, amount, *[Amount(amount.value, unit)] * bool(unit.name or not unit))
    return tidy(amount.value * scale)


def positive(amount: Amount, unit: Unit, what: str) -> float:
    value = value_in(amount, unit)
    if value <= 0:
        flipped = Amount(-amount.value, amount.unit)
        raise Unanswerable(f"{what} must be above zero, and “{amount}” isn't.", amount, flipped)
    return value


def _timed(day: Day, unit: Unit) -> Unit:
    if unit.kind != "time":
        raise Unanswerable(f"{day} is a date, but the evidence isn't a length of time.", day)
    return unit


def time_until(end: Amount | Day, now: Day, unit: Unit) -> float:
    if isinstance(end, Amount):
        return positive(end, unit, "A length of time")
    if end <= now:
        raise Unanswerable(
            f"{end} has already come: it is now {Day(now.number // 1)}.", end, Day.on(now.year + 1)
        )
    return end.since(now, _timed(end, unit))


def time_since(start: Amount | Day, now: Day, unit: Unit, what: str) -> float:
    if isinstance(start, Amount):
        return positive(start, unit, what)
    if start >= now:
        raise Unanswerable(f"{start} isn't in the past: it is now {Day(now.number // 1)}.", start)
    return now.since(start, _timed(start, unit))


def echo(limit: Amount | Day, unit: Unit) -> str:
    """As it was typed, with the evidence's unit if it had none."""
    return str(limit) if isinstance(limit, Day) else exact(limit.value, limit.unit or unit)


def whole(count: float, part: object) -> float:
    if count < 0 or count % 1:
        raise Unanswerable(f"A count is a whole number, zero or more, and {exact(count)} isn't.", part)
    return count


def smoothed(alpha: float) -> float:
    if alpha <= 0:
        raise Unanswerable(f"Smoothing must be above zero, and {exact(alpha)} isn't.")
    return alpha


def check_at_most(size: float, most: int, things: str) -> None:
    if size > most:
        raise Unanswerable(f"That's {exact(size)} {things}, and I take up to {most:,}.")


@dataclass(frozen=True)
class Data:
    """Positive amounts in one unit: the first that any of them has."""

    values: list[float]
    unit: Unit

    @staticmethod
    def of(amounts: Sequence[Amount], what: str) -> "Data":
        check_at_most(len(amounts), limits.DATAPOINTS, "values")
        unit = next((amount.unit for amount in amounts if amount.unit), NO_UNIT)
        return Data([positive(amount, unit, what) for amount in amounts], unit)

    @property
    def words(self) -> str:
        *earlier, last = self.values
        if self.unit.kind == "count":
            return listed([*map(exact, earlier), counted(last, self.unit)])
        return listed(with_unit_once([exact(value, self.unit) for value in self.values]))
