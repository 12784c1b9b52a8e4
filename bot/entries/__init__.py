"""What people type into a round's forms. Each reader gives a value or a `Refusal`."""

from bot.entries.amounts import Range, kind_of, read_amount, read_range
from bot.entries.chances import Chance, read_chance
from bot.entries.moments import read_moment
from bot.entries.units import format_amounts, read_unit, shape_of

__all__ = [
    "Chance",
    "Range",
    "format_amounts",
    "kind_of",
    "read_amount",
    "read_chance",
    "read_moment",
    "read_range",
    "read_unit",
    "shape_of",
]
