"""Which rounds and tournaments a member may see: those of the channels that they can read in Discord."""

from dataclasses import replace

import discord

from bot.chat.rounds.controls import is_under_a_draft
from bot.chat.rounds.desk import desk_of, guild_id_of
from bot.rounds import queries, tournaments
from bot.rounds.records import Placed, Round, Tournament, Viewer
from bot.rounds.rules import Refused
from bot.turns import Turns

# One at a time, so that they leave Discord's rate limit to the posts.
_look_ups = Turns()


def _can_read(channel: object, may: discord.Permissions) -> bool:
    is_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return may.view_channel and may.read_message_history and (may.connect or not is_voice)


def new_place(interaction: discord.Interaction) -> Placed:
    """For a round or a tournament that this interaction makes."""
    channel, message = interaction.channel, interaction.message
    assert channel is not None
    parent_id = (
        channel.parent_id if isinstance(channel, discord.Thread) and not channel.is_private() else None
    )
    # A draft's button may be pressed twice, and opens one round.
    own_id = message.id if message and is_under_a_draft(interaction) else interaction.id
    return Placed(own_id, guild_id_of(interaction), channel.id, parent_id or channel.id)


def viewer(interaction: discord.Interaction) -> Viewer:
    """The member with the channels that they can read, as far as is known without asking Discord."""
    guild_id, member = guild_id_of(interaction), interaction.user
    if interaction.permissions.administrator:
        return Viewer(guild_id, member.id, None)
    readable = set()
    if isinstance(member, discord.Member):
        readable = {
            each.id for each in member.guild.channels if _can_read(each, each.permissions_for(member))
        }
    if interaction.channel_id and _can_read(interaction.channel, interaction.permissions):
        readable.add(interaction.channel_id)
    return Viewer(guild_id, member.id, frozenset(readable))


async def thorough_viewer(interaction: discord.Interaction) -> Viewer:
    """Also with their own rounds in deleted channels, and in the private threads that they are still in."""
    known = viewer(interaction)
    if known.channel_ids is None:
        return known
    others = await desk_of(interaction).database.read(queries.own_audiences, known) - known.channel_ids
    reached = [each for each in others if await _opener_reaches(interaction, each)]
    return replace(known, own_channel_ids=frozenset(reached))


async def _opener_reaches(interaction: discord.Interaction, channel_id: int) -> bool:
    member = interaction.user
    if not isinstance(member, discord.Member) or member.guild.get_channel(channel_id):
        return False
    async with _look_ups.take():
        try:
            # An archived thread is as absent from the cache as a deleted channel.
            channel = member.guild.get_thread(channel_id) or await member.guild.fetch_channel(channel_id)
        except discord.HTTPException as error:
            return isinstance(error, discord.NotFound)
        return isinstance(channel, discord.Thread) and await _reads_thread(member, channel)


async def _reads_thread(member: discord.Member, thread: discord.Thread) -> bool:
    if thread.parent is None or not _can_read(thread, may := thread.permissions_for(member)):
        return False
    try:
        return may.manage_threads or bool(await thread.fetch_member(member.id))
    except discord.HTTPException:
        return False


async def readable_round(interaction: discord.Interaction, round_id: int) -> Round:
    round_ = await _stored(interaction, round_id)
    await _check_readable(interaction, round_)
    return round_


async def held_round(interaction: discord.Interaction, round_id: int) -> Round:
    """For a button that shows no more than its card does. In the round's channel, having it is enough."""
    round_ = await _stored(interaction, round_id)
    if interaction.channel_id != round_.channel_id:
        await _check_readable(interaction, round_)
    return round_


async def held_tournament(interaction: discord.Interaction, tournament_id: int) -> Tournament:
    """For a button. In the tournament's channel, having it is enough."""
    member = viewer(interaction)
    if member.channel_ids is not None and interaction.channel_id:
        member = replace(member, channel_ids=member.channel_ids | {interaction.channel_id})
    return await desk_of(interaction).database.read(tournaments.find, member, tournament_id)


async def _stored(interaction: discord.Interaction, round_id: int) -> Round:
    anyone = Viewer(guild_id_of(interaction), interaction.user.id, None)
    return await desk_of(interaction).database.read(queries.find, anyone, round_id)


async def _check_readable(interaction: discord.Interaction, round_: Round) -> None:
    readable = viewer(interaction).channel_ids
    if readable is None or readable & {round_.channel_id, round_.audience_id}:
        return
    is_own = round_.opener is not None and round_.opener.id == interaction.user.id
    if not (is_own and await _opener_reaches(interaction, round_.audience_id)):
        raise Refused(queries.NO_SUCH_ROUND)


def moderates(interaction: discord.Interaction, place: Placed) -> bool:
    """A moderator is anyone who may manage messages in the round's or the tournament's channel."""
    member = interaction.user
    if interaction.permissions.administrator:
        return True
    if interaction.channel_id == place.channel_id or not isinstance(member, discord.Member):
        return interaction.permissions.manage_messages
    channel = member.guild.get_channel(place.audience_id)
    return channel is not None and channel.permissions_for(member).manage_messages
