"""A question as a reply and its buttons keep it.

A button carries the moment of asking, and the reply quotes the question. Asking that again gives the same
reply, so buttons outlive the process and no question is stored.
"""

import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

import discord

from bot.ask import ask
from bot.chat.quoting import headlines_of, question_of
from bot.reply import Answer, Refusal


@dataclass(frozen=True)
class Question:
    text: str
    asked_at: datetime

    @classmethod
    def now(cls, text: str) -> Self:
        return cls(text, this_second())

    def reply(self) -> Answer | Refusal:
        return ask(self.text, self.asked_at)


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
    return [result.headline for result in answer.results] == headlines_of(message)


def answer_in(message: discord.Message, asked_at: datetime) -> Answer | None:
    """The answer that this reply of ours gave. Where an upgrade doubts its words, its number settles them."""
    reply = Question(question_of(message), asked_at).reply()
    if isinstance(reply, Answer):
        return reply
    return next((guess for guess in reply.guesses if is_shown(guess, message)), None)
