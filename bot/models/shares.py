"""Keeps a percentage between 0% and 100%."""

from collections.abc import Sequence

from bot.core.levels import SHARE, UNBOUNDED, Bounds
from bot.meaning.questions import Compare
from bot.meaning.request import Unanswerable
from bot.models.quantity import Quantity
from bot.units import PERCENT, Unit


def bounds_of(values: Sequence[float], unit: Unit) -> Bounds:
    """A percentage that has been outside them is no share of anything."""
    return SHARE if unit == PERCENT and 0 <= min(values) <= max(values) <= 1 else UNBOUNDED


def check_within(bounds: Bounds, level: Quantity, event: Compare) -> None:
    """Whoever asks about inflation under 0% has a percentage that can get there, and 0% is no answer."""
    if bounds != SHARE:
        return
    region, distribution = level.region(event), level.distribution
    sides = (region, region.negated())
    if not all(side.is_possible(distribution) or side.chance(distribution) for side in sides):
        raise Unanswerable(
            "I keep a percentage between 0% and 100%. If this one can leave that range, drop its % signs.",
            event,
        )
