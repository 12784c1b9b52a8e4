"""Upper bounds and deadlines."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.measures import require_positive, value_in
from bot.reading.sheet import Sheet
from bot.units import Unit
from grammar.nodes import Date, Figure, Unreadable, class_of


@dataclass(frozen=True)
class Bound:
    value: float
    from_now: bool
    #: Whether it cuts a life off, rather than ruling longer ones out.
    is_term: bool
    date: str = ""


def _is_called_a_term(sheet: Sheet, figure: Figure) -> bool:
    """The second amount of `12 days into a 30 day challenge`."""
    before = [sheet.beside(figure, -back) for back in (1, 2, 3)]
    is_part_of = class_of(before[0]) == "A" and class_of(before[1]) in ("INTO", "OF")
    return is_part_of and figure.kind == "time" and getattr(before[2], "kind", "") == "time"


def is_bound(sheet: Sheet, figure: Figure) -> bool:
    clause = sheet.clause_of(figure)
    if figure.kind in ("range", "odds", "star", "ordinal", "share") or figure.has("SINCE", "AGO"):
        return False
    if clause.has("NOT", "NEVER"):
        return figure.has("ABOVE", "OVER", "AFTER") and not clause.has("HAVE", "BEEN", "LASTED", "TOOK")
    if figure.has("ABOVE", "OVER", "AT_LEAST", "AFTER"):
        return False
    if figure.has("AT_MOST"):
        return True
    if figure.has("BELOW"):
        return not clause.has("BEEN", "LASTED", "SAMPLE", "FIRST", "PAST", "TOOK") and not figure.has("OLD")
    if figure.has("BY", "BEFORE", "WITHIN", "UNTIL"):
        return clause.has("MUST", "TERM", "BOUND") or (
            clause.has("ENDS", "DEAD") and not clause.has("ESTIMATE", "CLAIM")
        )
    return (
        _is_called_a_term(sheet, figure)
        or clause.has("BOUND", "TERM")
        or (clause.has("MUST") and clause.has("ENDS") and figure.has("IN"))
    )


def bound_date(figure: Figure, unit: Unit | None = None) -> Date | None:
    is_dated = figure.has("BY", "BEFORE", "UNTIL", "IN", "AFTER", "THROUGH", "ON") or figure.kind == "date"
    return dates.as_date(figure.value) if is_dated or (unit and unit.is_time) else None


def take_bound(sheet: Sheet, figure: Figure, unit: Unit) -> Bound:
    clause = sheet.clause_of(figure)
    negated = sheet.negation(clause, "NOT", "NEVER")
    sides = (
        ("ABOVE", "OVER", "AFTER")
        if negated
        else ("AT_MOST", "BELOW", "BY", "BEFORE", "WITHIN", "UNTIL", "THROUGH")
    )
    sheet.take(figure, *sides, "IN", "INTO", "ON", "FOR", "TO", "WITH", "MORE", "NEXT", "TOTAL", "OLD")
    if figure.has("BELOW") and (clause.has("BOUND", "TERM", "AT_MOST") or figure.has("AT_MOST")):
        raise Unreadable(
            f"{sheet.quoted(figure)} is short of the limit, and I need the limit itself.", figure.span
        )
    sheet.use(clause.words("BOUND", "AT_MOST"))
    if date := bound_date(figure, unit):
        if unit.kind != "time":
            raise dates.not_a_time(sheet, date)
        deadline = dates.moment(sheet, figure, date, future=True)
        return Bound(deadline.in_unit(unit), from_now=True, is_term=True, date=deadline.label)
    value = require_positive(sheet, figure, value_in(sheet, figure, unit), "A bound")
    from_now = figure.has("MORE", "NEXT", "WITHIN", "IN") or sheet.use(clause.words("LEFT", "MORE"))
    is_deadline = clause.has("MUST") and clause.has("ENDS", "DEAD")
    return Bound(
        value,
        from_now and not figure.has("TOTAL"),
        clause.has("TERM") or is_deadline or _is_called_a_term(sheet, figure),
    )
