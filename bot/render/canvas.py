"""The look that every chart shares, and its way out as a PNG."""

import re
import textwrap
import threading
import unicodedata
from dataclasses import dataclass
from functools import cache
from io import BytesIO

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# The background is opaque, so one picture serves Discord's light and dark themes.
BACKGROUND = "#fbfbfd"
INK = "#1f2328"
MUTED = "#636c76"
GRID = "#dfe3e8"
MAIN = "#2f5fd0"
PALE = "#d3def7"
ACCENT = "#c2410c"

ALT_CHARACTERS = 1024
_TITLE_COLUMNS = 48
_HEADLINE_COLUMNS = 34
_SAVING = threading.Lock()

# Type is large for the figure's size because a phone shows it about 350 points wide.
matplotlib.rcdefaults()
matplotlib.rcParams.update(
    {
        "text.parse_math": False,
        "text.color": INK,
        "font.size": 13,
        "figure.facecolor": BACKGROUND,
        "figure.constrained_layout.w_pad": 0.12,
        "figure.constrained_layout.h_pad": 0.09,
        "axes.facecolor": BACKGROUND,
        "axes.edgecolor": MUTED,
        "axes.labelcolor": INK,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": GRID,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "xtick.labelcolor": INK,
        "ytick.labelcolor": INK,
        "legend.frameon": False,
        "legend.fontsize": 12,
    }
)


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont("DejaVu Sans")).get_charmap())


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def legible(text: str, limit: int = 200) -> str:
    """A user's text on one line, with an ellipsis for each run of letters that the font lacks."""
    kept = []
    for character in " ".join(unicodedata.normalize("NFC", text).split()):
        category = unicodedata.category(character)
        if ord(character) in _glyphs() and not category.startswith("C"):
            kept.append(character)
        elif category.startswith(("L", "N")):
            kept.append("…")
    return shortened(re.sub("…[… ]*…", "…", " ".join("".join(kept).split())), limit)


def _wrapped(text: str, columns: int, most: int) -> list[str]:
    """A text that is too long loses its middle, since a question tends to come last."""
    lines = textwrap.wrap(legible(text, len(text)), columns)
    if len(lines) <= most:
        return lines
    rest = " ".join(lines[most - 1 :])
    (backwards,) = textwrap.wrap(rest[::-1], columns - 2, break_on_hyphens=False)[:1]
    return [*lines[: most - 1], f"… {backwards[::-1]}"]


def new_axes(title: str, height: float = 4.2, headline: str = "") -> Axes:
    """Axes on a figure of their own, about `height` inches tall. Pass other user text through `legible`."""
    lines, bold = _wrapped(title, _TITLE_COLUMNS, 3), _wrapped(headline, _HEADLINE_COLUMNS, 2)
    height += 0.25 * len(lines[2:]) + 0.35 * len(bold)
    figure = Figure(figsize=(6.4, height), dpi=150, layout="constrained")
    FigureCanvasAgg(figure)
    figure.suptitle("\n".join(lines), x=0.02, horizontalalignment="left", fontsize=15)
    if not bold:
        return figure.add_subplot()
    below = figure.add_subfigure(figure.add_gridspec()[0])
    below.suptitle(
        "\n".join(bold), x=0.02, horizontalalignment="left", fontsize=18, weight="bold", color=MAIN
    )
    return below.add_subplot()


def picture(axes: Axes, alt: str) -> Picture:
    """Save the figure that holds `axes`."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    png = BytesIO()
    # Matplotlib shares its text caches between figures.
    with _SAVING:
        figure.savefig(png, format="png", metadata={"Software": None})
    return Picture(png.getvalue(), shortened(alt, ALT_CHARACTERS))
