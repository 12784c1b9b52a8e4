"""The help: one screen with an example for each need, and a button for each that lists its rules."""

import re
from typing import Any, Self, get_args

import discord
from discord.ui import Button, DynamicItem

from bot.ask import RULES
from bot.chat.flood import admit
from bot.chat.markup import escape
from bot.chat.responding import Parts, boundary, say, view_of
from bot.reply import Need, Rule

_INTRODUCTION = (
    "Say what you know and what you want to know: with `/ask`, by mentioning me, or in a DM. For someone "
    "else's message, hold it and choose Apps, then **Estimate this**. To go on from an answer, press "
    "**Follow up**."
)
_ROUNDS = (
    "`/round` collects everyone's estimate, sealed until the reveal. Also `/rounds`, `/resolve`, `/scores`, "
    "`/tournament`, `/timezone`, `/export` and `/forget`. Rounds need me in the server."
)
_BUTTONS_IN_A_ROW = 3


def _rules_for(need: str) -> list[Rule]:
    return [rule for rule in RULES if rule.need == need]


def overview() -> Parts:
    needs = [need for need in get_args(Need) if _rules_for(need)]
    embed = discord.Embed().set_footer(text="Each button lists its rules, with an example of each.")
    for need in needs:
        embed.add_field(name=need.capitalize(), value=f"`{_rules_for(need)[0].examples[0]}`", inline=False)
    embed.add_field(name="Group rounds", value=_ROUNDS, inline=False)
    buttons = (HelpButton(need, index // _BUTTONS_IN_A_ROW) for index, need in enumerate(needs))
    return Parts(content=_INTRODUCTION, embeds=[embed], view=view_of(*buttons))


class HelpButton(DynamicItem[Button[Any]], template=r"help:(?P<need>[a-z ]+)"):
    def __init__(self, need: str, row: int = 0) -> None:
        label = f"{need.capitalize()} ({len(_rules_for(need))})"
        super().__init__(Button(label=label, custom_id=f"help:{need}"), row=row)
        self._need = need

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(match["need"])

    async def callback(self, interaction: discord.Interaction) -> None:
        async with boundary(interaction):
            if await admit(interaction):
                embed = discord.Embed(title=self._need.capitalize())
                for rule in _rules_for(self._need):
                    about = f"{escape(rule.purpose)}\n`{rule.examples[0]}`"
                    embed.add_field(name=rule.title, value=about, inline=False)
                await say(interaction, embed=embed)
