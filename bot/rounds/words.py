"""Estimates and outcomes as plain text, for messages, charts and the export."""

import math
from collections.abc import Sequence

from bot.entries import format_amounts, format_day
from bot.meaning.days import Day
from bot.render import numbers
from bot.render.amounts import from_to
from bot.rounds.records import Estimate, Interval, Kind, Outcome, Resolution, Round, Shares
from bot.rounds.scoring import side_of

KINDS = {Kind.CHANCE: "yes/no", Kind.RANGE: "number", Kind.DATE: "date", Kind.CHOICE: "multiple choice"}
#: How many of a date's words are not known.
_LEFT_OUT = {Outcome.DAY: 0, Outcome.MONTH: 1, Outcome.YEAR: 2}


def points(values: Sequence[float], round_: Round) -> list[str]:
    """Places on the round's scale: amounts, dates or chances."""
    if round_.kind is Kind.RANGE:
        return format_amounts(values, round_.unit)
    return list(map(format_day if round_.kind is Kind.DATE else numbers.percent, values))


def last_day(end: float) -> int:
    """The day that a stretch ends in. One that ends at midnight doesn't reach the day after."""
    return math.ceil(end) - 1


def _in_full(value: float, unit: str) -> str:
    # Beside a near neighbour it keeps its digits, down to those that a score tells apart.
    return format_amounts([value, value * (1 + 2e-12)], unit)[0]


def _beside(truth: float, end: float, rounded: str, unit: str) -> str:
    """`rounded`, unless rounding could put that end of a range on the truth, or on its other side."""
    side = side_of(end, truth)
    misleading = [digits for digits in range(2, 14) if side_of(float(f"{end:.{digits}g}"), truth) != side]
    if not misleading:
        return rounded
    return _in_full(float(f"{end:.{max(misleading) + 1}g}"), unit)


def interval_points(value: Interval, round_: Round) -> list[str]:
    return points(value._replace(high=last_day(value.high)) if round_.kind is Kind.DATE else value, round_)


def between(low: str, high: str, round_: Round) -> str:
    return f"{low} to {high}" if round_.kind is Kind.DATE and low != high else from_to(low, high)


def range_and_median(value: Interval, round_: Round, truth: float | None = None) -> tuple[str, str]:
    low, median, high = interval_points(value, round_)
    if truth is not None and round_.kind is Kind.RANGE:
        low, high = _beside(truth, value.low, low, round_.unit), _beside(truth, value.high, high, round_.unit)
    return between(low, high, round_), median


def _shares(value: Shares, options: Sequence[str], truth: float | None, *, brief: bool) -> str:
    """In brief, only the true option's chance; or before that is known, the percentages without names."""
    shown = [numbers.percent(chance) for chance in value]
    if brief:
        return " / ".join(each.removesuffix("%") for each in shown) if truth is None else shown[int(truth)]
    return ", ".join(f"{option} {chance}" for option, chance in zip(options, shown, strict=True))


def parts(
    value: Estimate, round_: Round, truth: float | None = None, *, brief: bool = False
) -> tuple[str, str]:
    """The estimate, and any aside: `20 to 60 km` and ` (median 35 km)`."""
    if isinstance(value, Shares):
        return _shares(value, round_.options, truth, brief=brief), ""
    if not isinstance(value, Interval):
        return numbers.percent(value), ""
    ends, median = range_and_median(value, round_, truth)
    return ends, f" (median {median})"


def estimate(value: Estimate, round_: Round, truth: float | None = None, *, brief: bool = False) -> str:
    return "".join(parts(value, round_, truth, brief=brief))


def outcome(resolution: Resolution, round_: Round) -> str:
    truth = resolution.truth or 0.0
    match resolution.outcome:
        case Outcome.NUMBER:
            return _in_full(truth, round_.unit)
        case Outcome.OPTION:
            return round_.options[int(truth)]
        case Outcome.DAY | Outcome.MONTH | Outcome.YEAR:
            return str(Day(truth // 1)).split(" ", _LEFT_OUT[resolution.outcome])[-1]
        case Outcome.NOT_BY:
            return f"Not by {format_day(last_day(truth))}"
    return resolution.outcome.value.capitalize()
