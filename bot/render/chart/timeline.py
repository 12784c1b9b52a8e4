"""The chance by date, with the deadline that was asked about."""

from datetime import datetime

from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.render import canvas
from bot.render.canvas import ACCENT, INK, MAIN, PALE, Picture
from bot.render.numbers import percent
from bot.reply import Timeline

# A tick is a year, a month or a day; the first of a larger unit names that instead.
_TICKS = ["%Y", "%b", "%d %b", "%H:%M", "%H:%M", "%S"]
_FIRST_TICKS = ["", "%Y", "%d %b", "%d %b", "%H:%M", "%H:%M"]


def _point(when: datetime, chance: float) -> str:
    # A chance that rounds to 1 need not be a certainty.
    return f"{when.day} {when:%b %Y}: {percent(chance, max(1 - chance, 1e-16))}"


def draw_timeline(timeline: Timeline, title: str, headline: str) -> Picture:
    axes = canvas.new_axes(title, 4.2 + 0.25 * (timeline.claim is not None), headline)
    days, chances, asked = dates.date2num(timeline.dates), timeline.chances, timeline.asked  # type: ignore[no-untyped-call]
    axes.plot(days, chances, color=MAIN, linewidth=2.5)
    axes.fill_between(days[: asked + 1], chances[: asked + 1], color=PALE, linewidth=0)
    label = _point(timeline.dates[asked], chances[asked])
    keys = axes.plot(days[asked], chances[asked], "o", color=INK, markersize=10, label=label, clip_on=False)
    if timeline.claim is not None:
        label = f"Claim: {percent(timeline.claim)}"
        keys += axes.plot(days[asked], timeline.claim, "D", color=ACCENT, ms=9, label=label, clip_on=False)
    axes.figure.legend(handles=keys, loc="outside lower left")
    axes.set(xlim=(days[0], days[-1]), ylim=(0, min(1.02, 1.1 * max(*chances, timeline.claim or 0, 1e-100))))
    _draw_ticks(axes)

    ends = (_point(timeline.dates[index], chances[index]) for index in (asked // 2, -1))
    sentences = ["Chart of the chance by date", *(str(key.get_label()) for key in keys)]
    return canvas.picture(axes, ". ".join([*sentences, f"With other deadlines, {'; '.join(ends)}"]) + ".")


def _draw_ticks(axes: Axes) -> None:
    locator = dates.AutoDateLocator(minticks=3, maxticks=6)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(
        dates.ConciseDateFormatter(locator, formats=_TICKS, zero_formats=_FIRST_TICKS, show_offset=False)  # type: ignore[no-untyped-call]
    )
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda chance, _: percent(min(chance, 1))))
    axes.set(xlabel="Deadline", ylabel="Chance")
    axes.grid()
