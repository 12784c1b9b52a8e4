"""When a round closes, is due, or was decided."""

from datetime import datetime, timedelta

from bot.entries.entry import bare, refused
from bot.meaning.days import LAST_YEAR, Day
from bot.reading import dates
from bot.reading.draft import Draft
from bot.reading.values import amount_of
from bot.reply import Refusal
from bot.units import DAY, convert
from grammar.nodes import Unreadable

_NEED = "I need a length of time with its unit, or a date. A clock time needs its date, and is UTC."


def _days_to_date(draft: Draft, *, past: bool) -> float:
    token = draft.tree["date"].figures[0]
    if not past and dates.typed_date(token).relative == ("day", 1):
        return 1
    day = dates.start_of(draft, draft.tree["date"]) if past else dates.deadline(draft, token, draft.tree)
    assert isinstance(day, Day)
    if day >= draft.today if past else day <= draft.today:
        problem = "isn't in the past" if past else "has already come"
        raise Unreadable(f"{day} {problem}: it is now {Day(draft.today.number // 1)}.", token.span)
    return day.number - draft.today.number


def _days_away(draft: Draft | None, *, past: bool) -> float:
    if draft and draft.tree.has("date"):
        return _days_to_date(draft, past=past)
    if draft is None or not draft.tree.has("length") or (draft.tree.has("ago") and not past):
        raise Unreadable(_NEED)
    node = draft.tree["length"]
    length = amount_of(draft, node)
    if length.unit.kind == "m":
        raise draft.fault(
            node, "could be minutes or months", f"{length.value:g} min", f"{length.value:g} months"
        )
    if length.value <= 0:
        raise Unreadable(_NEED)
    return convert(length.value, length.unit, DAY) * (-1 if past else 1)


def read_moment(text: str, now: datetime, *, past: bool = False) -> datetime | Refusal:
    try:
        moment = now + timedelta(days=_days_away(bare("moment_entry", text, now), past=past))
        # Days counted in floating point are off by microseconds.
        return (moment + timedelta(seconds=0.5)).replace(microsecond=0)
    except Unreadable as fault:
        if fault.offers:
            return refused(fault)
        ahead = ("10 min", "3 days", f"{now.year + 1}-03-14 18:00")
        return Refusal(
            fault.cause, fault.span, examples=("2 hours ago", f"{now:%Y-%m-%d} 00:00") if past else ahead
        )
    except OverflowError:
        return Refusal(f"I only read dates from the year 1 to {LAST_YEAR}.")
