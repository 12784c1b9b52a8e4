"""The days that typed dates stand for, given the present."""

from datetime import datetime

from bot.meaning.amounts import Amount
from bot.meaning.days import LAST_YEAR, Day, Window
from bot.reading.draft import Draft
from bot.reading.values import amount_of
from grammar.nodes import Date, Figure, Node, Token

_YEARS_IN = {"year": 1, "decade": 10, "century": 100}


def _relative_period(grain: str, offset: int, now: datetime) -> tuple[Day, Day]:
    if grain in _YEARS_IN:
        length = _YEARS_IN[grain]
        year = now.year - now.year % length + offset * length
        return Day.on(year), Day.on(year + length)
    if grain == "month":
        return Day.on(now.year, now.month + offset), Day.on(now.year, now.month + offset + 1)
    length = 7 if grain == "week" else 1
    start = now.toordinal() - (now.weekday() if grain == "week" else 0) + offset * length
    return Day(start), Day(start + length)


def _weekday(weekday: int, now: datetime, *, future: bool) -> tuple[Day, Day]:
    """The coming one, or the last; never today."""
    days = (weekday - now.weekday() - 1) % 7 + 1 if future else -((now.weekday() - weekday - 1) % 7 + 1)
    return _relative_period("day", days, now)


def _year(typed: Date, now: datetime, *, future: bool) -> int:
    if typed.year is None:
        named, today = (typed.month, typed.day or now.day), (now.month, now.day)
        return now.year + ((named < today) if future else -(named > today))
    if not typed.is_short:
        return typed.year
    year = now.year - now.year % 100 + typed.year
    return year - 100 * (year > now.year and not future)


def _period(typed: Date, now: datetime, *, future: bool) -> tuple[Day, Day]:
    """Raises ValueError if there is no such day."""
    if typed.relative and typed.relative[0] == "weekday":
        return _weekday(typed.relative[1], now, future=future)
    if typed.relative:
        return _relative_period(*typed.relative, now)
    year = _year(typed, now, future=future)
    if typed.month is None:
        return Day.on(year), Day.on(year + 1)
    if not 1 <= typed.month <= 12:
        raise ValueError("no such month")
    if typed.day is None:
        return Day.on(year, typed.month), Day.on(year, typed.month + 1)
    if not typed.time:
        return (start := Day.on(year, typed.month, typed.day)), Day(start.number + 1)
    hour, minute, second = (*typed.time, 0)[:3]
    now.replace(hour=hour, minute=minute, second=second)
    return (start := Day.on(year, typed.month, typed.day, hour * 3600 + minute * 60 + second)), start


def typed_date(token: Token) -> Date:
    return Date(year=int(token.value.value)) if isinstance(token.value, Figure) else token.value


def period(draft: Draft, token: Token, *, future: bool) -> tuple[Day, Day]:
    typed = typed_date(token)
    if abs(typed.year or 0) > LAST_YEAR:
        raise draft.fault(token, f"is too far off: I read dates up to the year {LAST_YEAR}")
    try:
        start, end = _period(typed, draft.now, future=future)
    except ValueError:
        raise draft.fault(token, "is no date on the calendar") from None
    return start, min(end, Day.on(LAST_YEAR, 12, 31))


def start_of(draft: Draft, node: Node) -> Amount | Day:
    """`1998`, or `3 years ago`."""
    token = node.figures[0]
    if token.type == "TIME":
        return amount_of(draft, node)
    start, end = period(draft, token, future=False)
    return draft.placed(end if typed_date(token).edge == "end" else start, token)


def deadline(draft: Draft, token: Token, clause: Node) -> Day:
    """A date means its start, unless the wording asks for its end or it has begun already."""
    typed, (start, end) = typed_date(token), period(draft, token, future=True)
    has_begun = start <= draft.today < end and bool(typed.relative or not clause.has("before"))
    means_end = typed.edge == "end" or (not typed.edge and (has_begun or clause.has("THROUGH", "OUTLASTS")))
    return draft.placed(end if means_end else start, token)


def asked_deadline(draft: Draft, token: Token, clause: Node) -> Day:
    """Some people mean the end of 2030 by `by 2030`."""
    day, typed = deadline(draft, token, clause), typed_date(token)
    is_open = (
        typed.year == day.year
        and not (typed.month or typed.edge)
        and draft.today < day
        and day.year < LAST_YEAR
    )
    return draft.usually(day, Day.on(day.year + 1)) if is_open and not clause.has("before") else day


def stretch(draft: Draft, token: Token) -> Day | Window:
    """`in 2030`; or the end of `this year`, which has begun."""
    start, end = period(draft, token, future=True)
    if edge := typed_date(token).edge:
        return draft.placed(end if edge == "end" else start, token)
    return draft.placed(Window(start, end) if draft.today < start < end else end, token)


def later_period(draft: Draft, clause: Node) -> Window | None:
    """The clause's `in 2030`, if it has one."""
    found = stretch(draft, clause["in_period"].figures[0]) if clause.has("in_period") else None
    return found if isinstance(found, Window) else None
