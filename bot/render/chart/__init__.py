"""An answer's chart, as a PNG with alt text."""

from bot.render.canvas import ALT_CHARACTERS, Picture, shortened
from bot.render.chart.bars import draw_bars
from bot.render.chart.curve import draw_curve
from bot.render.chart.fan import draw_fan
from bot.render.chart.timeline import draw_timeline
from bot.reply import Bars, Curve, Fan, Timeline

__all__ = ["Picture", "draw"]

_TITLE_IN_ALT = 200


def draw(chart: Curve | Bars | Timeline, title: str, headline: str = "") -> Picture:
    """`title` is the question, and `headline` its answer. Safe to call from any thread."""
    match chart:
        case Fan():
            picture = draw_fan(chart, title, headline)
        case Curve():
            picture = draw_curve(chart, title, headline)
        case Bars():
            picture = draw_bars(chart, title, headline)
        case Timeline():
            picture = draw_timeline(chart, title, headline)
    heading = [f"{shortened(text, _TITLE_IN_ALT)}\n" for text in (title, headline) if text]
    return Picture(picture.png, shortened("".join(heading) + picture.alt, ALT_CHARACTERS))
