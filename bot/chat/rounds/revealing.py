"""Revealing a round, and asking it again."""

import discord
from discord.utils import utcnow

from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import held_round, moderates
from bot.chat.rounds.controls import button
from bot.chat.rounds.desk import desk_of, explained
from bot.chat.rounds.fates import AFTERWARDS, Fate
from bot.rounds import store
from bot.rounds.debts import PostKind
from bot.rounds.records import Round


async def announce(interaction: discord.Interaction, round_: Round, kind: PostKind, notes: str = "") -> None:
    """Sends a reveal or a resolution, and tells the member who set it off."""
    fate = await desk_of(interaction).courier.fate_of(round_.id, kind)
    done = f"resolved: **{phrases.outcome(round_)}**" if round_.resolution else "revealed"
    buttons = [] if fate is Fate.SENT else [button("Results", "results", round_.id)]
    said = f"Round {round_.number} is {done}.{AFTERWARDS[fate]}\n{notes}".strip()
    await say(interaction, said, embeds=[], view=view_of(*buttons))


async def reveal(interaction: discord.Interaction, round_id: str) -> None:
    await think(interaction)
    async with explained(interaction, saving=True):
        round_ = await held_round(interaction, int(round_id))
        moderator = moderates(interaction, round_)
        round_ = await desk_of(interaction).database.write(
            store.reveal, round_.guild_id, round_.id, interaction.user.id, utcnow(), moderator=moderator
        )
        await announce(interaction, round_, PostKind.REVEAL)


async def ask_again(interaction: discord.Interaction, round_id: str) -> None:
    await think(interaction)
    async with explained(interaction, saving=True):
        desk, round_ = desk_of(interaction), await held_round(interaction, int(round_id))
        moderator = moderates(interaction, round_)
        await desk.database.write(
            store.ask_again, round_.guild_id, round_.id, interaction.user.id, utcnow(), moderator=moderator
        )
        fate = await desk.courier.fate_of(round_.id, PostKind.CARD)
        await say(
            interaction,
            f"Round {round_.number} is open again, until it is revealed.{AFTERWARDS[fate]}",
            view=view_of(button("Set a closing time", "edit", round_.id)),
        )
