"""The charts of rounds. Importing this imports matplotlib."""

from bot.render.canvas import Picture, picture
from bot.rounds import words
from bot.rounds.charts.options import draw_options
from bot.rounds.charts.rows import draw_rows
from bot.rounds.results import Reveal


def reveal_chart(reveal: Reveal) -> Picture:
    assert reveal.pool is not None
    axes = (draw_options if reveal.round.options else draw_rows)(reveal, reveal.pool)
    order = "on each option" if reveal.round.options else "from lowest to highest"
    group = words.estimate(reveal.pool.estimate, reveal.round)
    return picture(axes, f"Chart of every answer, {order}. The group: {group}.")
