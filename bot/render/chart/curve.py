"""A distribution's chart: its density or its counts, with what was asked and claimed."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from bot.render import canvas
from bot.render.canvas import ACCENT, INK, MAIN, PALE, Picture, legible
from bot.render.chart import labels
from bot.render.chart.axis import Axis, axis_for
from bot.render.chart.density import atoms_of, density
from bot.render.numbers import percent
from bot.reply import Curve

_MOST_BARS = 80
_MOST_REGIONS = 3
# Heights, where the tallest part of the distribution is 1.
_TOP = 1.2
_SUMMARY_HEIGHT = -0.07


def draw_curve(curve: Curve, title: str, headline: str) -> Picture:
    distribution = curve.distribution
    marks = [end for region in curve.shaded for end in region]
    axis = axis_for(distribution, marks if curve.claim is None else [*marks, curve.claim])
    regions = list(dict.fromkeys(curve.shaded))[:_MOST_REGIONS]
    axes = canvas.new_axes(
        title, height=4.2 + 0.25 * (len(regions) + (curve.claim is not None)), headline=headline
    )
    axes.set(xlim=(-0.02, 1.02), ylim=(2 * _SUMMARY_HEIGHT, _TOP), yticks=[])
    axes.spines["left"].set_visible(False)

    if distribution.discrete and axis.high - axis.low <= _MOST_BARS:
        notes = _draw_counts(axes, axis, curve)
    else:
        notes = _draw_density(axes, axis, curve)
    keys: list[Artist] = [
        Patch(color=MAIN, label=labels.region(distribution, *region, curve.unit)) for region in regions
    ]
    keys.append(_draw_summary(axes, axis, curve))
    if curve.claim is not None:
        keys.append(_draw_claim(axes, axis, curve.claim, curve.unit))
    axes.figure.legend(handles=keys, loc="outside lower left")

    _draw_ticks(axes, axis, curve)
    quantity = (
        curve.quantity
        if labels.is_symbol(curve.unit) or not curve.unit
        else f"{curve.quantity} ({curve.unit})"
    )
    scale = ", log scale" if axis.logarithmic else ""
    axes.set_xlabel(legible(quantity, 42) + scale)
    sentences = [
        f"Chart of the distribution of: {quantity}{scale}",
        *(str(key.get_label()) for key in keys),
        *notes,
    ]
    return canvas.picture(axes, ". ".join(sentences) + ".")


def _is_asked(curve: Curve, x: float) -> bool:
    return any(
        low <= x <= high or math.isclose(x, low) or math.isclose(x, high) for low, high in curve.shaded
    )


def _draw_counts(axes: Axes, axis: Axis, curve: Curve) -> list[str]:
    counts = range(math.ceil(axis.low), math.floor(axis.high) + 1)
    masses = [curve.distribution.mass(count) for count in counts]
    tallest = max(masses)
    axes.bar(
        [axis.position(count) for count in counts],
        [mass / tallest for mass in masses],
        width=0.82 / len(counts),
        color=[MAIN if any(low <= count <= high for low, high in curve.shaded) else PALE for count in counts],
        edgecolor=MAIN,
        linewidth=0.8,
    )
    chances = [
        tick for tick in MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(0, tallest) if tick <= tallest * _TOP
    ]
    axes.set_yticks([tick / tallest for tick in chances], [percent(tick) for tick in chances])
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y")
    axes.set_ylabel("Chance")
    return [f"No count is likelier than {counts[masses.index(tallest)]:,}, at {percent(tallest)}"]


def _draw_density(axes: Axes, axis: Axis, curve: Curve) -> list[str]:
    atoms = atoms_of(curve.distribution)
    positions, heights = density(curve.distribution, axis, atoms)
    axes.set_ylabel("Density per log unit" if axis.logarithmic else "Density")
    if positions and max(heights) > 1e-9:
        # An atom has no density, so the curve makes way for it in proportion to its chance.
        scale = max(0.25, 1 - sum(atoms.values())) / max(heights)
        heights = [height * scale for height in heights]
        axes.fill_between(positions, heights, color=PALE, linewidth=0)
        axes.plot(positions, heights, color=MAIN, linewidth=2)
        for low, high in curve.shaded:
            start, end = max(axis.position(low), positions[0]), min(axis.position(high), positions[-1])
            if start <= end:
                # The band shows a region where the curve is too low to shade.
                axes.axvspan(start, end, color=MAIN, alpha=0.07, linewidth=0, zorder=0)
                inside = [start, *(x for x in positions if start < x < end), end]
                axes.fill_between(inside, np.interp(inside, positions, heights), color=MAIN, linewidth=0.8)

    notes = []
    for x, mass in atoms.items():
        position = axis.position(x)
        if 0 <= position <= 1:
            height = 0.5 + mass / 2
            fill = MAIN if _is_asked(curve, x) else PALE
            axes.plot([position] * 2, [0, height], color=MAIN, linewidth=2.5)
            axes.plot(position, height, "o", color=MAIN, markerfacecolor=fill, markersize=10, clip_on=False)
            notes.append(f"{percent(mass)} at exactly {labels.exactly(x, curve.unit)}")
            side = "right" if position > 0.8 else "left" if position < 0.2 else "center"
            axes.text(position, height + 0.07, notes[-1], horizontalalignment=side, fontsize=12)
    return notes


def _draw_summary(axes: Axes, axis: Axis, curve: Curve) -> Artist:
    values = [curve.distribution.quantile(p) for p in (0.05, 0.5, 0.95)]
    low, median, high = labels.summary(values, curve.unit)
    positions = [min(max(axis.position(value), -0.02), 1.02) for value in values]
    label = f"Median {median}; 90% from {low} to {high}"
    return axes.plot(
        positions, [_SUMMARY_HEIGHT] * 3, "o-", markevery=[1], color=INK, linewidth=2, label=label
    )[0]


def _draw_claim(axes: Axes, axis: Axis, claim: float, unit: str) -> Artist:
    position = axis.position(claim)
    label = f"Claim: {labels.exactly(claim, unit)}"
    if -1e-9 <= position <= 1 + 1e-9:
        return axes.axvline(position, color=ACCENT, linewidth=2.2, linestyle="--", label=label)
    edge, arrow = (1, ">") if position > 1 else (0, "<")
    return axes.plot(edge, 0.5, arrow, color=ACCENT, markersize=12, label=f"{label}, off the chart")[0]


def _draw_ticks(axes: Axes, axis: Axis, curve: Curve) -> None:
    """As many as fit side by side."""
    for most in (8, 6, 5, 4, 3, 2):
        ticks = axis.ticks(most, whole=curve.distribution.discrete)
        texts = labels.ticks(ticks, curve.unit)
        if len(texts) * (max(map(len, texts), default=0) + 2) <= 48:
            break
    axes.set_xticks([axis.position(tick) for tick in ticks], texts)
    axes.grid(axis="x", visible=not curve.distribution.discrete)
