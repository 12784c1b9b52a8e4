"""The notice that replaces the card of a deleted round or tournament, of which nothing is stored any more."""

import discord

from bot.chat.logs import NETWORK_FAULTS
from bot.chat.responding import say, think, view_of
from bot.chat.retrying import Unheard, persistently
from bot.chat.rounds import phrases
from bot.chat.rounds.controls import button
from bot.chat.rounds.desk import person
from bot.rounds.records import Round, Tournament

STILL_UP = "Discord didn't let me take down its post in the channel."
#: In place of a round's number.
_A_TOURNAMENT = 0


async def _replace(interaction: discord.Interaction, argument: str) -> bool:
    channel_id, message_id, number = map(int, argument.split("-"))
    name = "This tournament" if number == _A_TOURNAMENT else f"Round {number}"
    card = interaction.client.get_partial_messageable(channel_id).get_partial_message(message_id)
    notice = f"{name} was deleted by {phrases.name(person(interaction))}."
    nobody = discord.AllowedMentions.none()
    try:
        await persistently(lambda: card.edit(content=notice, embeds=[], view=None, allowed_mentions=nobody))
    except (discord.HTTPException, Unheard, OSError, *NETWORK_FAULTS) as error:
        return isinstance(error, discord.NotFound)
    return True


async def _tell(interaction: discord.Interaction, done: str, argument: str) -> None:
    if await _replace(interaction, argument):
        await say(interaction, done, view=None)
    else:
        await say(interaction, f"{done} {STILL_UP}", view=view_of(button("Try again", "retire", argument)))


async def retire(interaction: discord.Interaction, deleted: Round | Tournament, done: str) -> None:
    """Replaces its card, and says `done` to the member who deleted it."""
    if deleted.card_message_id is None or deleted.card_deleted:
        await say(interaction, done, view=None)
        return
    number = deleted.number if isinstance(deleted, Round) else _A_TOURNAMENT
    await _tell(interaction, done, f"{deleted.channel_id}-{deleted.card_message_id}-{number}")


async def try_again(interaction: discord.Interaction, argument: str) -> None:
    await think(interaction, in_place=True)
    await _tell(interaction, "It is deleted.", argument)
