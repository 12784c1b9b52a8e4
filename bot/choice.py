"""Whether a message is sure, guessed or refused."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice

from bot import limits
from bot.meaning.days import Day
from bot.meaning.request import Request, Unanswerable, swapped
from bot.models.solving import Solution, solve
from bot.models.textbook import textbook_rival
from bot.reading.readings import Reading, Readings, command
from grammar.nodes import Unreadable
from grammar.parsing import Message

#: Two sure readings that differ in cost by no more than this are rivals.
_RIVAL = 1
#: A sure reading that costs this much more than a doubtful or impossible one doesn't overrule it.
_OVERRULES = 12
#: Guesses that cost this much more than the best aren't shown.
_WORTH_SHOWING = 35
#: How much further to look past a reading that has no answer.
_UNFINISHED = 60
_TOO_DOUBTFUL_TO_BLAME = 170
_MOST_TRIED = 8
_FEW_WORDS = 3


@dataclass(frozen=True)
class Answered:
    reading: Reading
    solution: Solution


@dataclass(frozen=True)
class Guessed:
    answers: list[Answered]
    #: Whether the first skips only glue and has no rival, so that it needs no asking.
    is_as_good_as_sure: bool = False


def _outcome(reading: Reading, now: Day, like: Solution | None = None) -> Answered | Unreadable:
    if isinstance(reading.found, Unreadable):
        return reading.found
    try:
        return Answered(reading, solve(reading.found, now, like))
    except Unanswerable as fault:
        offers = (str(swapped(reading.found, fault.part, new)) for new in fault.instead)
        return Unreadable(fault.cause, reading.draft.span_of(fault.part), *offers)


def distinct(outcomes: Iterable[Answered | Unreadable]) -> Iterator[Answered]:
    seen = set()
    for outcome in outcomes:
        if (
            isinstance(outcome, Answered)
            and (key := tuple(f"{v:.9g}" for v in outcome.solution.values)) not in seen
        ):
            seen.add(key)
            yield outcome


def follow_ups(answered: Answered, now: datetime) -> list[Request]:
    """The wording's other common readings, and the textbook's formula if it differs much."""
    others = (_outcome(other, Day.of(now), answered.solution) for other in answered.reading.others(sure=True))
    readings = [other.solution.request for other in distinct(chain([answered], others))][1:]
    return [*readings, *textbook_rival(answered.solution, Day.of(now))][: limits.SUGGESTIONS]


def _sure_readings(message: Message, now: datetime) -> Iterator[Reading]:
    """The cheapest that leaves no doubt, and its rivals. A dearer one may stand in for one that is unsure."""
    if printed := command(message, now):
        yield printed
        return
    readings = Readings(message, now, guessing=False)
    for reading in readings:
        readings.stop_after(reading.parse.cost + (-1 if reading.is_only_ambiguous else _OVERRULES))
        if reading.is_sure:
            readings.stop_after(reading.parse.cost + _RIVAL)
            yield reading


def sure(message: Message, now: datetime) -> Answered | Guessed | None:
    """Raises `Unreadable` if the message surely means something impossible."""
    outcomes = [_outcome(reading, Day.of(now)) for reading in _sure_readings(message, now)]
    answers = list(distinct(outcomes))
    if outcomes and not answers:
        raise next(outcome for outcome in outcomes if isinstance(outcome, Unreadable))
    return Guessed(answers[: limits.SUGGESTIONS]) if answers[1:] else next(iter(answers), None)


def _is_mostly_skipped(message: Message, reading: Reading) -> bool:
    skipped = sum(message.text[start].isalnum() for start, _ in reading.skipped)
    return skipped > _FEW_WORDS and skipped > 0.6 * message.size


def guessed(message: Message, now: datetime) -> Guessed | None:
    """Raises `Unreadable` if the likeliest reading is impossible, and no other comes near."""
    found, readings = [], Readings(message, now, guessing=True)
    for reading in readings:
        if not _is_mostly_skipped(message, reading):
            found.append(reading)
            readings.stop_after(
                reading.cost + _WORTH_SHOWING + _UNFINISHED * isinstance(reading.found, Unreadable)
            )
    found.sort(key=lambda reading: reading.cost)
    options = chain(found, *(r.others(sure=False) for r in found[:2]), *(r.turned_round() for r in found[:1]))
    ranked = sorted(options, key=lambda reading: reading.cost)
    answers: list[Answered] = []
    fault, dearest = None, ranked[0].cost + _UNFINISHED + _WORTH_SHOWING if ranked else 0
    for reading in ranked[:_MOST_TRIED]:
        if reading.cost > dearest:
            break
        outcome = _outcome(reading, Day.of(now))
        if isinstance(outcome, Unreadable):
            fault = fault or (outcome if reading.cost < _TOO_DOUBTFUL_TO_BLAME else None)
            dearest = (
                min(dearest, reading.cost + _WORTH_SHOWING) if fault and not reading.skipped else dearest
            )
        else:
            answers.append(outcome)
            dearest = min(dearest, reading.cost + _WORTH_SHOWING)
    if fault and not answers:
        raise fault
    if not answers:
        return None
    best, *others = islice(distinct(answers), limits.SUGGESTIONS)
    is_clear = best.reading.parse.cost == min(reading.parse.cost for reading in found) and all(
        other.reading.cost > best.reading.cost + _OVERRULES for other in others
    )
    return Guessed([best, *others], is_clear and best.reading.lacks_only_glue)


def surely(text: str, now: datetime) -> Answered | None:
    try:
        found = sure(Message(text), now)
    except Unreadable:
        return None
    return found if isinstance(found, Answered) else None
