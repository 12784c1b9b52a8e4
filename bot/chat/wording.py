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
    """A label for each suggestion's button, and lines to spell them out if a label can't show the change."""
    commands, question = [one_line(suggestion) for suggestion in suggestions], one_line(question)
    labels = [_shortened(command, question, sizes.BUTTON_LABEL_SHOWN) for command in commands]
    if all(length(label) <= sizes.BUTTON_LABEL_SHOWN for label in labels):
        return labels, []
    labels = [f"Try {number}" for number in range(1, len(commands) + 1)] if commands[1:] else ["Try this"]
    lines = [
        f"{SMALL}{label}: {escape(_shortened(command, question, _LISTED_COMMAND), _LISTED_COMMAND)}"
        for label, command in zip(labels, commands, strict=True)
    ]
    return labels, lines


def _shortened(command: str, question: str, room: int) -> str:
    """Drops leading words to fit `room`, up to two words before the command departs from the question."""
    words = command.split(" ")
    shared = len(commonprefix([words, question.split(" ")]))  # noqa: RUF071
    shown = command
    for dropped in range(1, shared - 1):
        if len(shown) <= room:
            break
        shown = "…" + " ".join(words[dropped:])
    return shown


def why(answer: Answer) -> str:
    """Within an embed's description: only the working grows with the question, so only it is ever cut."""
    (first_title, working), *rest = answer.why
    tail = "".join(f"\n\n**{title}**\n{escape(text)}" for title, text in rest)
    head = f"**{first_title}**\n"
    return head + escape(working, sizes.EMBED_DESCRIPTION - length(head + tail)) + tail
