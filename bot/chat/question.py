"""A question as a reply and its buttons keep it.

A button carries the moment of asking, and the reply quotes the question. Asking that again gives the same
reply, so buttons outlive the process and no question is stored.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Self

import discord

from bot.ask import ask
from bot.chat.quoting import earlier_of, headlines_of, question_of
from bot.reply import Answer, Refusal

#: Sets the readings of a guess apart from the other buttons under a reply.
READING_STYLE = discord.ButtonStyle.primary
_NUMBER = re.compile(r"[-−]?\d[\d,.]*(?:%|[kMB]\b)?")


@dataclass(frozen=True)
class Question:
    text: str
    asked_at: datetime
    #: The command of the answer that it may follow up.
    after: str | None = None

    @classmethod
    def now(cls, text: str, after: str | None = None) -> Self:
        return cls(text, this_second(), after)

    @classmethod
    def quoted_in(cls, message: discord.Message, asked_at: datetime) -> Self:
        return cls(question_of(message), asked_at, earlier_of(message))

    def reply(self) -> Answer | Refusal:
        return ask(self.text, self.asked_at, self.after)

    def settled(self) -> tuple["Question", Answer | Refusal]:
        """What to quote, with its reply. `after` stays only if the reply depends on it."""
        reply, alone = self.reply(), replace(self, after=None)
        if isinstance(reply, Answer) and reply.is_follow_up:
            # Asked as its buttons will ask it, so that they find the same suggestions.
            whole = replace(alone, text=reply.reading)
            return whole, whole.reply()
        if self.after and isinstance(reply, Refusal) and self._is_about_the_earlier(reply):
            return self, reply
        return alone, reply

    def _is_about_the_earlier(self, refusal: Refusal) -> bool:
        """Not if it would be the same with nothing earlier, nor if it is what an empty message gets."""
        others = (other.reply() for other in (replace(self, after=None), replace(self, text="")))
        said = refusal.error, refusal.suggestions
        return not any(
            isinstance(other, Refusal) and (other.error, other.suggestions) == said for other in others
        )


def this_second() -> datetime:
    """Whole seconds, as a button keeps them."""
    return discord.utils.utcnow().replace(microsecond=0)


def stamp(moment: datetime) -> str:
    return str(int(moment.timestamp()))


def moment_of(stamped: str) -> datetime:
    return datetime.fromtimestamp(int(stamped), UTC)


def checksum(command: str) -> str:
    """A command may be too long for a button's id, which therefore names it by this."""
    return f"{zlib.crc32(command.encode()):08x}"


def is_shown(answer: Answer, message: discord.Message) -> bool:
    """Whether the message gives this answer's numbers, however the words around them are put."""
    return _NUMBER.findall(answer.headline) == _NUMBER.findall(" ".join(headlines_of(message)))


def answer_in(message: discord.Message, asked_at: datetime, *, or_likeliest: bool = False) -> Answer | None:
    """The answer that this reply of ours gave. Where an upgrade doubts its words, its number settles them."""
    reply = Question.quoted_in(message, asked_at).reply()
    readings = (reply,) if isinstance(reply, Answer) else reply.guesses
    shown = next((answer for answer in readings if is_shown(answer, message)), None)
    return shown or (readings[0] if isinstance(reply, Answer) or (readings and or_likeliest) else None)


def suggestion_in(message: discord.Message, asked_at: datetime, named: str, label: str) -> Question | None:
    """What a button names by checksum. An upgrade may reword a suggestion, but a short one is its label."""
    offered = (label, *Question.quoted_in(message, asked_at).reply().suggestions)
    return next((Question(command, asked_at) for command in offered if checksum(command) == named), None)


def _buttons(message: discord.Message) -> Iterator[tuple[discord.Button, str, datetime]]:
    """Each with its action and the moment of asking."""
    for row in message.components:
        for button in row.children if isinstance(row, discord.ActionRow) else ():
            parts = re.fullmatch(r"ask:(\w+):(\d+)", button.custom_id or "")
            if parts and isinstance(button, discord.Button):
                yield button, parts[1], moment_of(parts[2])


def has_readings(message: discord.Message) -> bool:
    """Whether this message of ours is an answer or a guess, and not a refusal or the help."""
    return any(action == "why" or button.style is READING_STYLE for button, action, _ in _buttons(message))


def question_after(message: discord.Message, text: str) -> Question:
    """What `text` asks when it follows this message of ours. After a guess, "yes" or "B" is that button."""
    for button, action, asked_at in _buttons(message):
        if action == "why":
            answer = answer_in(message, asked_at)
            return Question.now(text, answer.reading if answer else None)
        mark = (button.label or "").partition(":")[0]
        is_named = button.style is READING_STYLE and mark.casefold() == text.casefold().rstrip(".!")
        if is_named and (picked := suggestion_in(message, asked_at, action, "")):
            return picked
    return Question.now(text, earlier_of(message))
