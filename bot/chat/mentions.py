"""Questions sent as ordinary messages: a mention in a server, or any DM."""

import asyncio
from datetime import timedelta
from weakref import WeakValueDictionary

import discord

from bot.chat.answering import Parts, compose
from bot.chat.flood import Allowance, LimitedClient, slow_down
from bot.chat.pacing import take_turn
from bot.chat.question import Question
from bot.chat.quoting import question_of
from bot.chat.reading import own_ids, question_in, text_of
from bot.chat.responding import APOLOGY, at_work, report, view_of
from bot.chat.retrying import persistently

ROLE_NOT_ME = "That mention is of my role, so Discord hides the message from me. Mention me, or use `/ask`."
_RECENT_EDIT = timedelta(minutes=10)


class Mentions:
    def __init__(self, client: LimitedClient) -> None:
        self._client = client
        self._notices = Allowance(1)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def on_message(self, message: discord.Message) -> None:
        if not self._is_for_me(message) or not _permissions(message).send_messages:
            return
        at_work()
        try:
            # An edit waits for the reply that it has to change.
            async with self._turns.setdefault(message.id, asyncio.Lock()):
                await self._answer(message)
        except Exception as error:
            await report(error, lambda: _send(message, _plain(APOLOGY), attempt="sorry"))

    async def on_edit(self, message: discord.Message) -> None:
        # Discord also reports a link's preview or a pin as an edit.
        if message.edited_at is not None and discord.utils.utcnow() - message.edited_at < _RECENT_EDIT:
            await self.on_message(message)

    def _is_for_me(self, message: discord.Message) -> bool:
        if message.author.bot or message.is_system():
            return False
        if isinstance(message.channel, discord.DMChannel):
            return True
        # Not `message.mentions`, which also holds the bot when someone replies "thanks" to it.
        mentioned = (*message.raw_mentions, *(role.id for role in message.role_mentions))
        return bool(mentioned) and not own_ids(self._client, message.guild).isdisjoint(mentioned)

    async def _answer(self, message: discord.Message) -> None:
        in_dm = isinstance(message.channel, discord.DMChannel)
        if wait := self._client.message_allowance.take(message.author.id):
            # A channel has no private reply, and Discord's terms forbid an unasked DM.
            if in_dm and not self._notices.take(message.author.id):
                await _send(message, _plain(slow_down(wait)))
            return
        await take_turn(message.author.id, len(text_of(message)))
        question = Question.now(question_in(text_of(message), own_ids(self._client, message.guild)))
        if in_dm or message.content:
            parts = compose(question, question.reply(), in_server=not in_dm)
        else:
            parts = _plain(ROLE_NOT_ME)
        earlier = await persistently(lambda: self._reply_to(message)) if message.edited_at else None
        if earlier is None:
            await _send(message, parts)
        elif question_of(earlier) != question.text:
            await persistently(lambda: earlier.edit(**parts))

    async def _reply_to(self, message: discord.Message) -> discord.Message | None:
        """Looked up in the channel, so that it is found after a restart too."""
        if _permissions(message).read_message_history:
            async for later in message.channel.history(after=message, limit=100):
                replies = later.reference is not None and later.reference.message_id == message.id
                # "Estimate this" points at its target in the same way.
                if replies and later.author == self._client.user and later.interaction_metadata is None:
                    return later
        return None


def _plain(markdown: str) -> Parts:
    return Parts(content=markdown, embeds=[], view=view_of())


def _permissions(message: discord.Message) -> discord.Permissions:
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


async def _send(message: discord.Message, parts: Parts, attempt: str = "") -> None:
    # Discord posts one message per nonce, so a retry can't answer twice.
    nonce = f"{hash((message.id, message.edited_at, attempt)):x}"
    if _permissions(message).read_message_history:
        reference = message.to_reference(fail_if_not_exists=False)
        await persistently(lambda: message.channel.send(**parts, nonce=nonce, reference=reference))
    else:
        await persistently(lambda: message.channel.send(**parts, nonce=nonce))
