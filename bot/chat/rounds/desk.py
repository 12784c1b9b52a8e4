"""What every handler of a round needs: the store, who is asking, and private replies."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.chat.markup import escape, one_line
from bot.chat.rounds.controls import Draft
from bot.chat.rounds.courier import Courier
from bot.rounds.database import Database
from bot.rounds.errors import StoreError
from bot.rounds.records import Person, Round, Viewer
from bot.rounds.rules import Refused

T = TypeVar("T")

log = logging.getLogger(__name__)

NOT_A_MEMBER = (
    "Rounds need me to be a member of the server. Here I'm only installed on an account, so I couldn't post "
    "a reveal or a reminder later. Ask someone who manages the server to add me."
)
NOT_A_SERVER = "Rounds belong to a server, so use this in one that I'm a member of."
NOT_SAVED = "I couldn't save that, because my storage isn't answering. Please try again in a minute."
NOT_READ = "My storage isn't answering just now. Please try again in a minute."
# A form or a list of choices can't be deferred, and Discord waits three seconds.
_PROMPT_SECONDS = 2


@dataclass(frozen=True)
class Desk:
    database: Database
    courier: Courier


DESKS: dict[discord.Client, Desk] = {}


def desk_of(interaction: discord.Interaction) -> Desk:
    if interaction.client not in DESKS:
        raise StoreError("The database is closed, since the bot is stopping.")
    return DESKS[interaction.client]


def guild_id_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused(NOT_A_SERVER)
    if not interaction.is_guild_integration():
        raise Refused(NOT_A_MEMBER)
    return interaction.guild_id


def person(interaction: discord.Interaction) -> Person:
    return Person(interaction.user.id, one_line(interaction.user.display_name))


def holder(interaction: discord.Interaction) -> Viewer:
    """Someone using a round's own button or form, which they could only have from seeing the round."""
    return Viewer(guild_id_of(interaction), interaction.user.id, None)


def viewer(interaction: discord.Interaction) -> Viewer:
    """Someone looking through a server's rounds, who must not find those of channels hidden from them."""
    guild_id, member = guild_id_of(interaction), interaction.user
    if interaction.permissions.administrator:
        return Viewer(guild_id, member.id, None)
    readable = {interaction.channel_id or 0}
    if isinstance(member, discord.Member):
        readable |= {each.id for each in member.guild.channels if each.permissions_for(member).view_channel}
    return Viewer(guild_id, member.id, frozenset(readable))


def moderates(interaction: discord.Interaction, round_: Round) -> bool:
    """A moderator is anyone who may manage messages in the round's channel."""
    member = interaction.user
    if interaction.permissions.administrator:
        return True
    if interaction.channel_id == round_.channel_id or not isinstance(member, discord.Member):
        return interaction.permissions.manage_messages
    channel = member.guild.get_channel(round_.audience_id)
    return channel is not None and channel.permissions_for(member).manage_messages


async def promptly(reading: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(_PROMPT_SECONDS):
            return await reading
    except TimeoutError:
        raise StoreError("The database is too slow to answer.") from None


async def think(interaction: discord.Interaction) -> None:
    await interaction.response.defer(ephemeral=True, thinking=True)


async def say(interaction: discord.Interaction, content: str = "", **parts: Any) -> None:  # noqa: ANN401
    """A private message. The first after `think` takes the place of "thinking…"."""
    if not interaction.response.is_done():
        await interaction.response.send_message(content, ephemeral=True, **parts)
    elif interaction.extras.setdefault("said", False):
        await interaction.followup.send(content, ephemeral=True, **parts)
    else:
        files = parts.pop("files", [])
        await interaction.edit_original_response(content=content, attachments=files, **parts)
    interaction.extras["said"] = True


@asynccontextmanager
async def explained(
    interaction: discord.Interaction, draft: Draft | None = None, *, saving: bool = False
) -> AsyncIterator[None]:
    """Tells the member about a refusal or an absent database, and hands back what they typed."""
    try:
        yield
        return
    except Refused as refusal:
        offers = (f"-# Try: {escape(one_line(offer), 300)}" for offer in refusal.suggestions)
        cause = "\n".join([escape(str(refusal), 1_000), *offers])
    except StoreError as error:
        log.warning("%s", error)
        cause = NOT_SAVED if saving else NOT_READ
    await say(interaction, cause, **({"embeds": draft.embeds(), "view": draft.view()} if draft else {}))
