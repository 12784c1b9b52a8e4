"""A stretch of time ahead: `in 5y`, `by 2030`, `per year`, `tomorrow`."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.measures import require_positive, value_in
from bot.reading.sheet import Sheet
from bot.reading.thresholds import Axis, date_in
from bot.render.amounts import exact
from bot.units import DAY, Unit, convert, factor, unit_of
from grammar.nodes import Clause, Date, Figure, Unreadable, Word
from grammar.vocabulary import UNITS, UnitName

MARKS = ("IN", "WITHIN", "NEXT", "OVER", "FOR", "THROUGH", "MORE", "BY", "BEFORE", "UNTIL", "BELOW", "AT_MOST", "PER", "ON")


@dataclass(frozen=True)
class Horizon:
    length: float
    #: "in the next 5y" or "by 1 Jan 2030".
    words: str
    figure: Figure | None = None
    follow_ups: tuple[str, ...] = ()


def is_time(figure: Figure) -> bool:
    is_year = dates.as_date(figure.value) is not None and figure.has("BY", "IN", "BEFORE", "UNTIL", "THROUGH", "AT")
    return figure.kind in ("time", "m", "date") or is_year


def period_length(sheet: Sheet, word: Word, unit: Unit) -> float:
    """One `per year` in `unit`."""
    scale = factor(unit_of(word.value), unit) if isinstance(word.value, UnitName) else None
    if scale is None:
        raise Unreadable(f"{sheet.quoted(word)} isn't a period of time.", word.span)
    sheet.use([word])
    return scale


def horizon_of(sheet: Sheet, figure: Figure, unit: Unit, *marks: str, is_window: bool = True) -> Horizon:
    """With `is_window`, `in 2030` is that year alone rather than the time until it."""
    sheet.take(figure, *MARKS, *marks)
    date = date_in(sheet, figure, figure.value, Axis(unit, 0))
    if date is None:
        length = require_positive(sheet, figure, value_in(sheet, figure, unit), "A length of time")
        typed = exact(figure.amount.value, unit_of(figure.amount.unit)) if figure.amount and figure.amount.unit and not figure.amount.rest else exact(length, unit)
        return Horizon(length, f"in the next {typed}", figure)
    if unit.kind != "time":
        raise Unreadable(f"{sheet.quoted(date)} is a date, but the evidence isn't a length of time.", date.span)
    start, end = dates.period(sheet, date, future=True)
    if is_window and start.days > 0 and not date.edge and not figure.has("BY", "BEFORE", "UNTIL", "THROUGH"):
        if isinstance(figure.value, Date) or figure.has("IN"):
            length = convert(1, unit_of(UNITS[date.relative[0]]), unit) if date.relative else end.in_unit(unit) - start.in_unit(unit)
            until = sheet.edited(figure.span, f"by {sheet.typed(date)}")
            return Horizon(length, f"between {start.label} and {end.label}", figure, (until,))
    moment = dates.moment(sheet, figure, date, future=True)
    return Horizon(moment.in_unit(unit), f"by {moment.label}", figure, dates.end_of_year_instead(sheet, figure, date))


def horizon_in(sheet: Sheet, clause: Clause, unit: Unit, *marks: str, is_window: bool = True) -> Horizon | None:
    if figure := next(filter(is_time, clause.figures), None):
        return horizon_of(sheet, figure, unit, *marks, is_window=is_window)
    for word in clause.words("PER_UNIT"):
        return Horizon(period_length(sheet, word, unit), f"in any one {word.value.singular}")
    for word in clause.words("TODAY"):
        if word.key in ("tomorrow", "tmrw", "tmr", "today") and (length := factor(DAY, unit)):
            sheet.use([word])
            return Horizon(length, "in one day")
    return None
