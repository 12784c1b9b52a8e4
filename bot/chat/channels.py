"""Looking things up in a message's channel, and replying there."""

from contextlib import suppress

import discord

from bot.chat.question import has_readings
from bot.chat.responding import Parts
from bot.chat.retrying import persistently

#: How many messages back a DM's last answer may be.
_LOOK_BACK = 20


def in_dm(message: discord.Message) -> bool:
    return isinstance(message.channel, discord.DMChannel)


def permissions_in(message: discord.Message) -> discord.Permissions:
    """Checked before sending, because Discord bans an address that is refused too often."""
    channel, guild = message.channel, message.guild
    if guild is not None and guild.me is not None:
        if isinstance(channel, discord.abc.GuildChannel):
            return channel.permissions_for(guild.me)
        if isinstance(channel, discord.Thread) and channel.parent is not None:
            permissions = channel.permissions_for(guild.me)
            permissions.send_messages = permissions.send_messages_in_threads
            return permissions
    return discord.Permissions(send_messages=True, read_message_history=True)


async def message_followed(
    message: discord.Message, client: discord.Client, before: discord.Message | None
) -> discord.Message | None:
    """Our message that this one replies to; or in a DM, our last answer or guess."""
    target = await _replied_to(message) if message.type is discord.MessageType.reply else None
    if target and target.author == client.user:
        return target
    if in_dm(message):
        async for earlier in message.channel.history(limit=_LOOK_BACK, before=before):
            if earlier.author == client.user and has_readings(earlier):
                return earlier
    return None


async def _replied_to(message: discord.Message) -> discord.Message | None:
    assert message.reference is not None
    target, target_id = message.reference.resolved, message.reference.message_id
    # Discord doesn't always send it along.
    if target is None and target_id and permissions_in(message).read_message_history:
        with suppress(discord.NotFound):
            return await message.channel.fetch_message(target_id)
    return target if isinstance(target, discord.Message) else None


async def send_reply(message: discord.Message, parts: Parts, attempt: str = "") -> None:
    # Discord posts one message per nonce, so a retry can't answer twice.
    nonce = f"{hash((message.id, message.edited_at, attempt)):x}"
    if permissions_in(message).read_message_history:
        reference = message.to_reference(fail_if_not_exists=False)
        await persistently(lambda: message.channel.send(**parts, nonce=nonce, reference=reference))
    else:
        await persistently(lambda: message.channel.send(**parts, nonce=nonce))
