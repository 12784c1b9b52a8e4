"""What people type into a round's forms. Each reader gives a value or a `Refusal`, and some a `Doubt`."""

from bot.entries.amounts import Range, kind_of, read_amount, read_range
from bot.entries.chances import Chance, read_chance, read_yes
from bot.entries.dates import read_dates
from bot.entries.entry import Doubt
from bot.entries.floored import HalfNormal
from bot.entries.moments import read_moment
from bot.entries.options import read_option, read_options
from bot.entries.periods import format_day, iso_day, read_period
from bot.entries.questions import kind_asked
from bot.entries.splits import Split, read_split
from bot.entries.units import format_amounts, read_unit, shape_of
from bot.entries.zones import zones_like, zones_named

__all__ = [
    "Chance",
    "Doubt",
    "HalfNormal",
    "Range",
    "Split",
    "format_amounts",
    "format_day",
    "iso_day",
    "kind_asked",
    "kind_of",
    "read_amount",
    "read_chance",
    "read_dates",
    "read_moment",
    "read_option",
    "read_options",
    "read_period",
    "read_range",
    "read_split",
    "read_unit",
    "read_yes",
    "shape_of",
    "zones_like",
    "zones_named",
]
