"""One try at a post: sending it once only, or editing it if it is a card."""

import zlib
from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat.rounds.composing import compose, mark_of
from bot.rounds import outbox
from bot.rounds.database import Database
from bot.rounds.debts import PostKind
from bot.rounds.outbox import Post

_CLOCK_SLACK = timedelta(minutes=1)
_HISTORY_SEARCHED = 500


async def send(client: discord.Client, database: Database, post: Post) -> int:
    """Returns the message's id."""
    subject = post.subject
    channel = client.get_partial_messageable(subject.channel_id, guild_id=subject.guild_id)
    is_a_card = post.kind in (PostKind.CARD, PostKind.TABLE)
    message_id = subject.card_message_id if is_a_card else None
    if message_id is None and post.attempts > 1:
        message_id = await _already_sent(client, channel, post)
    if message_id is None:
        # The nonce covers discord.py's own retries, but Discord keeps it for only a few minutes.
        nonce = f"{subject.id:x}{zlib.crc32(mark_of(post).encode()):x}"
        return (await channel.send(**await compose(database, post), nonce=nonce)).id
    if is_a_card and not subject.card_deleted:
        card, nobody = channel.get_partial_message(message_id), discord.AllowedMentions.none()
        try:
            await card.edit(**await compose(database, post), allowed_mentions=nobody)
        except discord.NotFound:
            await database.write(outbox.note_card_deleted, subject)
    return message_id


async def _already_sent(
    client: discord.Client, channel: discord.PartialMessageable, post: Post
) -> int | None:
    """An earlier try may have arrived although its process never heard so."""
    ending = f":{post.subject.id}:{mark_of(post)}"
    with suppress(discord.Forbidden):
        async for message in channel.history(
            after=post.first_tried_at - _CLOCK_SLACK, limit=_HISTORY_SEARCHED
        ):
            controls = (control for row in message.components for control in getattr(row, "children", ()))
            if message.author == client.user and any(
                (control.custom_id or "").endswith(ending) for control in controls
            ):
                return message.id
    return None
