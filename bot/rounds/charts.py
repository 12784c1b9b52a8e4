"""The reveal's chart and a member's calibration chart."""

import unicodedata
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator, PercentFormatter

from bot.render import numbers
from bot.render.canvas import ACCENT, INK, MAIN, MUTED, Picture, legible, new_axes, picture
from bot.render.timestamps import with_dates
from bot.rounds.limits import QUESTION_CHARACTERS
from bot.rounds.pooling import centre
from bot.rounds.records import Estimate, Interval, Kind
from bot.rounds.results import CHARTED_NAME, MOST_CHARTED_NAMES, Reveal
from bot.rounds.scoring import BUCKETS, Bucket

_LOG_FROM_RATIO = 20
# All that a round number has, short of floating point's noise.
_TICK_DIGITS = 13


def _draw_rows(
    axes: Axes, estimates: Sequence[Estimate], heights: Sequence[float], colour: str, size: float
) -> None:
    ranges = [estimate for estimate in estimates if isinstance(estimate, Interval)]
    if ranges:
        lows, _, highs = zip(*ranges, strict=True)
        axes.hlines(heights, lows, highs, color=colour, linewidth=size / 3, alpha=0.6)
    axes.plot(
        [centre(estimate) for estimate in estimates], heights, "o", color=colour, ms=size, clip_on=False
    )


def _scale_amounts(axes: Axes, shown: Sequence[Estimate], unit: str) -> None:
    ends = [end for estimate in shown if isinstance(estimate, Interval) for end in estimate]
    logarithmic = min(ends) > 0 and max(ends) / min(ends) >= _LOG_FROM_RATIO
    if logarithmic:
        axes.set_xscale("log")
        steps = (1, 3) if max(ends) / min(ends) < 300 else (1,)
        axes.xaxis.set_major_locator(LogLocator(subs=steps, numticks=6))
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: numbers.number(value, _TICK_DIGITS)))
    scale = ", log scale" if logarithmic else ""
    axes.set_xlabel(f"Medians and 90% ranges{legible(unit) and f' ({legible(unit, 16)})'}{scale}")


def _drawable(text: str, limit: int) -> str:
    """Nothing, if the font has none of its letters."""
    shown = legible(text, limit)
    return shown if "…" not in shown or any(map(str.isalpha, shown)) else ""


def _row_names(reveal: Reveal) -> list[str]:
    # Full-width and ornamented letters have plain twins.
    plain = (unicodedata.normalize("NFKC", entry.author.name) for entry in reveal.entries)
    names = [_drawable(name, CHARTED_NAME) for name in plain]
    return (
        [f"{name} ({place})".strip() for place, name in enumerate(names, 1)] if reveal.is_numbered else names
    )


def reveal_chart(reveal: Reveal, summary: str) -> Picture:
    """A row for each answer, in the order of the list, under rows for the group and the baseline."""
    assert reveal.pool is not None
    round_, estimates = reveal.round, [entry.estimate for entry in reveal.entries]
    depth = min(len(estimates), MOST_CHARTED_NAMES)
    heads = [("Group", reveal.pool.estimate, MAIN)]
    if round_.baseline:
        heads.append(("Baseline", round_.baseline.estimate, ACCENT))
    title = _drawable(with_dates(round_.question), QUESTION_CHARACTERS) or f"Round {round_.number}"
    axes = new_axes(title, height=1.7 + 0.3 * (depth + len(heads)))

    ticks = {}
    for row, (label, estimate, colour) in enumerate(heads, -len(heads)):
        _draw_rows(axes, [estimate], [row], colour, 12)
        axes.axvline(centre(estimate), color=colour, linewidth=1, linestyle="--", zorder=1)
        ticks[float(row)] = label
    heights = [0.3 + (depth - 1) * index / max(len(estimates) - 1, 1) for index in range(len(estimates))]
    _draw_rows(axes, estimates, heights, MUTED, max(2.5, min(8, 200 / len(estimates))))
    if len(estimates) <= MOST_CHARTED_NAMES:
        ticks |= dict(zip(heights, _row_names(reveal), strict=True))
    else:
        ticks[depth / 2] = f"{len(estimates):,}\nanswers"
    axes.set_yticks(list(ticks), list(ticks.values()))
    axes.set_ylim(depth, -len(heads) - 0.6)
    axes.tick_params(axis="y", length=0, pad=8)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")

    if round_.kind is Kind.CHANCE:
        axes.set(xlim=(0, 1), xticks=(0, 0.25, 0.5, 0.75, 1), xlabel="Chance of yes")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    else:
        _scale_amounts(axes, [*estimates, *(estimate for _, estimate, _ in heads)], round_.unit)
    return picture(axes, f"Chart of every answer, from lowest to highest. {summary}")


def calibration_chart(buckets: Sequence[Bucket]) -> Picture:
    total = sum(bucket.forecasts for bucket in buckets)
    axes = new_axes(
        f"Your calibration, from {total:,} {'forecast' if total == 1 else 'forecasts'}", height=5.4
    )
    axes.plot((0, 1), (0, 1), color=MUTED, linestyle="--", linewidth=1.2)
    described = []
    for index, bucket in enumerate(buckets):
        if not bucket.forecasts:
            continue
        said, happened = bucket.chance_sum / bucket.forecasts, bucket.happened / bucket.forecasts
        size = 8 + 10 * (bucket.forecasts / max(other.forecasts for other in buckets)) ** 0.5
        axes.plot(said, happened, "o", color=MAIN, ms=size, clip_on=False, zorder=3)
        # Neighbours may be close, so their labels take turns above and below.
        axes.annotate(
            f"{bucket.happened}/{bucket.forecasts}",
            (said, happened),
            xytext=(0, (size / 2 + 9) * (-1) ** index),
            textcoords="offset points",
            ha="center",
            va="center",
            color=INK,
            fontsize=11,
        )
        band = f"{index / BUCKETS:.0%} to {(index + 1) / BUCKETS:.0%}"
        described.append(f"{band}: {bucket.happened} of {bucket.forecasts} happened")
    quarters = (0, 0.25, 0.5, 0.75, 1)
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.13, 1.13), xticks=quarters, yticks=quarters)
    axes.set(xlabel="What you said (dashed: perfectly calibrated)", ylabel="How often it happened")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    return picture(axes, f"Calibration chart. {'; '.join(described)}.")
