"""An answer's chart, as a PNG with alt text."""

from bot.render.canvas import Picture
from bot.render.chart.bars import draw_bars
from bot.render.chart.curve import draw_curve
from bot.render.chart.fan import draw_fan
from bot.reply import Bars, Curve, Fan

__all__ = ["Picture", "draw"]


def draw(chart: Curve | Bars, title: str) -> Picture:
    """Safe to call from any thread."""
    if isinstance(chart, Fan):
        return draw_fan(chart, title)
    return draw_curve(chart, title) if isinstance(chart, Curve) else draw_bars(chart, title)
