"""What the readers of entries share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from bot.ask import ask
from bot.reading.draft import Draft
from bot.reply import Answer, Refusal
from bot.sizing import check_size
from grammar.nodes import Unreadable
from grammar.parsing import Message

Entry = TypeVar("Entry")

#: Each is a button, and a row of five needs one for none of them.
MOST_READINGS = 4


@dataclass(frozen=True)
class Doubt:
    """An entry that may mean any of these. None counts until the member picks it."""

    cause: str
    #: Words that surely mean each, with anything that tells it from the others.
    readings: dict[str, str]


def bare(rule: str, text: str, now: datetime) -> Draft | None:
    """The entry as a bare value of entries.lark, if it is one. Raises `Unreadable`."""
    check_size(text)
    parse = next(iter(Message(text).parses((rule,), guessing=False)), None)
    return Draft(text, now, parse.tree) if parse else None


def asked(text: str, now: datetime, need: Refusal) -> Answer | Refusal:
    """The entry as an `/ask` message. `need` replaces a refusal that points at nothing."""
    answer = ask(text, now)
    return need if isinstance(answer, Refusal) and not (answer.span or answer.suggestions) else answer


def with_working_offers(
    result: Entry | Refusal, read: Callable[[str], object], examples: Sequence[str]
) -> Entry | Refusal:
    """What `/ask` would offer may be no use in a form."""
    if not isinstance(result, Refusal):
        return result
    working = tuple(offer for offer in result.suggestions if not isinstance(read(offer), Refusal))
    guesses = tuple(guess for guess in result.guesses if guess.reading in working)
    if result.guesses and not guesses:
        return Refusal("I can't use that as an answer to this round.", examples=tuple(examples))
    return replace(result, suggestions=working, guesses=guesses, examples=() if working else tuple(examples))


def refused(fault: Unreadable) -> Refusal:
    return Refusal(fault.cause, fault.span, fault.offers)
