"""What the buttons under a reply do."""

import re
from datetime import datetime
from typing import Any, Self

import discord
from discord.ui import Button, DynamicItem

from bot.chat import charts, following, wording
from bot.chat.answering import respond
from bot.chat.flood import admit
from bot.chat.question import answer_in, is_shown, moment_of, suggestion_in
from bot.chat.quoting import OUT_OF_DATE
from bot.chat.responding import boundary, say


async def _explain(interaction: discord.Interaction, message: discord.Message, asked_at: datetime) -> None:
    if answer := answer_in(message, asked_at, or_likeliest=True):
        embed = discord.Embed(title=answer.rule.title, description=wording.why(answer))
        await say(interaction, "" if is_shown(answer, message) else wording.changed(answer), embed=embed)
    else:
        await say(interaction, OUT_OF_DATE)


_ACTIONS = {"why": _explain, "chart": charts.show, "post": charts.post, "follow": following.show_form}


class AnswerButton(
    DynamicItem[Button[Any]], template=rf"ask:(?P<action>{'|'.join(_ACTIONS)}|[0-9a-f]{{8}}):(?P<at>\d+)"
):
    def __init__(self, pressed: Button[Any], action: str, asked_at: datetime) -> None:
        super().__init__(pressed)
        self._action = action
        self._asked_at = asked_at

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        assert isinstance(item, Button)
        return cls(item, match["action"], moment_of(match["at"]))

    async def callback(self, interaction: discord.Interaction) -> None:
        async with boundary(interaction):
            draws = self._action in ("chart", "post")
            if interaction.message is not None and await admit(interaction, chart=draws):
                act = _ACTIONS.get(self._action, self._run_suggestion)
                await act(interaction, interaction.message, self._asked_at)

    async def _run_suggestion(
        self, interaction: discord.Interaction, message: discord.Message, asked_at: datetime
    ) -> None:
        if suggestion := suggestion_in(message, asked_at, self._action, self.item.label or ""):
            await respond(interaction, suggestion)
        else:
            await say(interaction, OUT_OF_DATE)
