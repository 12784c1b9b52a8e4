"""Answers and refusals as Markdown that fits a message."""

from collections.abc import Sequence
from os.path import commonprefix
from string import ascii_uppercase

from bot.chat import sizes
from bot.chat.markup import escape, length, one_line
from bot.chat.quoting import SMALL
from bot.reply import Answer, Refusal

_LISTED_COMMAND = 160
_CAUSE_OF_DOUBT = 400


def body(reply: Answer | Refusal, room: int) -> str:
    """The bold number and its line, for each question; or the cause of a refusal, and any guesses."""
    if isinstance(reply, Refusal) and reply.guesses:
        return doubt(reply.error, [(guess.headline, guess.explanation) for guess in reply.guesses], room)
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


def doubt(cause: str, readings: Sequence[tuple[str, str]], room: int) -> str:
    """The question, then each reading's number and its words, lettered as their buttons are."""
    asked = escape(cause, _CAUSE_OF_DOUBT)
    share = (room - length(asked)) // len(readings) - len("\nA. **** · ")
    lines = [asked]
    for letter, (number, words) in zip(ascii_uppercase, readings, strict=False):
        mark, shown = f"{letter}. " if readings[1:] else "", escape(number, share // 2)
        lines.append(f"{mark}**{shown}** · {escape(one_line(words), share - length(shown))}")
    return "\n".join(lines)


def reading_labels(numbers: Sequence[str]) -> list[str]:
    labels = []
    for mark, number in zip(ascii_uppercase if numbers[1:] else ["Yes"], numbers, strict=False):
        # Half a number would be a wrong number.
        label = f"{mark}: {number}"
        labels.append(label if length(label) <= sizes.BUTTON_LABEL_SHOWN else mark)
    return labels


def examples(commands: Sequence[str]) -> list[str]:
    """Marked as examples, and never buttons: their numbers aren't the member's."""
    return [f"{SMALL}For example: {' or '.join(f'`{command}`' for command in commands)}"] if commands else []


def offers(question: str, reply: Answer | Refusal) -> tuple[list[str], list[str]]:
    """A label for each suggestion's button, and the small lines that go above the buttons."""
    if isinstance(reply, Refusal) and reply.guesses:
        return reading_labels([guess.headline for guess in reply.guesses]), []
    labels, lines = _suggested(question, reply.suggestions)
    return labels, lines + examples(reply.examples if isinstance(reply, Refusal) else ())


def _suggested(question: str, suggestions: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines spell the commands out, if a label can't show the change."""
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
    """Within an embed's description. What grows with the question is cut to fit, the longest part most."""
    headings = [f"**{title}**\n" for title, _ in answer.why]
    texts = [text for _, text in answer.why]
    room = sizes.EMBED_DESCRIPTION - length("\n\n".join(headings))
    for done, index in enumerate(sorted(range(len(texts)), key=lambda index: len(texts[index]))):
        texts[index] = escape(texts[index], room // (len(texts) - done))
        room -= length(texts[index])
    return "\n\n".join(heading + text for heading, text in zip(headings, texts, strict=True))


def changed(answer: Answer) -> str:
    now = escape(answer.headline, sizes.CONTENT // 2)
    return f"I've been updated since that answer. Read as below, it now comes to **{now}**."
