"""What the reveal's charts share: the title, the rows' labels and the key."""

import unicodedata
from collections.abc import Mapping

from matplotlib.axes import Axes

from bot.render.canvas import legible, new_axes
from bot.render.timestamps import with_dates
from bot.rounds.limits import QUESTION_CHARACTERS
from bot.rounds.records import Round

TRUTH = "#1a7f37"


def drawable(text: str, limit: int) -> str:
    """Nothing, if the font has none of its letters."""
    # Full-width and ornamented letters have plain twins.
    shown = legible(unicodedata.normalize("NFKC", text), limit)
    return shown if "…" not in shown or any(map(str.isalpha, shown)) else ""


def titled(round_: Round, height: float) -> Axes:
    title = drawable(with_dates(round_.question), QUESTION_CHARACTERS) or f"Round {round_.number}"
    return new_axes(title, height)


def label_rows(axes: Axes, labels: Mapping[float, str]) -> None:
    axes.set_yticks(list(labels), list(labels.values()))
    axes.tick_params(axis="y", length=0, pad=8)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def add_key(axes: Axes) -> None:
    """For the marks that were given a label, if any were."""
    handles, labels = axes.get_legend_handles_labels()
    if keys := dict(zip(labels, handles, strict=True)):
        axes.figure.legend(
            keys.values(), keys, loc="outside lower left", ncols=3, columnspacing=1, handletextpad=0.4
        )
