"""The day, month or year that a typed date names. Dates are counted in days, as `Day` counts them."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal

from bot.entries.entry import Doubt, bare, refused
from bot.entries.shorthand import in_each_order
from bot.meaning.days import Day
from bot.reading import dates
from bot.reading.draft import Draft
from bot.reply import Refusal
from grammar.nodes import Date, Token, Unreadable


@dataclass(frozen=True)
class Period:
    start: float
    end: float
    is_not_by: bool = False

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def grain(self) -> Literal["day", "month", "year"]:
        days = self.end - self.start
        return "day" if days <= 1 else "month" if days <= 31 else "year"


def format_day(day: float) -> str:
    return str(Day(day // 1))


def iso_day(day: float) -> str:
    """In words, beyond the years that the standard's four digits hold."""
    return date.fromordinal(int(day)).isoformat() if 1 <= day < date.max.toordinal() + 1 else format_day(day)


def period_of(draft: Draft, token: Token, *, future: bool, typed: Date | None = None) -> Period:
    """In whole days. `typed` stands in for the token's own date."""
    typed = replace(typed or dates.typed_date(token), time=())
    start, end = (day.number for day in dates.period(draft, replace(token, value=typed), future=future))
    # The calendar's last day has no day after it to end on.
    end = max(end, start + 1)
    return Period(end - 1 if typed.edge == "end" else start, start + 1 if typed.edge == "start" else end)


def _period(draft: Draft) -> Period:
    token = draft.tree.figures[0]
    typed, is_not_by = dates.typed_date(token), draft.tree.has("not_by")
    period = period_of(draft, token, future=False)
    if not typed.relative and typed.year is None:
        coming = period_of(draft, token, future=True)
        period = min(period, coming, key=lambda each: abs(each.middle - draft.today.number))
    elif typed.is_short and (coming := period_of(draft, token, future=True)) != period:
        raise draft.fault(token, "could be in either century. Give the whole year")
    days = period.end - period.start
    if not is_not_by and not (days <= 1 or 28 <= days <= 31 or 364 <= days <= 366):
        raise draft.fault(token, "isn't one day, month or year")
    return replace(period, is_not_by=is_not_by)


def read_period(text: str, now: datetime) -> Period | Refusal:
    """A date round's truth. A date with no year is the nearest such."""
    try:
        if draft := bare("period_entry", text, now):
            if not draft.tree.has("slashed_date"):
                return _period(draft)
            found = in_each_order(draft, lambda spelled: read_period(spelled, now))
            return (
                Refusal(found.cause, suggestions=tuple(found.readings)) if isinstance(found, Doubt) else found
            )
    except Unreadable as fault:
        return refused(fault)
    return Refusal("I need one date here.", examples=("14 March 2027", "yesterday", "1889"))
