"""From what a member typed into a form to a round's records. `bot.entries` does the parsing."""

from datetime import datetime
from typing import TypeVar

from bot import entries
from bot.ask import ask
from bot.limits import UNIT_CHARACTERS
from bot.reply import Answer, Refusal
from bot.rounds import limits, rules, words
from bot.rounds.records import Floored, Forecast, Interval, Kind, Outcome, Resolution, Round, Shares

T = TypeVar("T")
Read = entries.Chance | entries.Range | entries.Split

_HELD = f"since chances are held to {limits.LEAST_CHANCE:.1%}–{limits.GREATEST_CHANCE:.1%}"
#: How a refusal begins, where that isn't the field's own name.
_LEADS = {"estimate": "Not saved", "due": "Truth due", "value": "True value"}


def blamed(field: str, cause: str) -> str:
    return f"{_LEADS.get(field, field.capitalize())}: {cause}"


def accepted(field: str, read: T | Refusal) -> T:
    if isinstance(read, Refusal):
        raise rules.Refused(blamed(field, read.error), read.suggestions, read.examples, field)
    return read


def _read(text: str, round_: Round, now: datetime) -> Read | entries.Doubt | Refusal:
    match round_.kind:
        case Kind.CHANCE:
            return entries.read_chance(text, now)
        case Kind.RANGE:
            return entries.read_range(text, round_.unit, now)
        case Kind.DATE:
            return entries.read_dates(text, now)
        case Kind.CHOICE:
            return entries.read_split(text, round_.options, now)


def read_forecast(field: str, text: str, round_: Round, now: datetime) -> Forecast:
    """Raises `Unsure` if the text is only guessed at."""
    read = _read(text, round_, now)
    if isinstance(read, Refusal) and read.guesses:
        read = entries.Doubt(read.error, dict.fromkeys((guess.reading for guess in read.guesses), ""))
    if isinstance(read, entries.Doubt):
        meant = ((read_forecast(field, text, round_, now), why) for text, why in read.readings.items())
        readings = (
            rules.Reading(each.text, *words.parts(each.estimate, round_), why or each.reading)
            for each, why in meant
        )
        raise rules.Unsure(blamed(field, read.cause), field, tuple(readings), now)
    return _forecast(text, accepted(field, read))


def read_baseline(text: str, round_: Round, now: datetime) -> Forecast:
    """As `/ask` reads it: `6 out of 7` is a tally here, though as a member's own answer it is a chance."""
    answer = ask(text, now)
    if isinstance(answer, Answer) and (fit := entries.kind_of(answer)) and fit[0] == round_.kind:
        text = answer.reading
    return read_forecast("baseline", text, round_, now)


def _forecast(text: str, read: Read) -> Forecast:
    if isinstance(read, entries.Range):
        ends = map(float, (read.low, read.median, read.high))
        return Forecast(text, read.reading, (Floored if read.is_floored else Interval)(*ends), read.narrower)
    if isinstance(read, entries.Split):
        is_raised = min(read.chances) < limits.LEAST_CHANCE - 1e-12
        note = f" Each option counts as at least {limits.LEAST_CHANCE:.1%}." * is_raised
        return Forecast(text, read.reading + note, Shares(rules.held_shares(read.chances)))
    held = rules.held(float(read.value))
    # 99.9% as typed may differ from 0.999 in its last digit.
    note = f" It counts as {held:.1%}, {_HELD}." if abs(held - read.value) > 1e-12 else ""
    return Forecast(text, read.reading + note, held)


def read_unit(text: str) -> str:
    rules.check_length("unit", text, UNIT_CHARACTERS)
    return accepted("unit", entries.read_unit(text)) if text else ""


def read_truth(field: str, text: str, round_: Round, now: datetime, *, not_by: bool = False) -> Resolution:
    """`now` is in the member's zone, where `today` may be another day than in UTC."""
    match round_.kind:
        case Kind.CHANCE:
            return Resolution(Outcome.YES if accepted(field, entries.read_yes(text, now)) else Outcome.NO)
        case Kind.RANGE:
            amount = accepted(field, entries.read_amount(text, round_.unit, now))
            return Resolution(Outcome.NUMBER, float(amount))
        case Kind.CHOICE:
            return Resolution(
                Outcome.OPTION, float(accepted(field, entries.read_option(text, round_.options)))
            )
        case Kind.DATE:
            period = accepted(field, entries.read_period(text, now))
            if not_by or period.is_not_by:
                return Resolution(Outcome.NOT_BY, period.end)
            return Resolution(Outcome(period.grain), period.middle)
