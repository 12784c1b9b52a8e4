"""A row for each answer, in the order of the list, under rows for the group and the baseline."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from bot.meaning.days import Day
from bot.render.canvas import ACCENT, BACKGROUND, MAIN, MUTED
from bot.rounds.charts.frame import TRUTH, add_key, drawable, label_rows, titled
from bot.rounds.charts.scales import scale_amounts, scale_chances, scale_dates
from bot.rounds.pooling import Pool, centre
from bot.rounds.records import Estimate, Floored, Interval, Kind, Outcome
from bot.rounds.results import CHARTED_NAME, MOST_CHARTED_NAMES, Reveal


def _draw(
    axes: Axes, estimates: Sequence[Estimate], heights: Sequence[float], colour: str, size: float
) -> None:
    ranges = [estimate for estimate in estimates if isinstance(estimate, Interval)]
    if ranges:
        lows, _, highs = zip(*ranges, strict=True)
        axes.hlines(heights, lows, highs, color=colour, linewidth=size / 3, alpha=0.6)
    axes.plot(
        [centre(estimate) for estimate in estimates], heights, "o", color=colour, ms=size, clip_on=False
    )


def _draw_moves(axes: Axes, moves: Sequence[tuple[float, float, float]], colour: str, size: float) -> None:
    """Each is a height, where it was and where it is."""
    if moves:
        heights, before, now = zip(*moves, strict=True)
        axes.hlines(heights, before, now, color=colour, linewidth=1, linestyle=":")
        axes.plot(
            before,
            heights,
            "o",
            color=colour,
            mfc=BACKGROUND,
            ms=size,
            clip_on=False,
            zorder=1.9,
            label="Before",
        )


def _row_names(reveal: Reveal) -> list[str]:
    names = [drawable(entry.author.name, CHARTED_NAME) for entry in reveal.entries]
    return (
        [f"{name} ({place})".strip() for place, name in enumerate(names, 1)] if reveal.is_numbered else names
    )


def _draw_members(axes: Axes, reveal: Reveal, depth: int) -> dict[float, str]:
    """Returns the rows' labels."""
    count = len(reveal.entries)
    heights = [0.3 + (depth - 1) * index / max(count - 1, 1) for index in range(count)]
    size = max(2.5, min(8, 200 / count))
    _draw(axes, [entry.estimate for entry in reveal.entries], heights, MUTED, size)
    moves = [
        (height, centre(reveal.earlier[entry.author.id]), centre(entry.estimate))
        for height, entry in zip(heights, reveal.entries, strict=True)
        if entry.author.id in reveal.earlier
    ]
    _draw_moves(axes, moves, MUTED, size)
    if count > MOST_CHARTED_NAMES:
        return {depth / 2: f"{count:,}\nanswers"}
    return dict(zip(heights, _row_names(reveal), strict=True))


def _scale(axes: Axes, reveal: Reveal, shown: Sequence[Estimate]) -> None:
    round_ = reveal.round
    if round_.kind is Kind.CHANCE:
        scale_chances(axes, "Chance of yes")
        return
    # A floor of 0 is left out, or it would rule out a log scale.
    ranges = (estimate for estimate in shown if isinstance(estimate, Interval))
    ends = [end for each in ranges for end in each if end or not isinstance(each, Floored)]
    ends += map(centre, reveal.earlier.values())
    if round_.resolution and (truth := round_.resolution.truth) is not None:
        label = "Not by" if round_.resolution.outcome is Outcome.NOT_BY else "Truth"
        axes.axvline(truth, color=TRUTH, linewidth=2.5, label=label, zorder=1.5)
        ends.append(truth)
    if round_.kind is Kind.DATE:
        scale_dates(axes, ends, [centre(estimate) for estimate in shown], Day.of(round_.opened_at).number)
    else:
        scale_amounts(axes, ends, round_.unit)


def draw_rows(reveal: Reveal, pool: Pool) -> Axes:
    round_, depth = reveal.round, min(len(reveal.entries), MOST_CHARTED_NAMES)
    heads = [("Group", pool.estimate, MAIN)]
    if round_.baseline:
        heads.append(("Baseline", round_.baseline.estimate, ACCENT))
    has_a_key = bool(reveal.earlier or (round_.resolution and round_.resolution.truth is not None))
    axes = titled(round_, 1.7 + 0.3 * (depth + len(heads) + has_a_key))

    labels = {}
    for row, (label, estimate, colour) in enumerate(heads, -len(heads)):
        _draw(axes, [estimate], [row], colour, 12)
        axes.axvline(centre(estimate), color=colour, linewidth=1, linestyle="--", zorder=1)
        labels[float(row)] = label
    if before := reveal.earlier_pool:
        _draw_moves(axes, [(-len(heads), centre(before.estimate), centre(pool.estimate))], MAIN, 12)
    label_rows(axes, labels | _draw_members(axes, reveal, depth))
    axes.set_ylim(depth, -len(heads) - 0.6)
    _scale(axes, reveal, [*(entry.estimate for entry in reveal.entries), *(each for _, each, _ in heads)])
    add_key(axes)
    return axes
