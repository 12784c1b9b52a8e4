"""The question, quoted with its reply. Buttons read it back from there, so nothing has to be stored."""

import re
from itertools import takewhile

import discord

from bot import limits
from bot.chat.markup import escape

OUT_OF_DATE = "I can't work that answer out again from this message. Please ask it afresh."
SMALL = "-# "
_WHOLE_QUESTION = "The question"
_ESCAPE_OR_MARK = re.compile(r"\\(.)|[*_]")
_HEADLINE = re.compile(r"^\*\*(.+)\*\*$", re.MULTILINE)


def quote(question: str, spot: tuple[int, int] | None = None) -> str:
    """Each line in small text, with the words at `spot` bold and underlined."""
    start, end = spot or (0, 0)
    lines = []
    for line in re.finditer(r"[^\n]+", question):
        left, right = (max(edge - line.start(), 0) for edge in (start, end))
        lines.append(SMALL + _marked(line[0], left, right))
    return "\n".join(lines)


def _marked(line: str, left: int, right: int) -> str:
    words = line[left:right].strip()
    if not words:
        return escape(line)
    left = line.index(words, left)
    return f"{escape(line[:left])}__**{escape(words)}**__{escape(line[left + len(words) :])}"


def long_quote(question: str) -> list[discord.Embed]:
    """For a question that leaves no room for its reply. An embed holds the longest, escapes and all."""
    if len(question) > limits.MESSAGE_CHARACTERS:
        return []
    return [discord.Embed(title=_WHOLE_QUESTION, description=escape(question))]


def question_of(message: discord.Message) -> str:
    """The text that `ask` was given for this reply of ours, or "" if a moderator has removed its embed."""
    lines = takewhile(lambda line: line.startswith(SMALL), message.content.split("\n"))
    quoted = "\n".join(line.removeprefix(SMALL) for line in lines)
    embedded = (embed.description or "" for embed in message.embeds if embed.title == _WHOLE_QUESTION)
    return _ESCAPE_OR_MARK.sub(r"\1", quoted or next(embedded, ""))


def headlines_of(message: discord.Message) -> list[str]:
    return [_ESCAPE_OR_MARK.sub(r"\1", headline) for headline in _HEADLINE.findall(message.content)]
