"""What a member typed, with Discord's tags spelled out, and the clock to read their times by."""

import re
from datetime import UTC, datetime
from typing import Any

import discord
from discord.utils import utcnow

from bot.chat.reading import question_in
from bot.chat.rounds.desk import desk_of
from bot.entries import read_options
from bot.render.timestamps import TIMESTAMP
from bot.rounds import members
from bot.rounds.times import Clock

_TAG = re.compile(r"<(?:[@#][!&]?|a?(?P<emoji>:\w+:))(?P<id>[0-9]{15,20})>")


def as_seen(interaction: discord.Interaction, text: str) -> str:
    """Discord sends a name or an emoji picked while typing as a tag, which escaping would show as digits."""
    resolved: Any = dict(interaction.data or {}).get("resolved", {})

    def spelled(tag: re.Match[str]) -> str:
        if tag["emoji"]:
            return tag["emoji"]
        if user := resolved.get("users", {}).get(tag["id"]):
            return f"@{user.get('global_name') or user['username']}"
        guild, tagged = interaction.guild, int(tag["id"])
        named = guild and (guild.get_role(tagged) or guild.get_channel_or_thread(tagged))
        return f"{tag[0][1]}{named.name}" if named else tag[0]

    return _TAG.sub(spelled, text)


def to_read(text: str) -> str:
    return question_in(text, set())


def options_in(interaction: discord.Interaction, text: str) -> tuple[str, ...]:
    """Tidied as an answer will be, so that their names are found in it."""
    return read_options(to_read(as_seen(interaction, text)))


def time_in(text: str) -> str:
    """A `<t:…>` tag is an instant, even at midnight, where a date alone would mean the whole day."""
    return to_read(
        TIMESTAMP.sub(lambda tag: f"{datetime.fromtimestamp(int(tag[1]), UTC):%Y-%m-%d %H:%M:%S} UTC", text)
    )


async def clock_of(interaction: discord.Interaction) -> Clock:
    now = utcnow()
    return Clock(now, await desk_of(interaction).database.read(members.zone_of, interaction.user.id))


def zone_note(clock: Clock) -> list[str]:
    if not clock.was_consulted:
        return []
    if clock.zone is None:
        return ["-# I read your times as UTC. `/timezone` sets your own zone."]
    return [f"-# I read your times in your zone, `{clock.zone}`."]
