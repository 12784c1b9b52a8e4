"""Estimates, times and counts as Markdown."""

from datetime import datetime

from discord.utils import format_dt

from bot.chat.markup import escape, escape_but_times
from bot.rounds import words
from bot.rounds.records import Estimate, Person, Placed, Round

_QUESTION = 700
_CRITERIA = 700
_NAME = 70
_ESTIMATE = 750


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def moment(when: datetime) -> str:
    return f"{format_dt(when, 'R')} ({format_dt(when, 'f')})"


def times(round_: Round) -> list[str]:
    """When it closes and when its truth is due, while those lie ahead."""
    lines = []
    if round_.revealed_at is None:
        lines.append(
            f"Closes {moment(round_.closes_at)}." if round_.closes_at else "Open until it is revealed."
        )
    if round_.due_at and not round_.resolution:
        lines.append(f"The truth is due {moment(round_.due_at)}.")
    return lines


def question(round_: Round) -> str:
    return f"**{escape_but_times(round_.question, _QUESTION)}**"


def criteria(round_: Round) -> list[str]:
    return [f"Criteria: {escape_but_times(round_.criteria, _CRITERIA)}"] if round_.criteria else []


def name(person: Person) -> str:
    return escape(person.name, _NAME)


def estimate(value: Estimate, round_: Round, truth: float | None = None) -> str:
    return escape(words.estimate(value, round_, truth, brief=truth is not None), _ESTIMATE)


def bold_estimate(value: Estimate, round_: Round, truth: float | None = None, *, brief: bool = False) -> str:
    main, aside = words.parts(value, round_, truth, brief=brief)
    return f"**{escape(main, _ESTIMATE)}**{escape(aside)}"


def outcome(round_: Round) -> str:
    assert round_.resolution is not None
    return escape(words.outcome(round_.resolution, round_))


def signed(score: float, decimals: int = 3) -> str:
    return f"{score:+z.{decimals}f}".replace("-", "−")


def peer(score: float) -> str:
    return signed(score, 1)


def link(place: Placed, message_id: int) -> str:
    return f"https://discord.com/channels/{place.guild_id}/{place.channel_id}/{message_id}"
