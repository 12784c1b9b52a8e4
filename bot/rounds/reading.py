"""From what a member typed into a form to a round's records. `bot.entries` does the parsing."""

from datetime import datetime
from typing import TypeVar

from bot import entries
from bot.ask import ask
from bot.limits import UNIT_CHARACTERS
from bot.reply import Answer, Refusal
from bot.rounds import limits, rules
from bot.rounds.records import Forecast, Interval, Kind, Outcome, Resolution, Round

T = TypeVar("T")

_HELD = f"since chances are held to {limits.LEAST_CHANCE:.1%}–{limits.GREATEST_CHANCE:.1%}"


def _accepted(field: str, read: T | Refusal) -> T:
    if isinstance(read, Refusal):
        raise rules.Refused(f"{field}: {read.error}", read.suggestions, read.examples)
    return read


def read_forecast(field: str, text: str, kind: Kind, unit: str, now: datetime) -> Forecast:
    """Raises `Unsure` if the text is only guessed at."""
    read = entries.read_range(text, unit, now) if kind is Kind.RANGE else entries.read_chance(text, now)
    if isinstance(read, Refusal) and read.guesses:
        readings = tuple(read_forecast(field, guess.reading, kind, unit, now) for guess in read.guesses)
        raise rules.Unsure(f"{field}: {read.error}", readings, unit, now)
    return _forecast(text, _accepted(field, read))


def read_baseline(text: str, kind: Kind, unit: str, now: datetime) -> Forecast:
    """As `/ask` reads it: `6 out of 7` is a tally here, though as a member's own answer it is a chance."""
    answer = ask(text, now)
    if isinstance(answer, Answer) and (fit := entries.kind_of(answer)) and fit[0] == kind:
        text = answer.reading
    return read_forecast("Baseline", text, kind, unit, now)


def _forecast(text: str, read: entries.Chance | entries.Range) -> Forecast:
    if isinstance(read, entries.Range):
        return Forecast(text, read.reading, Interval(float(read.low), float(read.median), float(read.high)))
    held = rules.held(float(read.value))
    # 99.9% as typed may differ from 0.999 in its last digit.
    note = f" It counts as {held:.1%}, {_HELD}." if abs(held - read.value) > 1e-12 else ""
    return Forecast(text, read.reading + note, held)


def read_unit(text: str) -> str:
    rules.check_length("unit", text, UNIT_CHARACTERS)
    return _accepted("Unit", entries.read_unit(text)) if text else ""


def read_moment(field: str, text: str, now: datetime, *, past: bool = False) -> datetime | None:
    return _accepted(field, entries.read_moment(text, now, past=past)) if text else None


def written_moment(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else ""


def read_resolution(round_: Round, outcome: Outcome, truth: str, as_of: str, now: datetime) -> Resolution:
    if outcome is Outcome.ANNULLED:
        return Resolution(outcome)
    earlier = round_.resolution.as_of if round_.resolution else None
    # A correction's form shows the earlier time without its seconds; left alone, it stays as it was.
    moment = earlier if as_of == written_moment(earlier) else read_moment("As of", as_of, now, past=True)
    if outcome is not Outcome.NUMBER:
        return Resolution(outcome, as_of=moment)
    if not truth:
        raise rules.Refused("Give the true value, or choose Annulled.")
    return Resolution(
        outcome, float(_accepted("True value", entries.read_amount(truth, round_.unit, now))), moment
    )
