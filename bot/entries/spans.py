"""The two ends of a typed range of dates, each of which borrows what it lacks from the other."""

import math
from dataclasses import replace

from bot.entries.periods import Period, format_day, period_of
from bot.meaning.days import LAST_YEAR, Day
from bot.reading.dates import typed_date
from bot.reading.draft import Draft
from bot.reading.values import amount_of
from bot.units import DAY, convert
from grammar.nodes import Date, Node

#: The months of a year that each word covers. Of a month, it covers as many twelfths.
_PARTS = {"early": (0, 4), "mid": (4, 8), "late": (8, 12), "h1": (0, 6), "h2": (6, 12)}
_PARTS |= {f"q{quarter + 1}": (3 * quarter, 3 * quarter + 3) for quarter in range(4)}
#: A range with no year whose first day passed longer ago than this means next year's.
_DAYS_OF_GRACE = 14


def named_period(draft: Draft, node: Node, typed: Date | None = None) -> Period:
    """`March`, `late 2028` or `Q3 2027`. `typed` stands in for the node's own date."""
    if node.name == "time_away":
        day = (draft.today.number + days_in(draft, node)) // 1
        return Period(day, day + 1)
    return _part_of(period_of(draft, node.figures[0], future=True, typed=typed), node)


def days_in(draft: Draft, wait: Node) -> float:
    length = amount_of(draft, wait["length"])
    if length.unit.kind == "m":
        raise draft.fault(wait, "could be minutes or months. Spell it out")
    days = convert(length.value, length.unit, DAY)
    if not 0 <= days < Day.on(LAST_YEAR, 12, 31).number - draft.today.number:
        raise draft.fault(wait, f"gives no date from today to the year {LAST_YEAR}")
    return days


def _part_of(whole: Period, node: Node) -> Period:
    if not (parts := node.words("PART_OF_PERIOD")):
        return whole
    twelfths = _PARTS[parts[0].key]
    if whole.grain == "year":
        start, end = (Day.on(Day(whole.start).year, 1 + month).number for month in twelfths)
    else:
        start, end = (whole.start + (whole.end - whole.start) * part / 12 for part in twelfths)
    return Period(math.floor(start), math.ceil(end))


def _completed(draft: Draft, node: Node, other: Node) -> Date:
    """The 3 of `3 to 10 May` is a day, and the 30 of `2028 to 30` a year."""
    own, beside = typed_date(node.figures[0]), typed_date(other.figures[0])
    is_a_number, digits = node.name == "lone_number", own.year or 0
    if is_a_number and beside.day and node.figures[0].value.is_plain:
        return replace(beside, day=digits, edge=None)
    is_a_short_year = own.is_short or (is_a_number and len(node.figures[0].key) == 2)
    if is_a_short_year and other.name == "day" and beside.year is not None and not beside.is_short:
        return replace(own, year=beside.year - beside.year % 100 + digits, is_short=False)
    if is_a_number:
        raise draft.fault(node, "is no date. For a year, give all its digits")
    return own


def _lacks_a_year(typed: Date) -> bool:
    return typed.year is None and not typed.relative


def starts_today(first: Node) -> bool:
    """`now`, or the 0 of `0 to 6 months`."""
    return first.name == "today" or (
        first.name in ("lone_number", "time_away") and first.tokens[0].key == "0"
    )


def _alone(draft: Draft, node: Node) -> Period:
    return named_period(draft, node, None if node.name == "time_away" else _completed(draft, node, node))


def _from_a_part(draft: Draft, first: Node, second: Node) -> tuple[Period, Period]:
    """`Q2 to Q4 2027`, `early to late June`; or, across the new year, `Q4 to Q1 2028`."""
    if second.name != "day":
        raise draft.fault(first, "needs its year")
    whole, end = period_of(draft, second.figures[0], future=True), _alone(draft, second)
    start = _part_of(whole, first)
    if whole.grain == "year" and start.start >= end.end:
        start = _part_of(Period(Day.on(Day(whole.start).year - 1).number, whole.start), first)
    return start, end


def ends_of(draft: Draft, first: Node, second: Node) -> tuple[Period, Period]:
    today = draft.today.number // 1
    if starts_today(first):
        return Period(today, today + 1), _alone(draft, second)
    if first.name == "lone_part":
        return _from_a_part(draft, first, second)
    if "time_away" in (first.name, second.name):
        return _alone(draft, first), _alone(draft, second)
    early, late = _completed(draft, first, second), _completed(draft, second, first)
    start, end = named_period(draft, first, early), named_period(draft, second, late)
    turns = bool(early.month and late.month) and (early.month, early.day or 1) > (late.month, late.day or 31)
    if _lacks_a_year(early) and not late.relative:
        year = Day(end.start).year - turns
        start = named_period(draft, first, replace(early, year=year))
        if _lacks_a_year(late) and start.end <= today - (_DAYS_OF_GRACE if early.day else 0):
            start = named_period(draft, first, replace(early, year=year + 1))
    if _lacks_a_year(late) and not early.relative:
        end = named_period(draft, second, replace(late, year=Day(start.start).year + turns))
    if late.relative and late.relative[0] == "weekday" and end.start < start.start:
        weeks = math.ceil((start.start - end.start) / 7)
        end = Period(end.start + 7 * weeks, end.end + 7 * weeks)
    return start, end


def _month_of(day: float) -> tuple[int, int] | None:
    """The year and the month that begin on this day, if any do."""
    year = Day(day).year
    return next(((year, month) for month in range(1, 13) if Day.on(year, month).number == day), None)


def widened(period: Period, steps: int) -> str:
    """As it would be typed, with so many times its own length more on each side."""
    margin = steps * (period.end - period.start)
    start, end = period.start - margin, period.end + margin
    if (opening := _month_of(period.start)) and (closing := _month_of(period.end)):
        months = steps * (12 * (closing[0] - opening[0]) + closing[1] - opening[1])
        start, end = (
            Day.on(opening[0], opening[1] - months).number,
            Day.on(closing[0], closing[1] + months).number,
        )
    first, last = max(start, Day.on(-LAST_YEAR + 1).number), min(end - 1, Day.on(LAST_YEAR, 12, 31).number)
    return f"{format_day(first)} to {format_day(last)}"
