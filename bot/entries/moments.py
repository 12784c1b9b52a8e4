"""When a round closes, is due, or was decided."""

import math
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.entries.clocks import times_of_day, typed_clocks
from bot.entries.entry import MOST_READINGS, Doubt, bare, refused
from bot.entries.shorthand import in_each_order
from bot.meaning.days import LAST_YEAR, Day
from bot.reading import dates
from bot.reading.draft import Draft
from bot.reading.values import amount_of
from bot.reply import Refusal
from bot.units import DAY, convert
from grammar.nodes import Date, Node, Token, Unreadable

_NEED = "I need a length of time with its unit, a date, or a time of day."
_SECOND, _DAY, _WEEK = timedelta(seconds=1), timedelta(days=1), timedelta(weeks=1)
_SHORT_WEEKDAYS = {"wed": 2, "sat": 5, "sun": 6}


@dataclass(frozen=True)
class Moment:
    at: datetime
    #: Whether it was read by the zone of `now`, having named none of its own.
    is_local: bool = False


def _days_away(draft: Draft, *, past: bool) -> float:
    node = draft.tree["length"]
    length = amount_of(draft, node)
    if length.unit.kind == "m":
        raise draft.fault(
            node, "could be minutes or months", f"{length.value:g} min", f"{length.value:g} months"
        )
    if length.value <= 0 or (draft.tree.has("ago") and not past):
        raise Unreadable(_NEED)
    return convert(length.value, length.unit, DAY) * (-1 if past else 1)


def _after_a_length(draft: Draft, *, past: bool) -> Moment:
    days = _days_away(draft, past=past)
    # Days counted in floating point are off by microseconds.
    return Moment((draft.now.astimezone(UTC) + timedelta(days=days) + _SECOND / 2).replace(microsecond=0))


def _wall(day: Day, zone: tzinfo | None) -> datetime:
    return datetime.combine(date.min, time(), zone) + timedelta(seconds=round((day.number - 1) * 86_400))


def _date_in(node: Node) -> Token:
    token = node.tokens[0]
    if token.type == "RELATIVE":
        return replace(token, value=Date(relative=token.value))
    if token.type == "SHORT_WEEKDAY":
        return replace(token, value=Date(relative=("weekday", _SHORT_WEEKDAYS[token.key])))
    return token


def _on_the_date(draft: Draft, clock: timedelta | None, *, past: bool) -> list[datetime]:
    """By the wall clock of the draft's zone. Ahead, a day with no time means its end."""
    token, now = _date_in(draft.tree["date"]), draft.now
    typed, past = dates.typed_date(token), draft.tree.has("PAST") or (past and not draft.tree.has("NEXT"))
    start, end = (_wall(day, now.tzinfo) for day in dates.period(draft, token, future=not past))
    is_a_day, step = end - start == _DAY, -_WEEK if past else _WEEK
    if (weekday := draft.tree.first("weekday")) and _date_in(weekday).value.relative != (
        "weekday",
        start.weekday(),
    ):
        raise draft.fault(token, f"is a {start:%A}")
    if clock is not None:
        if not is_a_day and (typed.time or (typed.edge != "end" and not start <= now < end)):
            raise draft.fault(token, "isn't one day, so it can't have that time")
        meant = (start if is_a_day else end - _DAY) + clock
    elif past:
        meant = end if typed.edge == "end" else start
    else:
        ends = typed.edge != "start" if is_a_day else dates.deadline(draft, token, draft.tree) > Day.of(start)
        meant = end - _SECOND if ends else start
    if not (typed.relative and typed.relative[0] == "weekday"):
        return [meant]
    if draft.tree.has("NEXT", "PAST"):
        return [meant, meant + step] if start.isocalendar()[:2] == now.isocalendar()[:2] else [meant]
    # `friday 6pm` on a Friday morning.
    is_today = clock is not None and (start - step).date() == now.date() and (meant - step <= now) == past
    return [meant - step if is_today else meant]


def _nearest(now: datetime, clock: timedelta, *, past: bool) -> datetime:
    today = datetime.combine(now.date(), time(), now.tzinfo) + clock % _DAY
    return today if (today < now) == past else today + (-_DAY if past else _DAY)


def _counted_day(draft: Draft, *, past: bool) -> datetime:
    days = _days_away(draft, past=past)
    if not math.isclose(days, round(days)):
        raise draft.fault(draft.tree["length"], "isn't a whole number of days. Give the date with that time")
    return datetime.combine(draft.now.date(), time(), draft.now.tzinfo) + timedelta(days=round(days))


def _walls(draft: Draft, *, past: bool) -> list[datetime]:
    clocks = times_of_day(draft)
    if draft.tree.has("length"):
        return [_counted_day(draft, past=past) + clock for clock in clocks]
    if not draft.tree.has("date"):
        return [_nearest(draft.now, clock, past=past) for clock in clocks]
    timed = [wall for clock in clocks for wall in _on_the_date(draft, clock, past=past)]
    return timed or _on_the_date(draft, None, past=past)


def _written(moment: datetime) -> str:
    """Words that surely mean it."""
    clock = f"{moment:%H:%M:%S}".removesuffix(":00")
    offset = f"{moment:%z}"
    return f"{moment.day} {moment:%b %Y} {clock} UTC{offset[:3]}:{offset[3:5]}"


def _on_the_calendar(draft: Draft, *, past: bool) -> Moment | Doubt:
    named, found = typed_clocks(draft), dict[datetime, tuple[datetime, str]]()
    cause = "That could be more than one time."
    for zone, meaning in named or [(draft.now.tzinfo or UTC, "")]:
        for wall in _walls(replace(draft, now=draft.now.astimezone(zone)), past=past):
            if wall.utcoffset() != wall.replace(fold=1).utcoffset():
                cause = f"The clocks in {zone} change then, so that time is skipped or comes twice."
            for instant in (wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1)):
                found.setdefault(instant, (instant.astimezone(zone), meaning))
    now = draft.now.astimezone(UTC)
    possible = [instant for instant in found if (instant < now if past else instant > now)]
    if not possible:
        problem = "isn't in the past" if past else "has already come"
        raise draft.fault(draft.tree, f"{problem}: it is now {_written(draft.now.replace(second=0))}")
    if not possible[1:]:
        return Moment(possible[0], is_local=not named)
    readings = (found[instant] for instant in possible[:MOST_READINGS])
    return Doubt(f"{cause} Which did you mean?", {_written(at): why or f"{at:%A}" for at, why in readings})


def read_moment(text: str, now: datetime, *, past: bool = False) -> Moment | Doubt | Refusal:
    """A date or a time that names no zone is in that of `now`."""
    try:
        if (draft := bare("moment_entry", text, now)) is None:
            raise Unreadable(_NEED)
        if draft.tree.has("slashed_date"):
            return in_each_order(draft, lambda spelled: read_moment(spelled, now, past=past))
        is_a_length = draft.tree.has("length") and not draft.tree.has("clock", "PART_OF_DAY")
        return (_after_a_length if is_a_length else _on_the_calendar)(draft, past=past)
    except Unreadable as fault:
        if fault.offers:
            return refused(fault)
        examples = ("2 hours ago", "yesterday 6pm") if past else ("10 min", "friday 6pm", "14 March 17:00 ET")
        return Refusal(fault.cause, fault.span, examples=examples)
    except OverflowError:
        return Refusal(f"I only read dates from the year 1 to {LAST_YEAR}.")
