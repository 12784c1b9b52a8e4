"""/export."""

import io
from collections.abc import AsyncIterator, Sequence
from contextlib import closing, suppress
from tempfile import TemporaryFile

import discord
from discord import app_commands

from bot.chat.flood import admit
from bot.chat.responding import say, think
from bot.chat.rounds import phrases
from bot.chat.rounds.access import thorough_viewer
from bot.chat.rounds.desk import desk_of, explained
from bot.rounds import export, queries
from bot.rounds.database import Database
from bot.rounds.records import Viewer
from bot.rounds.rules import Refused

#: Under Discord's 10 MiB, with room for the rest of the request.
FILE_BYTES = 8 * 2**20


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
        summary = f"{phrases.count(len(round_ids), 'revealed round')}, with a row for each answer."
        await _send_in_parts(interaction, _lines(database, member, round_ids), summary)


async def _lines(database: Database, member: Viewer, round_ids: Sequence[int]) -> AsyncIterator[bytes]:
    for round_id in round_ids:
        # A round may be deleted while the file is being made.
        with suppress(Refused):
            for line in await database.survey(export.lines_of, member, round_id):
                yield line


async def _send_in_parts(interaction: discord.Interaction, lines: AsyncIterator[bytes], summary: str) -> None:
    # On disk, since any number of members may be exporting at once.
    with TemporaryFile() as spool:
        part = 1
        spool.write(export.HEADER)
        async for line in lines:
            if spool.tell() + len(line) > FILE_BYTES:
                await _send(interaction, f"Part {part}; more follows.", f"rounds-{part}.csv", spool)
                part += 1
                spool.truncate(spool.seek(len(export.HEADER)))
            spool.write(line)
        await _send(interaction, summary, "rounds.csv" if part == 1 else f"rounds-{part}.csv", spool)


async def _send(interaction: discord.Interaction, note: str, name: str, spool: io.BufferedIOBase) -> None:
    spool.seek(0)
    # Until it is closed, a `discord.File` keeps anyone from closing the spool.
    with closing(discord.File(spool, name)) as file:
        await say(interaction, note, files=[file])
