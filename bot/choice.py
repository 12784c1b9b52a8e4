"""Whether a message is sure, guessed or refused."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice

from bot import limits
from bot.meaning.days import Day
from bot.meaning.request import Request, Unanswerable, swapped
from bot.models.solving import Solution, solve
from bot.reading.readings import Reading, readings
from grammar.nodes import Unreadable
from grammar.parsing import Message

#: Two sure readings that differ in cost by no more than this are rivals.
_RIVAL = 3
#: A sure reading that costs this much more than a doubtful or impossible one doesn't overrule it.
_OVERRULES = 25
#: Guesses that cost this much more than the best aren't shown.
_WORTH_SHOWING = 130
_MOST_PARSES = 24
_FEW_WORDS = 3


@dataclass(frozen=True)
class Answered:
    reading: Reading
    solution: Solution


@dataclass(frozen=True)
class Guessed:
    answers: list[Answered]


def _outcome(reading: Reading, now: Day, like: Solution | None = None) -> Answered | Unreadable:
    if isinstance(reading.found, Unreadable):
        return reading.found
    try:
        return Answered(reading, solve(reading.found, now, like))
    except Unanswerable as fault:
        offers = (str(swapped(reading.found, fault.part, new)) for new in fault.instead)
        return Unreadable(fault.cause, reading.draft.span_of(fault.part), *offers)


def _distinct(outcomes: Iterable[Answered | Unreadable]) -> Iterator[Answered]:
    seen = set()
    for outcome in outcomes:
        if isinstance(outcome, Answered) and (key := tuple(f"{v:.9g}" for v in outcome.solution.values)) not in seen:
            seen.add(key)
            yield outcome


def _unrepeated(found: Iterable[Reading]) -> Iterator[Reading]:
    seen: set[tuple[Request, bool]] = set()
    for reading in found:
        if isinstance(reading.found, Unreadable):
            yield reading
        elif (reading.found, reading.is_sure) not in seen:
            seen.add((reading.found, reading.is_sure))
            yield reading


def follow_ups(answered: Answered, now: datetime) -> list[Request]:
    """The wording's other common readings."""
    others = (_outcome(other, Day.of(now), answered.solution) for other in answered.reading.others(sure=True))
    return [other.solution.request for other in islice(_distinct(chain([answered], others)), 1, limits.SUGGESTIONS + 1)]


def sure(message: Message, now: datetime) -> Answered | Guessed | None:
    """Raises `Unreadable` if the message surely means something impossible."""
    answers: list[Answered] = []
    fault, dearest = None, None
    for reading in _unrepeated(readings(message, now, guessing=False)):
        dearest = dearest or reading.parse.cost + _OVERRULES
        if reading.parse.cost > dearest:
            break
        if not reading.is_sure:
            continue
        outcome = _outcome(reading, Day.of(now))
        if isinstance(outcome, Unreadable):
            fault = fault or outcome
        else:
            answers.append(outcome)
            dearest = min(dearest, reading.parse.cost + _RIVAL)
    answers = list(_distinct(answers))
    if fault and not answers:
        raise fault
    return Guessed(answers[: limits.SUGGESTIONS]) if answers[1:] else answers[0] if answers else None


def _is_mostly_skipped(message: Message, reading: Reading) -> bool:
    skipped = sum(message.text[start].isalnum() for start, _ in reading.skipped)
    return skipped > _FEW_WORDS and skipped > 0.6 * message.size


def guessed(message: Message, now: datetime) -> Guessed | None:
    """Raises `Unreadable` if the likeliest reading is impossible, and no other comes near."""
    found = [r for r in islice(readings(message, now, guessing=True), _MOST_PARSES) if not _is_mostly_skipped(message, r)]
    found = list(_unrepeated(sorted(found, key=lambda reading: reading.cost)))
    if not found:
        return None
    near = [reading for reading in found if reading.cost <= found[0].cost + _WORTH_SHOWING]
    options = chain(near, *(r.others(sure=False) for r in near[:2]), near[0].turned_round())
    outcomes = (_outcome(reading, Day.of(now)) for reading in sorted(options, key=lambda reading: reading.cost)[:6])
    first = next(outcomes)
    if answers := list(islice(_distinct(chain([first], outcomes)), limits.SUGGESTIONS)):
        return Guessed(answers)
    assert isinstance(first, Unreadable)
    raise first
