"""The question, quoted above its reply. The quote is also where buttons get the question back from."""

import discord

from bot.chat.markup import escape, unescape

_SMALL = "-# "


def quote(question: str) -> str:
    return _SMALL + escape(question)


def question_of(message: discord.Message) -> str:
    """The text that `ask` was given for this reply of ours."""
    return unescape(message.content.partition("\n")[0].removeprefix(_SMALL))
