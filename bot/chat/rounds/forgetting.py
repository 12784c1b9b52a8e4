"""/forget."""

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.controls import button
from bot.chat.rounds.desk import desk_of, explained
from bot.rounds import erasure

_FORGET = (
    "This deletes your answers, reasons and scores for good, sealed ones too, and your time zone. A round "
    "you opened is deleted unless someone else has answered it; then it stays, without your name, and a quiz "
    "question is revealed.\n"
    "-# Messages already posted in channels stay until a moderator deletes them."
)
STILL_ON_DISK = (
    "None of it is in my rounds now. But something, such as a backup, is reading my "
    "database, so an old copy may stay in its files until that ends. I'll then wipe it by myself."
)


# Everywhere, so that someone who has left a server can still be forgotten by it.
@app_commands.command(name="forget", description="Delete your answers and scores")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def forget_command(interaction: discord.Interaction) -> None:
    danger = discord.ButtonStyle.danger
    here = [button("Delete in this server", "forget", "here", style=danger)] if interaction.guild_id else []
    everywhere = button("Delete in every server", "forget", "everywhere", style=danger)
    await say(interaction, _FORGET, view=view_of(*here, everywhere, button("Cancel", "forget", "nothing")))


async def confirm_forget(interaction: discord.Interaction, where: str) -> None:
    await think(interaction, in_place=True)
    if where == "nothing":
        await say(interaction, "Nothing was deleted.", view=None)
        return
    guild_id = interaction.guild_id if where == "here" else None
    database = desk_of(interaction).database
    async with explained(interaction, saving=True):
        count = await database.write(erasure.forget, interaction.user.id, guild_id, utcnow())
        place = "this server" if guild_id else "any server"
        erased = f"Deleted your part in {phrases.count(count, 'round')}. " if count else ""
        left = f"I hold nothing about you from {place}." if await database.scrub() else STILL_ON_DISK
        await say(interaction, erased + left, view=None)
