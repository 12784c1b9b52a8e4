"""The button that opens a round from an answer, or from a question that had no evidence."""

import re
from datetime import datetime
from typing import Any, Self

import discord
from discord.ui import Button, DynamicItem

from bot.chat.flood import admit
from bot.chat.markup import length, one_line
from bot.chat.question import answer_in, moment_of, stamp
from bot.chat.quoting import OUT_OF_DATE, question_of
from bot.chat.responding import boundary
from bot.chat.rounds.desk import explained
from bot.chat.rounds.opening_form import show_form
from bot.chat.rounds.posting import check_can_post
from bot.entries import kind_asked, kind_of
from bot.limits import MESSAGE_CHARACTERS
from bot.rounds.limits import QUESTION_CHARACTERS
from bot.rounds.records import Kind
from bot.rounds.rules import Refused

_LABELS = {
    None: "Ask the group",
    Kind.CHANCE: "Ask the group: yes/no",
    Kind.RANGE: "Ask the group: a number",
    Kind.DATE: "Ask the group: a date",
    Kind.CHOICE: "Ask the group: multiple choice",
}


def kinds_offered(question: str) -> tuple[Kind, ...]:
    """For a question that had no evidence."""
    asked = kind_asked(question)
    return (Kind(asked),) if asked and asked in (Kind.DATE, Kind.CHOICE) else (Kind.CHANCE, Kind.RANGE)


class AskGroupButton(
    DynamicItem[Button[Any]], template=r"group:(?P<at>\d+)(?::(?P<kind>chance|range|date|choice))?"
):
    def __init__(self, asked_at: datetime, kind: Kind | None = None) -> None:
        """With no `kind`, the answer above the button gives the kind and the baseline."""
        custom_id = f"group:{stamp(asked_at)}" + (f":{kind}" if kind else "")
        super().__init__(Button(label=_LABELS[kind], custom_id=custom_id))
        self._asked_at = asked_at
        self._kind = kind

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(moment_of(match["at"]), Kind(match["kind"]) if match["kind"] else None)

    async def callback(self, interaction: discord.Interaction) -> None:
        async with boundary(interaction), explained(interaction):
            if interaction.message is None or not await admit(interaction):
                return
            check_can_post(interaction)
            kind, values = (self._kind, {}) if self._kind else self._baseline(interaction.message)
            text = question_of(interaction.message)
            values["question"] = one_line(text) if length(text) <= QUESTION_CHARACTERS else ""
            await show_form(interaction, kind, self._asked_at, values)

    def _baseline(self, message: discord.Message) -> tuple[Kind, dict[str, str]]:
        answer = answer_in(message, self._asked_at)
        if answer is None or (fit := kind_of(answer)) is None:
            raise Refused(OUT_OF_DATE)
        # Cut short, it would be another command.
        command = answer.reading if len(answer.reading) <= MESSAGE_CHARACTERS else question_of(message)
        return Kind(fit[0]), {"unit": fit[1], "baseline": command}
