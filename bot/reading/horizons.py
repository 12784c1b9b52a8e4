"""A stretch of time ahead: `in 5y`, `by 2030`, `per year`, `tomorrow`."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.measures import echo, require_positive, value_in
from bot.reading.sheet import Sheet
from bot.reading.sides import Axis
from bot.reading.thresholds import date_in
from bot.render.amounts import the_next
from bot.units import DAY, Unit, convert, factor, unit_of
from grammar.nodes import Clause, Figure, Unreadable
from grammar.vocabulary import UNITS

_DEADLINES = ("BY", "BEFORE", "UNTIL", "THROUGH")
_MARKS = (*_DEADLINES, "IN", "WITHIN", "NEXT", "OVER", "FOR", "MORE", "PER", "ON")
_ONE_DAY = ("today", "tomorrow", "tmrw", "tmr")


@dataclass(frozen=True)
class Horizon:
    length: float
    #: For the reply: "in the next 5y" or "by 1 Jan 2030".
    words: str
    #: For a command: "in 5y" or "by 1 Jan 2030".
    command: str
    figure: Figure | None = None
    #: The other common reading of its date, for a command.
    others: tuple[str, ...] = ()
    is_dated: bool = False


def is_time(figure: Figure) -> bool:
    is_year = dates.as_date(figure.value) is not None and figure.has(*_DEADLINES, "IN")
    return figure.kind in ("time", "m", "date") or is_year


def horizon_of(sheet: Sheet, figure: Figure, unit: Unit, *marks: str, is_window: bool = True) -> Horizon:
    """With `is_window`, `in 2030` is that year alone rather than the time until it."""
    sheet.take(figure, *_MARKS, *marks)
    date = date_in(sheet, figure, figure.value, Axis(unit))
    if date is None:
        length = require_positive(sheet, figure, value_in(sheet, figure, unit), "A length of time")
        assert figure.amount
        shown = echo(figure.amount, length, unit)
        return Horizon(length, f"in {the_next(shown)}", f"in {shown}", figure)
    start, end = dates.period(sheet, date, future=True)
    is_that_period = (
        (figure.has("IN") or figure.kind == "date") and not figure.has(*_DEADLINES) and not date.edge
    )
    if is_window and is_that_period and start.days > 0:
        grain = unit_of(UNITS[date.relative[0]]) if date.relative else None
        length = convert(1, grain, unit) if grain else end.in_unit(unit) - start.in_unit(unit)
        if length > 0:
            until = f"by {start.label}"
            return Horizon(
                length,
                f"between {start.label} and {end.label}",
                sheet.typed(figure),
                figure,
                (until,),
                is_dated=True,
            )
    moment = dates.moment(sheet, figure, date, future=True)
    words = f"by {moment.label}"
    year_end = dates.end_of_year(sheet, figure, date)
    return Horizon(
        moment.in_unit(unit), words, words, figure, (f"by {year_end}",) * bool(year_end), is_dated=True
    )


def horizon_in(
    sheet: Sheet, clause: Clause, unit: Unit, *marks: str, is_window: bool = True
) -> Horizon | None:
    if figure := next(filter(is_time, clause.figures), None):
        return horizon_of(sheet, figure, unit, *marks, is_window=is_window)
    for word in clause.words("PER_UNIT", "TODAY"):
        period = DAY if word.key in _ONE_DAY else unit_of(word.value)
        if period:
            length = factor(period, unit)
            if length is None:
                raise Unreadable(f"I can't turn {sheet.quoted(word)} into {unit}.", word.span)
            sheet.use([word])
            each = period.name.singular if period.name else ""
            return Horizon(length, f"in any one {each}", f"in 1 {each}")
    return None
