"""Dates as distances from the present, counted in days so that 44 BC is a date like any other."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from bot.reading.sheet import Sheet
from bot.render.amounts import day
from bot.units import DAY, YEAR, Unit, convert
from grammar.nodes import Amount, Date, Figure, Unreadable

DAYS_IN_A_YEAR = 365.25
LAST_YEAR = 9999
LIKELY_YEARS = range(1900, 2201)
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
_YEARS_IN = {"year": 1, "decade": 10, "century": 100}


@dataclass(frozen=True)
class Moment:
    #: Days from now; negative in the past.
    days: float
    #: The date that was used, for the reply.
    label: str

    def in_unit(self, unit: Unit) -> float:
        return self.days / DAYS_IN_A_YEAR if unit == YEAR else convert(self.days, DAY, unit)


def _day_number(year: int, month: int = 1, day_of_month: int = 1) -> int:
    # The calendar repeats every 400 years, which carries it beyond the years that `date` allows.
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    cycles, year_in_cycle = divmod(year - 1, _CYCLE_YEARS)
    return date(year_in_cycle + 1, month, day_of_month).toordinal() + cycles * _CYCLE_DAYS


def _present(now: datetime) -> float:
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    return now.toordinal() + (now - midnight) / timedelta(days=1)


def _label(number: float) -> str:
    cycles, ordinal = divmod(int(number // 1) - 1, _CYCLE_DAYS)
    shown = date.fromordinal(ordinal + 1)
    year = shown.year + cycles * _CYCLE_YEARS
    return f"{shown.day} {shown:%b} {year}" if year > 0 else f"{1 - year} BC"


def _relative_period(grain: str, offset: int, now: datetime) -> tuple[float, float]:
    if grain in _YEARS_IN:
        length = _YEARS_IN[grain]
        year = now.year - now.year % length + offset * length
        return _day_number(year), _day_number(year + length)
    if grain == "month":
        return _day_number(now.year, now.month + offset), _day_number(now.year, now.month + offset + 1)
    length = 7 if grain == "week" else 1
    start = now.toordinal() - (now.weekday() if grain == "week" else 0) + offset * length
    return start, start + length


def _period(typed: Date, now: datetime, future: bool) -> tuple[float, float]:
    """The day numbers at which the period starts and ends. Raises ValueError if there is no such day."""
    if typed.relative:
        return _relative_period(*typed.relative, now)
    year = typed.year
    if year is None:
        named, today = (typed.month, typed.day or now.day), (now.month, now.day)
        year = now.year + ((named < today) if future else -(named > today))
    if typed.month is None:
        return _day_number(year), _day_number(year + 1)
    if not 1 <= typed.month <= 12:
        raise ValueError("no such month")
    if typed.day is None:
        return _day_number(year, typed.month), _day_number(year, typed.month + 1)
    start: float = _day_number(year, typed.month, typed.day)
    if typed.time:
        hour, minute, second = (*typed.time, 0)[:3]
        start += _present(datetime(1, 1, 1, hour, minute, second, tzinfo=UTC)) - 1
        return start, start
    return start, start + 1


def as_date(value: object, *, any_year: bool = False) -> Date | None:
    """A date, or a bare number that is a year: 1900 to 2200, or with `any_year` whatever follows `since`."""
    if isinstance(value, Amount) and value.is_plain and value.value < 1e9:
        year = int(value.value)
        return Date(*value.span, year=year) if year in LIKELY_YEARS or (any_year and year >= 100) else None
    return value if isinstance(value, Date) else None


def not_a_time(sheet: Sheet, typed: Date) -> Unreadable:
    return Unreadable(
        f"{sheet.quoted(typed)} is a date, but the evidence isn't a length of time.", typed.span
    )


def period(sheet: Sheet, typed: Date, *, future: bool) -> tuple[Moment, Moment]:
    if typed.year is not None and abs(typed.year) > LAST_YEAR:
        raise Unreadable(f"I only read dates up to the year {LAST_YEAR}.", typed.span)
    try:
        ends = _period(typed, sheet.now, future)
    except ValueError:
        raise Unreadable(f"There is no such date as {sheet.quoted(typed)}.", typed.span) from None
    start, end = (Moment(number - _present(sheet.now), _label(number)) for number in ends)
    return start, end


def moment(sheet: Sheet, figure: Figure, typed: Date, *, future: bool) -> Moment:
    """A date means its start, unless the wording asks for its end."""
    start, end = period(sheet, typed, future=future)
    is_current = start.days <= 0 < end.days
    means_end = future and (
        figure.has("THROUGH")
        or (is_current and (typed.relative is not None or figure.has("BY", "IN", "WITHIN")))
    )
    chosen = end if typed.edge == "end" or (means_end and typed.edge is None) else start
    if future and chosen.days <= 0:
        later = sheet.edited(typed.span, f"end of {sheet.now.year}")
        raise Unreadable(f"{chosen.label} has already come: it is now {day(sheet.now)}.", typed.span, later)
    if not future and chosen.days >= 0:
        raise Unreadable(f"{chosen.label} isn't in the past: it is now {day(sheet.now)}.", typed.span)
    return chosen


def end_of_year(sheet: Sheet, figure: Figure, typed: Date) -> str:
    """The other reading of `by 2030`; nothing where the wording has only one."""
    is_bare_year = typed.year and not (typed.month or typed.edge) and sheet.now.year < typed.year < LAST_YEAR
    return f"end of {typed.year}" if is_bare_year and not figure.has("THROUGH", "BEFORE") else ""


def date_after(now: datetime, value: float, unit: Unit) -> str:
    """The month or year that is so long from now."""
    days = value * DAYS_IN_A_YEAR if unit == YEAR else convert(value, unit, DAY)
    if days > 1e9:
        return "never, in effect"
    words = _label(_present(now) + days).split()
    return " ".join(words if days < 366 else words[1:] if days < 3660 else words[2:])
