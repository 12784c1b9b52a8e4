"""The question, quoted with its reply. Buttons read it back from there, so nothing has to be stored."""

import re
from itertools import takewhile

import discord

from bot import limits
from bot.chat import sizes
from bot.chat.markup import escape, length, one_line

OUT_OF_DATE = "I can't work that answer out again from this message. Please ask it afresh."
SMALL = "-# "
_WHOLE_QUESTION = "The question"
_AFTER = f"{SMALL}*After:* "
_AFTER_IN_FOOTER = "After: "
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


def quote_earlier(command: str) -> str:
    """The line above a quote that makes sense only after `command`. No escaped text begins as it does."""
    return _AFTER + escape(one_line(command))


def long_quote(question: str, earlier: str | None = None) -> list[discord.Embed]:
    """For a question that leaves no room for its reply. An embed holds the longest, escapes and all."""
    if len(question) > limits.MESSAGE_CHARACTERS:
        return []
    embed = discord.Embed(title=_WHOLE_QUESTION, description=escape(question))
    room = min(sizes.EMBED_FOOTER, sizes.EMBED_TOTAL - length(f"{embed.title}{embed.description}"))
    footer = f"{_AFTER_IN_FOOTER}{earlier}"
    return [embed.set_footer(text=footer) if earlier and length(footer) <= room else embed]


def _embed_of(message: discord.Message) -> discord.Embed:
    return next((embed for embed in message.embeds if embed.title == _WHOLE_QUESTION), discord.Embed())


def question_of(message: discord.Message) -> str:
    """The text that `ask` was given for this reply of ours, or "" if a moderator has removed its embed."""
    lines = takewhile(lambda line: line.startswith(SMALL), message.content.split("\n"))
    quoted = "\n".join(line.removeprefix(SMALL) for line in lines if not line.startswith(_AFTER))
    return _unescaped(quoted or _embed_of(message).description or "")


def earlier_of(message: discord.Message) -> str | None:
    """The command that the quoted text follows up, where the quote isn't whole without it."""
    if message.content.startswith(_AFTER):
        return _unescaped(message.content.partition("\n")[0].removeprefix(_AFTER))
    return (_embed_of(message).footer.text or "").removeprefix(_AFTER_IN_FOOTER) or None


def _unescaped(markdown: str) -> str:
    return _ESCAPE_OR_MARK.sub(r"\1", markdown)


def headlines_of(message: discord.Message) -> list[str]:
    return [_unescaped(headline) for headline in _HEADLINE.findall(message.content)]
