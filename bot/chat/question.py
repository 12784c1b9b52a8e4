"""A question as a reply and its buttons keep it.

A button carries the moment of asking, and the reply quotes the question. Asking that again gives the same
reply, so buttons outlive the process and no question is stored.
"""

import re
import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Self

import discord

from bot.ask import ask
from bot.chat.quoting import earlier_of, headlines_of, question_of
from bot.reply import Answer, Refusal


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
        return not any(isinstance(other, Refusal) and (other.error, other.suggestions) == said for other in others)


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
    """Whether the message gives this answer's numbers, however they are spaced."""
    return "".join(answer.headline.split()) == "".join(" · ".join(headlines_of(message)).split())


def answer_in(message: discord.Message, asked_at: datetime, *, or_likeliest: bool = False) -> Answer | None:
    """The answer that this reply of ours gave. Where an upgrade doubts its words, its number settles them."""
    reply = Question.quoted_in(message, asked_at).reply()
    readings = (reply,) if isinstance(reply, Answer) else reply.guesses
    shown = next((answer for answer in readings if is_shown(answer, message)), None)
    return shown or (readings[0] if isinstance(reply, Answer) or (readings and or_likeliest) else None)


def command_in(message: discord.Message) -> str | None:
    """What a reply to this message of ours follows up."""
    for row in message.components:
        for button in row.children if isinstance(row, discord.ActionRow) else ():
            # Every answer has this button, and nothing else does.
            if why := re.fullmatch(r"ask:why:(\d+)", button.custom_id or ""):
                answer = answer_in(message, moment_of(why[1]))
                return answer.reading if answer else None
    return earlier_of(message)
