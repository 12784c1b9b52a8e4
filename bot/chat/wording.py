"""Answers and refusals as Markdown that fits a message."""

from collections.abc import Sequence
from os.path import commonprefix

from bot.chat import sizes
from bot.chat.markup import escape, length, one_line
from bot.chat.quoting import SMALL
from bot.reply import Answer, Refusal

_LISTED_COMMAND = 160


def body(reply: Answer | Refusal, room: int) -> str:
    """The bold number and its line, for each question; or the cause of a refusal."""
    if isinstance(reply, Refusal):
        return escape(reply.error, room)
    whole = "\n".join(f"**{escape(result.headline)}**\n{escape(result.line)}" for result in reply.results)
    if length(whole) <= room:
        return whole
    share = room // len(reply.results) - len("****\n\n")
    parts = []
    for result in reply.results:
        headline = escape(result.headline, share // 2)
        parts.append(f"**{headline}**\n{escape(result.line, share - length(headline))}")
    return "\n".join(parts)


def offers(question: str, suggestions: Sequence[str]) -> tuple[list[str], list[str]]:
    """A label for each suggestion's button, and lines that spell them out where a phone would cut a label."""
    commands = [one_line(suggestion) for suggestion in suggestions]
    if all(length(command) <= sizes.BUTTON_LABEL_SHOWN for command in commands):
        return commands, []
    labels = [f"Try {number}" for number in range(1, len(commands) + 1)] if commands[1:] else ["Try this"]
    lines = [
        f"{SMALL}{label}: {escape(_from_the_change(command, one_line(question)), _LISTED_COMMAND)}"
        for label, command in zip(labels, commands, strict=True)
    ]
    return labels, lines


def _from_the_change(command: str, question: str) -> str:
    """A command too long to list starts a few words before it parts from the question."""
    if length(command) <= _LISTED_COMMAND:
        return command
    unchanged = len(commonprefix([command, question]))  # noqa: RUF071
    start = command.rfind(" ", 0, max(unchanged - 20, 0))
    return "…" + command[start:] if start > 0 else command


def why(answer: Answer) -> str:
    """Within an embed's description: only the working grows with the question, so only it is ever cut."""
    (first_title, working), *rest = answer.why
    tail = "".join(f"\n\n**{title}**\n{escape(text)}" for title, text in rest)
    head = f"**{first_title}**\n"
    return head + escape(working, sizes.EMBED_DESCRIPTION - length(head + tail)) + tail
