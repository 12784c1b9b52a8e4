"""The axis along which chances, amounts and dates are drawn."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator, PercentFormatter

from bot.entries import format_day
from bot.meaning.days import Day
from bot.render import numbers
from bot.render.canvas import legible

_LOG_FROM_RATIO = 20
# All that a round number has, short of floating point's noise.
_TICK_DIGITS = 13
_LABEL = "Medians and 90% ranges"
#: The share of the axis that a date's label needs, for each of its characters.
_ROOM_PER_CHARACTER = 0.034
_ROUND_YEARS = (1000, 500, 100, 50, 10, 5, 1)


def scale_chances(axes: Axes, label: str) -> None:
    axes.set(xlim=(0, 1), xticks=(0, 0.25, 0.5, 0.75, 1), xlabel=label)
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def scale_amounts(axes: Axes, ends: Sequence[float], unit: str) -> None:
    logarithmic = min(ends) > 0 and max(ends) / min(ends) >= _LOG_FROM_RATIO
    if logarithmic:
        axes.set_xscale("log")
        margin = max(ends) ** 0.05 / min(ends) ** 0.05
        axes.set_xlim(min(ends) / margin, max(ends) * margin)
        steps = (1, 3) if max(ends) / min(ends) < 300 else (1,)
        axes.xaxis.set_major_locator(LogLocator(subs=steps, numticks=6))
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: numbers.number(value, _TICK_DIGITS)))
    scale = ", log scale" if logarithmic else ""
    axes.set_xlabel(f"{_LABEL}{legible(unit) and f' ({legible(unit, 16)})'}{scale}")


def _round_dates(low: float, high: float) -> Iterator[dict[float, str]]:
    """Sets of ticks with their labels, the roundest first."""
    first, last = Day(low).year, Day(high).year
    for step in _ROUND_YEARS:
        years = range(first - first % step, min(last + 1, first + 60 * step), step)
        yield {(day := Day.on(year).number): format_day(day).removeprefix("1 Jan ") for year in years}
    for step in (6, 3, 1):
        days = (Day.on(first, month).number for month in range(1, 37, step))
        yield {day: format_day(day).removeprefix("1 ") for day in days}
    if high - low < 100:
        yield {day: " ".join(format_day(day).split()[:2]) for day in range(int(low), int(high) + 1)}


def scale_dates(axes: Axes, ends: Sequence[float], medians: Sequence[float], today: float) -> None:
    """Where a few ranges reach far beyond the rest, later dates are drawn closer together."""
    low, high = min(ends), max(ends)
    near = max(float(np.median(medians)) - today, 1) / 2
    is_squeezed = low >= today - 1 and high - today > _LOG_FROM_RATIO * near
    if is_squeezed:
        axes.set_xscale(
            "function", functions=(lambda x: np.arcsinh((x - low) / near), lambda y: low + near * np.sinh(y))
        )
        axes.set_xlim(low - near / 5, high + (high - low) / 5)
    start, end = axes.get_xlim()
    on_axis = axes.transScale + axes.transLimits
    ticks: dict[float, tuple[float, str]] = {}
    for day, label in itertools.chain.from_iterable(each.items() for each in _round_dates(start, end)):
        at = on_axis.transform((day, 0))[0]
        gaps = (abs(at - other) / (len(label) + len(text)) for other, text in ticks.values())
        if start <= day <= end and all(gap > _ROOM_PER_CHARACTER / 2 for gap in gaps):
            ticks[day] = at, label
    axes.set_xticks(list(ticks), [label for _, label in ticks.values()])
    axes.set_xlabel(_LABEL + ", later dates squeezed" * is_squeezed)
