"""Whether a message follows up an earlier answer, surely or as a guess."""

from collections.abc import Iterable, Sized
from contextlib import suppress
from datetime import datetime
from functools import partial

from bot import limits
from bot.choice import Answered, Guessed, distinct, guessed, sure
from bot.meaning.evidence import Samples
from bot.meaning.growth import Growth
from bot.meaning.request import Request
from bot.reading.follow_ups import FollowUp
from bot.reading.readings import Reading
from bot.reading.rewriting import Edit
from grammar.nodes import Unreadable
from grammar.parsing import Message

_MOST_SKIPPED = 2


def _surely(tiers: Iterable[list[Edit]], now: datetime) -> Answered | Guessed | None:
    """Raises `Unreadable` if every edit that can be read is impossible."""
    faults: dict[bool, Unreadable] = {}
    for tier in tiers:
        answers: dict[Request, Answered] = {}
        is_doubtful = False
        for edit in tier:
            try:
                found = sure(Message(edit.text), now)
            except Unreadable as unreadable:
                faults.setdefault(edit.is_blamed_last, unreadable)
                continue
            if found is None and edit.is_rival and answers:
                found = Guessed(_guesses(edit, 1, now))
            for option in found.answers if isinstance(found, Guessed) else [found] if found else []:
                if edit.fits(request := option.solution.request):
                    answers.setdefault(request, option)
                    is_doubtful |= edit.is_doubtful
        if options := list(answers.values()):
            return Guessed(options[: limits.SUGGESTIONS]) if options[1:] or is_doubtful else options[0]
    if fault := faults.get(False) or faults.get(True):
        raise fault
    return None


def _is_worth_guessing(skipped: Sized, size: int) -> bool:
    return len(skipped) <= min(size - 1, max(_MOST_SKIPPED, size // 2))


def _guesses(edit: Edit, size: int, now: datetime) -> list[Answered]:
    try:
        found = guessed(Message(edit.text), now)
    except Unreadable:
        return []
    return [
        answered
        for answered in (found.answers if found else [])
        if edit.fits(answered.solution.request) and _is_worth_guessing(answered.reading.skipped, size)
    ]


def _by_skipping(follow_up: FollowUp, size: int, now: datetime) -> list[Answered]:
    """An edit among words that say nothing known."""
    try:
        found = _surely(follow_up.tiers(), now) if _is_worth_guessing(follow_up.parse.skipped, size) else None
    except Unreadable:
        return []
    answers = found.answers if isinstance(found, Guessed) else [found] if found else []
    return [
        Answered(Reading(each.reading.found, follow_up.parse, follow_up.draft), each.solution)
        for each in answers
    ]


def _alone(message: Message, now: datetime) -> Answered | Guessed | None:
    """What is impossible alone, such as a prior with no evidence, may still be a follow-up."""
    try:
        return sure(message, now) if message.may_hold_evidence else None
    except Unreadable:
        return None


def _without_a_question(message: Message, now: datetime) -> list[Answered]:
    """`and at 10% a year?` could stand alone, but means to keep something of the earlier message."""
    alone = _alone(message, now)
    return [alone] if isinstance(alone, Answered) and not alone.solution.request.questions else []


def _is_a_remark(alone: Answered | Guessed, earlier: Request) -> bool:
    """`the last one was 205` gives a datapoint by itself, but after an answer it is likelier news."""
    if not isinstance(alone, Answered):
        return False
    request, tree = alone.solution.request, alone.reading.parse.tree
    is_lone = isinstance(request.evidence, Samples) and not request.evidence.values[1:]
    is_a_pace = (
        isinstance(earlier.evidence, Growth) and tree.has("hazard", "pace") and not tree.has("starting")
    )
    return (is_lone or is_a_pace) and not (
        request.questions or request.claim or tree.has("keyword", "ESTIMATE")
    )


def followed(message: Message, earlier: Answered, now: datetime) -> Answered | Guessed | None:
    """None if the message is to be read alone."""
    solution = earlier.solution
    read = partial(
        FollowUp.read, message.text, solution.request, solution.baseline.usual, earlier.reading.draft
    )
    follow_up = read(guessing=False)
    alone = _alone(message, now) if follow_up.may_stand_alone else None
    if alone and not _is_a_remark(alone, solution.request):
        with suppress(Unreadable):
            return _surely([follow_up.as_a_question()], now)
        return None
    if found := _surely(follow_up.tiers(), now):
        return found
    answers = [answer for edit in follow_up.guesses() for answer in _guesses(edit, message.size, now)]
    answers += _by_skipping(read(guessing=True), message.size, now)
    answers = answers or (_without_a_question(message, now) if follow_up.is_framed or alone else [])
    answers.sort(key=lambda answered: len(answered.reading.skipped))
    return Guessed(list(distinct(answers))[: limits.SUGGESTIONS]) if answers else None
