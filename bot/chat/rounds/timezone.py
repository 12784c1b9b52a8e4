"""/timezone."""

from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.chat import sizes
from bot.chat.responding import boundary, say, think, view_of
from bot.chat.rounds.controls import button
from bot.chat.rounds.desk import desk_of, explained
from bot.entries import zones_like, zones_named
from bot.rounds import limits, members
from bot.rounds.rules import Refused

_MOST_BUTTONS = 5


def _with_its_time(name: str) -> str:
    return f"{name} ({utcnow().astimezone(ZoneInfo(name)):%H:%M} now)"


async def _complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async with boundary(interaction):
        names = zones_like(typed)[: sizes.CHOICES_SHOWN]
        return [app_commands.Choice(name=_with_its_time(name), value=name) for name in names]
    return []


@app_commands.command(name="timezone", description="Set the time zone that I read your times in")
@app_commands.describe(zone="A big city near you, such as: London, New York. Leave it out to see yours")
@app_commands.autocomplete(zone=_complete)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
async def timezone_command(
    interaction: discord.Interaction, zone: app_commands.Range[str, 1, limits.MOMENT_CHARACTERS] = ""
) -> None:
    await think(interaction)
    # Editing a picked choice sends its whole name back.
    typed = zone.partition(" (")[0].strip()
    async with explained(interaction, saving=bool(typed)):
        if not typed:
            await _tell(
                interaction, await desk_of(interaction).database.read(members.zone_of, interaction.user.id)
            )
        elif len(named := zones_named(typed)) == 1:
            await _set(interaction, named[0])
        elif names := named or zones_like(typed):
            buttons = (button(_with_its_time(name), "zone", name) for name in names[:_MOST_BUTTONS])
            await say(interaction, "Which of these is yours?", view=view_of(*buttons))
        else:
            raise Refused("I don't know that zone. Type a big city near you, and pick from the list.")


async def take_pick(interaction: discord.Interaction, name: str) -> None:
    await think(interaction, in_place=True)
    async with explained(interaction, saving=True):
        await _set(interaction, name)


async def _set(interaction: discord.Interaction, name: str) -> None:
    zone = None if name == "UTC" else ZoneInfo(name)
    await desk_of(interaction).database.write(members.set_zone, interaction.user.id, zone)
    await _tell(interaction, zone)


async def _tell(interaction: discord.Interaction, zone: ZoneInfo | None) -> None:
    kept = "Only you see it, and `/forget` deletes it." if zone else "Give `/timezone` a city to change that."
    said = f"I read the times that you type in `{_with_its_time(str(zone or 'UTC'))}`.\n-# {kept}"
    await say(interaction, said, view=view_of())
