"""Shares of outcomes, and ranked items."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.render import canvas
from bot.render.canvas import ACCENT, MAIN, PALE, Picture, legible, shortened
from bot.render.numbers import digits_to_tell_apart, number, percent
from bot.reply import Bars

_MOST_ROWS = 12
_LABEL_CHARACTERS = 18


def _rows(bars: Bars) -> list[int]:
    """What fits on a phone: the bars asked about, then the largest. A few shares keep their typed order."""
    indexes = range(len(bars.values))
    if bars.kind == "shares" and len(indexes) <= _MOST_ROWS:
        return list(indexes)
    kept = sorted(indexes, key=lambda index: (index not in bars.asked, -bars.values[index]))[:_MOST_ROWS]
    return sorted(kept, key=lambda index: -bars.values[index])


def draw_bars(bars: Bars, title: str, headline: str) -> Picture:
    rows = _rows(bars)
    axes = canvas.new_axes(title, height=2.2 + 0.36 * len(rows), headline=headline)
    texts = _draw_shares(axes, bars, rows) if bars.kind == "shares" else _draw_scores(axes, bars, rows)
    # A name that the font can't draw is told apart by its place in the message.
    names = [legible(bars.labels[index], _LABEL_CHARACTERS) for index in rows]
    names = [name if name.strip("… ") else f"#{index + 1}" for name, index in zip(names, rows, strict=True)]
    axes.set_yticks(range(len(rows)), names)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.secondary_yaxis("right").set_ticks(range(len(rows)), texts)
    for each in (axes, *axes.child_axes):
        each.tick_params(axis="y", length=0)
        each.spines[["left", "right"]].set_visible(False)
    axes.grid(axis="x")

    heading = "Share" if bars.kind == "shares" else "Ranking score"
    if hidden := len(bars.values) - len(rows):
        heading += f" ({hidden} more not shown)"
    axes.set_xlabel(heading)
    items = (f"{shortened(bars.labels[index], 40)} {text}" for index, text in zip(rows, texts, strict=True))
    return canvas.picture(axes, f"Chart. {heading}: {'; '.join(items)}.")


def _draw_shares(axes: Axes, bars: Bars, rows: list[int]) -> list[str]:
    values = [bars.values[index] for index in rows]
    colours = [MAIN if index in bars.asked or not bars.asked else PALE for index in rows]
    largest = max(values)
    axes.barh(range(len(rows)), [value / largest for value in values], 0.68, color=colours, edgecolor=MAIN)
    ticks = [
        tick for tick in MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(0, largest) if tick <= largest * 1.03
    ]
    axes.set_xticks([tick / largest for tick in ticks], [percent(tick) for tick in ticks])
    axes.set_xlim(0, 1.03)
    # Smoothing leaves no outcome certain, even where its share rounds to 1.
    return [percent(value, max(1 - value, 1e-16)) for value in values]


def _draw_scores(axes: Axes, bars: Bars, rows: list[int]) -> list[str]:
    scores = [bars.values[index] for index in rows]
    raws = {row: raw for row, index in enumerate(rows) if bars.raw and (raw := bars.raw[index]) is not None}
    axes.hlines(list(raws), [scores[row] for row in raws], list(raws.values()), color=PALE, linewidth=4)
    axes.plot(scores, range(len(rows)), "o", color=MAIN, markersize=11, label="Ranking score", zorder=3)
    if raws:
        hollow: dict[str, Any] = {"markerfacecolor": "none", "markeredgewidth": 2, "markersize": 13}
        axes.plot(list(raws.values()), list(raws), "o", color=ACCENT, label="Raw mean", zorder=4, **hollow)
    axes.figure.legend(loc="outside lower left", ncols=2)
    low, high = min(1, *scores, *raws.values()), max(bars.scale, *scores)
    margin = (high - low) / 20 or 1
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10], integer=True).tick_values(low, high)
    axes.set_xticks(ticks, [number(tick) for tick in ticks])
    axes.set_xlim(low - margin, high + margin)
    digits = min(6, digits_to_tell_apart(scores))
    return [number(score, digits) for score in scores]
