"""Whether a message follows up an earlier answer, surely or as a guess."""

from datetime import datetime

from bot import limits
from bot.choice import Answered, Guessed, distinct, guessed, sure
from bot.meaning.request import Request
from bot.reading.follow_ups import Edit, FollowUp
from grammar.nodes import Unreadable
from grammar.parsing import Message

_MOST_SKIPPED = 2


def _surely(follow_up: FollowUp, now: datetime) -> Answered | Guessed | None:
    """Raises `Unreadable` if every edit that can be read is impossible."""
    fault = None
    for tier in follow_up.tiers():
        answers: dict[Request, Answered] = {}
        for edit in tier:
            try:
                found = sure(Message(edit.text), now)
            except Unreadable as unreadable:
                fault = fault or unreadable
                continue
            for option in found.answers if isinstance(found, Guessed) else [found] if found else []:
                if edit.fits(request := option.solution.request):
                    answers.setdefault(request, option)
        if options := list(answers.values()):
            return Guessed(options[: limits.SUGGESTIONS]) if options[1:] else options[0]
    if fault:
        raise Unreadable(fault.cause, None, *fault.offers)
    return None


def _guesses(edit: Edit, size: int, now: datetime) -> list[Answered]:
    try:
        found = guessed(Message(edit.text), now)
    except Unreadable:
        return []
    return [
        answered
        for answered in (found.answers if found else [])
        if edit.fits(answered.solution.request)
        and len(answered.reading.skipped) <= min(size - 1, max(_MOST_SKIPPED, size // 2))
    ]


def followed(message: Message, earlier: Answered, now: datetime) -> Answered | Guessed | None:
    """None if the message is to be read alone."""
    solution = earlier.solution
    follow_up = FollowUp.read(
        message.text, solution.request, solution.baseline.usual, earlier.reading.draft, now
    )
    if follow_up.may_stand_alone and message.may_hold_evidence and sure(message, now):
        return None
    if found := _surely(follow_up, now):
        return found
    answers = [answer for edit in follow_up.guesses() for answer in _guesses(edit, message.size, now)]
    answers.sort(key=lambda answered: answered.reading.cost)
    return Guessed(list(distinct(answers))[: limits.SUGGESTIONS]) if answers else None
