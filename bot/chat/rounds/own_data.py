"""/export and /forget."""

import io
from contextlib import suppress

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.chat.flood import admit
from bot.chat.responding import say, think, view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.access import thorough_viewer
from bot.chat.rounds.controls import button
from bot.chat.rounds.desk import desk_of, explained
from bot.rounds import erasure, export, queries
from bot.rounds.rules import Refused

#: Under Discord's 10 MiB, with room for the rest of the request.
FILE_BYTES = 8 * 2**20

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


@app_commands.command(name="export", description="Download the revealed rounds as a CSV file")
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def export_command(interaction: discord.Interaction) -> None:
    if not await admit(interaction, chart=True):
        return
    await think(interaction)
    async with explained(interaction):
        database, member = desk_of(interaction).database, await thorough_viewer(interaction)
        round_ids = await database.read(queries.revealed_ids, member)
        if not round_ids:
            raise Refused("No round has been revealed yet, so there is nothing to export.")
        part, content = 1, bytearray(export.HEADER)
        for round_id in round_ids:
            # A round may be deleted while the file is being made.
            with suppress(Refused):
                for line in await database.survey(export.lines_of, member, round_id):
                    if len(content) + len(line) > FILE_BYTES:
                        await _send_csv(
                            interaction, f"Part {part}; more follows.", f"rounds-{part}.csv", content
                        )
                        part, content = part + 1, bytearray(export.HEADER)
                    content += line
        summary = f"{phrases.count(len(round_ids), 'revealed round')}, with a row for each answer."
        await _send_csv(interaction, summary, "rounds.csv" if part == 1 else f"rounds-{part}.csv", content)


async def _send_csv(interaction: discord.Interaction, note: str, name: str, content: bytearray) -> None:
    await say(interaction, note, files=[discord.File(io.BytesIO(content), name)])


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
