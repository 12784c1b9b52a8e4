"""Questions sent as ordinary messages: a mention in a server, a reply to an answer, or any DM."""

import asyncio
from datetime import timedelta
from weakref import WeakValueDictionary

import discord

from bot.ask import asks_for_help
from bot.chat.answering import compose
from bot.chat.channels import in_dm, message_followed, permissions_in, send_reply
from bot.chat.flood import Allowance, LimitedClient, slow_down
from bot.chat.help import overview
from bot.chat.pacing import take_turn
from bot.chat.question import Question, question_after
from bot.chat.quoting import question_of
from bot.chat.reading import own_ids, question_in, text_of
from bot.chat.responding import APOLOGY, Parts, at_work, report, view_of
from bot.chat.retrying import persistently
from bot.reply import Answer, Refusal

ROLE_NOT_ME = "That mention is of my role, so Discord hides the message from me. Mention me, or use `/ask`."
_RECENT_EDIT = timedelta(minutes=10)


class Mentions:
    def __init__(self, client: LimitedClient) -> None:
        self._client = client
        self._notices = Allowance(1)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def on_message(self, message: discord.Message) -> None:
        if not self._is_for_me(message) or not permissions_in(message).send_messages:
            return
        at_work()
        try:
            # An edit waits for the reply that it has to change, and a DM for the answer that it may follow.
            queue = message.channel.id if in_dm(message) else message.id
            async with self._turns.setdefault(queue, asyncio.Lock()):
                await self._answer(message)
        except Exception as error:
            await report(error, lambda: send_reply(message, _plain(APOLOGY), attempt="sorry"))

    async def on_edit(self, message: discord.Message) -> None:
        # Discord also reports a link's preview or a pin as an edit.
        if message.edited_at is not None and discord.utils.utcnow() - message.edited_at < _RECENT_EDIT:
            await self.on_message(message)

    def _is_for_me(self, message: discord.Message) -> bool:
        if message.author.bot or message.is_system():
            return False
        # Discord shows us the words of a reply only if it pings us.
        pings = bool(message.content and message.reference) and self._client.user in message.mentions
        return pings or self._is_addressed(message)

    def _is_addressed(self, message: discord.Message) -> bool:
        # Not `message.mentions`, which also holds the bot when someone replies "thanks" to it.
        mentioned = (*message.raw_mentions, *(role.id for role in message.role_mentions))
        return in_dm(message) or not own_ids(self._client, message.guild).isdisjoint(mentioned)

    async def _answer(self, message: discord.Message) -> None:
        if wait := self._client.message_allowance.take(message.author.id):
            # A channel has no private reply, and Discord's terms forbid an unasked DM.
            if in_dm(message) and not self._notices.take(message.author.id):
                await send_reply(message, _plain(slow_down(wait)))
            return
        own = await persistently(lambda: self._reply_to(message)) if message.edited_at else None
        followed = await persistently(lambda: message_followed(message, self._client, own))
        await take_turn(message.author.id, len(text_of(message)) + len(followed.content if followed else ""))
        if (parts := self._parts(message, followed)) is None:
            return
        if own is None:
            await send_reply(message, parts)
        elif own.content != parts["content"] or parts["embeds"]:
            await persistently(lambda: own.edit(**parts))

    def _parts(self, message: discord.Message, followed: discord.Message | None) -> Parts | None:
        """None where silence is better: most replies to an answer are talk among members."""
        if not in_dm(message) and not message.content:
            return _plain(ROLE_NOT_ME)
        is_addressed = self._is_addressed(message)
        if not is_addressed and not (followed and question_of(followed)):
            return None
        text = question_in(text_of(message), own_ids(self._client, message.guild))
        if asks_for_help(text):
            return overview()
        question, reply = (question_after(followed, text) if followed else Question.now(text)).settled()
        if is_addressed or _asks(text, question, reply):
            return compose(question, reply, in_server=not in_dm(message))
        return None

    async def _reply_to(self, message: discord.Message) -> discord.Message | None:
        """Looked up in the channel, so that it is found after a restart too."""
        if permissions_in(message).read_message_history:
            async for later in message.channel.history(after=message, limit=100):
                replies = later.reference is not None and later.reference.message_id == message.id
                # "Estimate this" points at its target in the same way.
                if replies and later.author == self._client.user and later.interaction_metadata is None:
                    return later
        return None


def _asks(typed: str, question: Question, reply: Answer | Refusal) -> bool:
    """Whether a reply to us is a question, and not a remark such as "10 of 10" or "mine lasted 2 years"."""
    if isinstance(reply, Refusal):
        return "?" in typed and bool(question.after or reply.suggestions)
    is_follow_up = question.text != typed
    return is_follow_up or "?" in typed or bool(reply.request.questions)


def _plain(markdown: str) -> Parts:
    return Parts(content=markdown, embeds=[], view=view_of())
