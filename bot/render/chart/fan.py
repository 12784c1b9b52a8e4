"""A series' chart: the member's points, and the fan ahead of them."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from bot.render import canvas
from bot.render.canvas import ACCENT, INK, MAIN, PALE, Picture, legible
from bot.render.chart import labels
from bot.render.chart.axis import Axis
from bot.reply import Fan

_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
_LEAST_STEPS, _POINTS = 2, 40
#: Values that span more than this factor go on a log scale.
_WIDE = 30
_FARTHEST = 1e150
_TICK_COLUMNS = 44


def _axis(values: list[float]) -> Axis:
    low, high = max(min(values), -_FARTHEST), min(max(values), _FARTHEST)
    if low == high:
        return Axis(low - 1, high + 1)
    return Axis(low, high, logarithmic=low > 0 and high > _WIDE * low)


def _heights(axis: Axis, values: list[float] | tuple[float, ...]) -> list[float]:
    return [min(max(axis.position(value), -1), 2) for value in values]


def _draw_ticks(axes: Axes, axis: Axis, fan: Fan, end: float) -> None:
    ticks = axis.ticks(6)
    axes.set_yticks(_heights(axis, ticks), labels.ticks(ticks, fan.unit))
    axes.grid(axis="y")
    # Each time is named if it has room, the last value's and the one asked about first.
    named: dict[float, str] = {}
    for time in (0, fan.asked, *fan.times, end, 1):
        name = fan.time_name(time)
        room = (len(name) + 2) / _TICK_COLUMNS * (end - fan.times[0])
        if name and all(abs(time - other) >= room for other in named):
            named[time] = name
    axes.set_xticks(list(named), list(named.values()))


def _draw_marks(axes: Axes, axis: Axis, marks: dict[float, str]) -> list[Artist]:
    return [
        axes.axhline(_heights(axis, [value])[0], color=ACCENT, linewidth=1.6, linestyle="--", label=label)
        for value, label in marks.items()
    ]


def _marks(fan: Fan) -> dict[float, str]:
    """The levels asked about or claimed. An interval's ends are on the fan already."""
    marks = {}
    for low, high in fan.shaded[:1]:
        if low == high:
            marks[low] = f"Level asked about: {labels.exactly(low, fan.unit)}"
        elif math.isinf(low) != math.isinf(high):
            marks[high if math.isinf(low) else low] = labels.region(fan.distribution, low, high, fan.unit)
    return marks | ({} if fan.claim is None else {fan.claim: f"Claim: {labels.exactly(fan.claim, fan.unit)}"})


def draw_fan(fan: Fan, title: str, headline: str) -> Picture:
    end, marks, last = max(math.ceil(fan.asked), _LEAST_STEPS), _marks(fan), fan.values[-1]
    times = [float(time) for time in np.linspace(0, end, _POINTS + 1)]
    bands = [[last, *(fan.after(time).quantile(level) for time in times[1:])] for level in _LEVELS]
    axis = _axis([*fan.values, *bands[0], *bands[-1]]).reaching(list(marks), 1)
    lowest, lower, median, upper, highest = (_heights(axis, band) for band in bands)

    axes = canvas.new_axes(title, 4.7 + 0.25 * len(marks), headline)
    axes.set_ylim(-0.04, 1.04)
    axes.fill_between(times, lowest, highest, color=PALE, linewidth=0)
    axes.fill_between(times, lower, upper, color=MAIN, alpha=0.3, linewidth=0)
    axes.plot(times, median, color=MAIN, linewidth=2)
    told = f"Your {len(fan.values)} values; then the median, 50% and 90% bands"
    (points,) = axes.plot(fan.times, _heights(axis, fan.values), "o-", color=INK, markersize=5, label=told)
    spread = [fan.distribution.quantile(level) for level in _LEVELS[::2]]
    low, middle, high = labels.summary(spread, fan.unit)
    label = f"{legible(fan.quantity, 28)}: {middle} (90%: {low} to {high})"
    (asked,) = axes.plot(
        [fan.asked] * 3, _heights(axis, spread), "o-", markevery=[1], color=MAIN, label=label
    )
    keys = [points, asked, *_draw_marks(axes, axis, marks)]
    axes.figure.legend(handles=keys, loc="outside lower left")

    _draw_ticks(axes, axis, fan, end)
    unit = "" if labels.is_symbol(fan.unit) else legible(fan.unit, 24)
    axes.set_ylabel(", ".join(filter(None, [unit, "log scale" * axis.logarithmic])))
    sentences = [
        "Chart of a trend" + ", log scale" * axis.logarithmic,
        *(str(key.get_label()) for key in keys),
    ]
    return canvas.picture(axes, ". ".join(sentences) + ".")
