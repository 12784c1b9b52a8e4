"""The corrected commands that a refusal offers. Each is tried first."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice

from bot import limits
from bot.choice import Answered, Guessed, guessed, sure, surely
from bot.refusals import misspelt
from grammar.nodes import Unreadable
from grammar.parsing import Message
from grammar.spelling import nearest_keyword

_MOST_DOUBTED_WORDS = 4


def that_run(offers: Iterable[str], text: str, now: datetime) -> tuple[str, ...]:
    tidied = dict.fromkeys(" ".join(offer.split()) for offer in offers)
    candidates = [offer for offer in tidied if offer != text and len(offer) <= limits.SUGGESTION_CHARACTERS]
    return tuple(islice(filter(None, (_runnable(offer, now) for offer in candidates)), limits.SUGGESTIONS))


def _runnable(offer: str, now: datetime) -> str | None:
    """The offer if it is sure; or else the command that all its words likeliest mean."""
    try:
        message = Message(offer)
        found = sure(message, now) or guessed(message, now)
    except Unreadable:
        return None
    if isinstance(found, Guessed) and not found.answers[0].reading.skipped:
        command = str(found.answers[0].solution.request)
        return command if surely(command, now) else None
    return offer if isinstance(found, Answered) else None


def check_near_misses(message: Message, now: datetime) -> None:
    """A word that is nearly a keyword explains a doubtful message, if the keyword makes it sure."""
    if len(message.unknown_words) > _MOST_DOUBTED_WORDS:
        return
    for word in message.unknown_words:
        if keyword := nearest_keyword(word.key):
            fault = misspelt(message.text, word, keyword)
            if surely(fault.offers[0], now):
                raise fault
