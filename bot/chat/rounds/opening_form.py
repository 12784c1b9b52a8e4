"""The form that opens a round, for "Ask the group" and for mending a `/round` that was refused."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

import discord

from bot.chat.forms import show_modal, text_field
from bot.chat.question import moment_of, stamp
from bot.chat.rounds.controls import control_id
from bot.limits import MESSAGE_CHARACTERS, UNIT_CHARACTERS
from bot.rounds import limits
from bot.rounds.records import Kind
from bot.rounds.words import KINDS


class Field(NamedTuple):
    label: str
    hint: str
    most: int


FIELDS = {
    "question": Field("Question", "Word it so that it can be settled later", limits.QUESTION_CHARACTERS),
    "options": Field(
        "Options", "For multiple choice: 2 to 10, such as: Reds, Blues, Greens", limits.OPTIONS_CHARACTERS
    ),
    "unit": Field("Unit", "The unit of a number round, such as: km, $, people, %", UNIT_CHARACTERS),
    "criteria": Field("Criteria", "How it will be resolved. The card shows this", limits.CRITERIA_CHARACTERS),
    "closes": Field(
        "Closes",
        "When it reveals itself, such as: 10 min, friday 6pm, end of month",
        limits.MOMENT_CHARACTERS,
    ),
    "due": Field(
        "Truth due", "When the truth will be known; you get one reminder then", limits.MOMENT_CHARACTERS
    ),
    "baseline": Field(
        "Baseline", "A rule of thumb to beat: any /ask message. The card doesn't show it", MESSAGE_CHARACTERS
    ),
    "truth": Field(
        "Truth", "For a quiz: the answer, sealed. The reveal resolves the round", limits.MOMENT_CHARACTERS
    ),
    "tournament": Field("Tournament", "Moderators: the tournament that it counts in", limits.NAME_CHARACTERS),
}
_OWNERS = {"unit": Kind.RANGE, "options": Kind.CHOICE}
_USUAL = ("unit", "closes", "due", "baseline", "criteria")
_MOST_FIELDS = 5


def field(name: str, values: Mapping[str, str]) -> discord.ui.Label[discord.ui.Modal]:
    label, hint, most = FIELDS[name]
    is_long = most > limits.MOMENT_CHARACTERS
    return text_field(name, label, hint, values, most, required=name in ("question", "options"), long=is_long)


def suits(name: str, kind: Kind | None) -> bool:
    return _OWNERS.get(name, kind) is kind


def packed(kind: Kind | None, asked_at: datetime) -> str:
    """With no kind, it is still to be told from the question."""
    return f"{kind or ''}-{stamp(asked_at)}"


def unpacked(argument: str) -> tuple[Kind | None, datetime]:
    kind, seconds = argument.split("-")
    return Kind(kind) if kind else None, moment_of(seconds)


async def show_form(
    interaction: discord.Interaction,
    kind: Kind | None,
    asked_at: datetime,
    values: Mapping[str, str],
    mark: str = "",
) -> None:
    """A form has room for five fields. Those in `values` come first, and a draft keeps the rest."""
    wanted = dict.fromkeys(name for name in ("question", "options", *values, *_USUAL) if suits(name, kind))
    shown = list(wanted)[:_MOST_FIELDS]
    await show_modal(
        interaction,
        f"Open a {KINDS[kind]} round" if kind else "Open a round",
        control_id("opened", packed(kind, asked_at), mark),
        *(field(name, values) for name in FIELDS if name in shown),
    )
