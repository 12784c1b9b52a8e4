"""Deleting a round, and the steps that a tournament's deletion shares with that."""

import discord
from discord.utils import utcnow

from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import held_round, moderates
from bot.chat.rounds.controls import button
from bot.chat.rounds.desk import desk_of, explained, person
from bot.chat.rounds.fates import Fate
from bot.rounds import rules, upkeep
from bot.rounds.records import Placed

_STILL_UP = " Its post is still in the channel"
_CARD_LEFT = {
    Fate.SENT: "",
    Fate.REFUSED: f"{_STILL_UP}, since Discord didn't let me take it down. A moderator can delete it.",
    Fate.BROKEN: f"{_STILL_UP}, through a bug of mine. A moderator can delete it.",
}


async def confirm(
    interaction: discord.Interaction, asked: str, label: str, action: str, subject: Placed
) -> None:
    """Asks before something that can't be undone."""
    yes = button(label, action, subject.id, style=discord.ButtonStyle.danger)
    await say(interaction, asked, view=view_of(yes, button("Cancel", "keep", "")))


async def keep(interaction: discord.Interaction, _: str) -> None:
    await think(interaction, in_place=True)
    await say(interaction, "Nothing was changed.", view=None)


async def clear_away(interaction: discord.Interaction, deleted: Placed, name: str) -> None:
    """Wipes what the deletion left on disk, replaces the card, and tells the member."""
    desk = desk_of(interaction)
    await desk.database.scrub()
    fate = await desk.courier.retire(deleted.id, phrases.name(person(interaction)))
    left = _CARD_LEFT.get(fate, f"{_STILL_UP}, and I'll take it down as soon as I can.")
    await say(interaction, f"{name} is deleted.{left}", view=None)


async def ask_to_delete(interaction: discord.Interaction, round_id: str) -> None:
    await think(interaction)
    round_ = await held_round(interaction, int(round_id))
    rules.check_in_charge(round_, interaction.user.id, "delete", moderator=moderates(interaction, round_))
    answers = phrases.count(round_.answer_count, "answer")
    asked = f"Delete round {round_.number} and its {answers} for good?\n{phrases.question(round_)}"
    await confirm(interaction, asked, "Delete it", "deleted", round_)


async def delete(interaction: discord.Interaction, round_id: str) -> None:
    await think(interaction, in_place=True)
    async with explained(interaction, saving=True):
        round_ = await held_round(interaction, int(round_id))
        moderator = moderates(interaction, round_)
        await desk_of(interaction).database.write(
            upkeep.remove, round_.guild_id, round_.id, interaction.user.id, utcnow(), moderator=moderator
        )
        await clear_away(interaction, round_, f"Round {round_.number}")
