"""A member's calibration chart."""

from collections.abc import Sequence

from matplotlib.ticker import PercentFormatter

from bot.render.canvas import INK, MAIN, MUTED, Picture, new_axes, picture
from bot.rounds.standings import BUCKETS, Bucket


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
