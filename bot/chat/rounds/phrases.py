"""Estimates, times and counts as Markdown."""

from collections.abc import Sequence
from datetime import datetime

from discord.utils import format_dt

from bot.chat.markup import escape, length
from bot.entries import format_amounts
from bot.render import numbers
from bot.render.amounts import from_to
from bot.rounds.records import Estimate, Interval, Outcome, Person, Round

_QUESTION = 700
_NAME = 70


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def moment(when: datetime) -> str:
    return f"{format_dt(when, 'R')} ({format_dt(when, 'f')})"


def question(round_: Round) -> str:
    return f"**{escape(round_.question, _QUESTION)}**"


def name(person: Person) -> str:
    return escape(person.name, _NAME)


def plain_estimate(value: Estimate, unit: str) -> str:
    """Not yet escaped: 30%, or 20 to 60 km (median 35 km)."""
    if not isinstance(value, Interval):
        return numbers.percent(value)
    low, median, high = format_amounts(value, unit)
    return f"{from_to(low, high)} (median {median})"


def estimate(value: Estimate, unit: str) -> str:
    return escape(plain_estimate(value, unit))


def bold_estimate(value: Estimate, unit: str) -> str:
    main, bracket, median = estimate(value, unit).partition(" (median ")
    return f"**{main}**{bracket}{median}"


def outcome(round_: Round) -> str:
    assert round_.resolution is not None
    if round_.resolution.outcome is not Outcome.NUMBER:
        return round_.resolution.outcome.value.capitalize()
    truth = round_.resolution.truth or 0.0
    # Beside a near neighbour it keeps its digits: a truth is exact, where an estimate is rounded.
    return escape(format_amounts([truth, truth * (1 + 2e-11)], round_.unit)[0])


def signed(score: float) -> str:
    return f"{score:+z.3f}".replace("-", "−")


def link(round_: Round, message_id: int) -> str:
    return f"https://discord.com/channels/{round_.guild_id}/{round_.channel_id}/{message_id}"


def fitting(lines: Sequence[str], room: int) -> list[str]:
    """As many of the first lines as fit in `room` characters."""
    kept = []
    for line in lines:
        room -= length(line) + 1
        if room < 0:
            break
        kept.append(line)
    return kept
