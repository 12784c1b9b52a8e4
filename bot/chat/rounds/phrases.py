"""Estimates, times and counts as Markdown."""

from datetime import datetime

from discord.utils import format_dt

from bot.chat.markup import escape, escape_but_times
from bot.entries import format_amounts
from bot.render import numbers
from bot.render.amounts import from_to
from bot.rounds.records import Estimate, Interval, Outcome, Person, Round
from bot.rounds.scoring import side_of

_QUESTION = 700
_NAME = 70


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def moment(when: datetime) -> str:
    return f"{format_dt(when, 'R')} ({format_dt(when, 'f')})"


def question(round_: Round) -> str:
    return f"**{escape_but_times(round_.question, _QUESTION)}**"


def name(person: Person) -> str:
    return escape(person.name, _NAME)


def _in_full(value: float, unit: str) -> str:
    # Beside a near neighbour it keeps its digits, down to those that a score tells apart.
    return format_amounts([value, value * (1 + 2e-12)], unit)[0]


def _beside(truth: float, end: float, rounded: str, unit: str) -> str:
    """`rounded`, unless rounding could put that end of a range on the truth, or on its other side."""
    side = side_of(end, truth)
    misleading = [digits for digits in range(2, 14) if side_of(float(f"{end:.{digits}g}"), truth) != side]
    if not misleading:
        return rounded
    return _in_full(float(f"{end:.{max(misleading) + 1}g}"), unit)


def plain_estimate(value: Estimate, unit: str, truth: float | None = None) -> str:
    """Not yet escaped: 30%, or 20 to 60 km (median 35 km)."""
    if not isinstance(value, Interval):
        return numbers.percent(value)
    low, median, high = format_amounts(value, unit)
    if truth is not None:
        low, high = _beside(truth, value.low, low, unit), _beside(truth, value.high, high, unit)
    return f"{from_to(low, high)} (median {median})"


def estimate(value: Estimate, unit: str, truth: float | None = None) -> str:
    return escape(plain_estimate(value, unit, truth))


def bold_estimate(value: Estimate, unit: str, truth: float | None = None) -> str:
    main, bracket, median = estimate(value, unit, truth).partition(" (median ")
    return f"**{main}**{bracket}{median}"


def outcome(round_: Round) -> str:
    assert round_.resolution is not None
    if round_.resolution.outcome is not Outcome.NUMBER:
        return round_.resolution.outcome.value.capitalize()
    return escape(_in_full(round_.resolution.truth or 0.0, round_.unit))


def signed(score: float) -> str:
    return f"{score:+z.3f}".replace("-", "−")


def link(round_: Round, message_id: int) -> str:
    return f"https://discord.com/channels/{round_.guild_id}/{round_.channel_id}/{message_id}"
