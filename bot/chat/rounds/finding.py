"""The round or the tournament that a command's option names, and the choices offered while it is typed."""

from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.chat import sizes
from bot.chat.markup import clip, one_line
from bot.chat.responding import boundary
from bot.chat.rounds.access import new_place, thorough_viewer, viewer
from bot.chat.rounds.desk import desk_of, promptly
from bot.render.timestamps import with_dates
from bot.rounds import queries, tournaments
from bot.rounds.errors import StoreError
from bot.rounds.records import Round, Tournament, Viewer
from bot.rounds.rules import Refused

ROUND_HINT = "Its number, or words from its question"
_BETWEEN = " · "


async def _offered(interaction: discord.Interaction, finding: Awaitable[dict[str, str]]) -> list[Choice[str]]:
    """`finding` gives each choice's name by its value."""
    async with boundary(interaction):
        with suppress(StoreError, Refused):
            async with promptly():
                found = list((await finding).items())[: sizes.CHOICES_SHOWN]
            return [Choice(name=clip(name, sizes.CHOICE), value=value) for value, name in found]
    return []


def _words(typed: str) -> str:
    """Editing a picked choice sends its whole name back."""
    return typed.partition(_BETWEEN)[0].strip().removeprefix("#")


async def _search(interaction: discord.Interaction, member: Viewer, typed: str) -> list[Round]:
    return await desk_of(interaction).database.read(
        queries.search, member, _words(typed), sizes.CHOICES_SHOWN
    )


async def complete_round(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async def names() -> dict[str, str]:
        found = await _search(interaction, viewer(interaction), typed)
        return {str(each.number): f"{each.number}{_BETWEEN}{with_dates(each.question)}" for each in found}

    return await _offered(interaction, names())


async def round_meant(interaction: discord.Interaction, typed: str) -> Round:
    async def among(member: Viewer) -> list[Round]:
        found, words = await _search(interaction, member, typed), _words(typed)
        # A mistyped number must not reach another round whose question has those digits.
        return [each for each in found if not words.isdecimal() or str(each.number) == words]

    found = await among(viewer(interaction)) or await among(await thorough_viewer(interaction))
    if not found:
        raise Refused(queries.NO_SUCH_ROUND)
    if found[1:]:
        raise Refused("More than one round has those words. Pick one from the list, or give its number.")
    return found[0]


async def _tournament_names(interaction: discord.Interaction, typed: str, *, running: bool) -> dict[str, str]:
    found = await desk_of(interaction).database.read(tournaments.visible, viewer(interaction))
    here = new_place(interaction).audience_id
    return {
        each.name: each.name
        for each in found
        if typed.casefold() in each.name.casefold()
        and not (running and (each.ended_at or each.audience_id != here))
    }


async def complete_tournament(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await _offered(interaction, _tournament_names(interaction, typed, running=False))


async def complete_running_tournament(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Those that a round opened here could join."""
    return await _offered(interaction, _tournament_names(interaction, typed, running=True))


async def tournament_meant(interaction: discord.Interaction, name: str) -> Tournament:
    return await desk_of(interaction).database.read(
        tournaments.named, viewer(interaction), one_line(name), new_place(interaction).audience_id
    )
