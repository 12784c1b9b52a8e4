"""A row for each option: the group's chance as a bar, and each member's as a dot."""

import textwrap

from matplotlib.axes import Axes

from bot.render import numbers
from bot.render.canvas import ACCENT, BACKGROUND, MAIN, MUTED, PALE
from bot.rounds.charts.frame import TRUTH, add_key, drawable, label_rows, titled
from bot.rounds.charts.scales import scale_chances
from bot.rounds.limits import OPTION_CHARACTERS
from bot.rounds.pooling import Pool, centre
from bot.rounds.records import Estimate
from bot.rounds.results import Reveal

_LABEL_COLUMNS = 15


def _label(option: str, place: int) -> str:
    lines = textwrap.wrap(drawable(option, OPTION_CHARACTERS), _LABEL_COLUMNS, max_lines=2, placeholder="…")
    return "\n".join(lines) or f"Option {place + 1}"


def draw_options(reveal: Reveal, pool: Pool) -> Axes:
    round_, count = reveal.round, len(reveal.entries)
    rows = range(len(round_.options))

    def chances(estimate: Estimate) -> list[float]:
        return [centre(estimate, row) for row in rows]

    axes = titled(round_, 2.2 + 0.5 * len(rows))
    axes.barh(rows, chances(pool.estimate), 0.76, color=PALE, edgecolor=MAIN, label="Group")
    # Each member keeps one height within every row, so that equal answers don't hide one another.
    offsets = [0.5 * (index + 0.5) / count - 0.25 for index in range(count)]
    given = [chance for entry in reveal.entries for chance in chances(entry.estimate)]
    heights = [row + offset for offset in offsets for row in rows]
    size = max(2, min(7, 150 / count))
    axes.plot(given, heights, "o", color=MUTED, ms=size, alpha=0.7, clip_on=False, label="Members")
    if reveal.earlier_pool:
        before = chances(reveal.earlier_pool.estimate)
        axes.plot(before, rows, "o", color=MAIN, mfc=BACKGROUND, ms=11, clip_on=False, label="Group before")
    if round_.baseline:
        axes.plot(
            chances(round_.baseline.estimate), rows, "D", color=ACCENT, ms=9, clip_on=False, label="Baseline"
        )

    true_row = round_.resolution.truth if round_.resolution else None
    label_rows(axes, {row: "✓ " * (row == true_row) + _label(round_.options[row], row) for row in rows})
    if true_row is not None:
        axes.get_yticklabels()[int(true_row)].set(color=TRUTH, weight="bold")
    axes.set_ylim(len(rows) - 0.4, -0.6)
    totals = axes.secondary_yaxis("right")
    totals.set_ticks(rows, [numbers.percent(chance) for chance in chances(pool.estimate)])
    totals.tick_params(length=0, labelcolor=MAIN, pad=8)
    totals.spines["right"].set_visible(False)
    scale_chances(axes, "Chance")
    add_key(axes)
    return axes
