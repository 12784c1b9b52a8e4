"""The threshold in a question such as `p(>4m)` or `will it end by 2030`, and which side of it is meant."""

import math
from dataclasses import dataclass

from bot.reading import dates
from bot.reading.direction import Heading, heading, strangers
from bot.reading.events import COMPARISONS, Event, side_of
from bot.reading.measures import shared_ends, value_in
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.units import Unit
from grammar.nodes import Amount, Clause, Date, Figure, Range, Unreadable

_CLOSING = ("WITHIN", "BY", "BEFORE")
_LASTING = ("FOR", "UNTIL", "THROUGH")
_PACE_WORDS = ("faster", "slower", "quicker")
# A bare 2100 is as likely a total as a year when it is inside the 90% interval.
_PLAUSIBLE_FACTOR = 20


@dataclass(frozen=True)
class Axis:
    """How to read a threshold on one quantity."""

    unit: Unit
    #: A typical size, against which a bare year is judged.
    typical: float
    #: Whether it is a life, which can be asked about from its start or from now.
    is_life: bool = False
    #: What `twice` is twice of.
    anchor: float | None = None


@dataclass(frozen=True)
class Threshold:
    event: Event
    figure: Figure
    from_now: bool = False
    #: The dates used, one for each end.
    dates: tuple[str, ...] = ()
    #: Whether the side was left to our convention.
    is_bare: bool = False
    follow_ups: tuple[str, ...] = ()


def date_in(sheet: Sheet, figure: Figure, value: object, axis: Axis) -> Date | None:
    if not axis.unit.is_time or figure.has("MORE", "NEXT", "TOTAL", "OLD"):
        return value if isinstance(value, Date) else None
    date = dates.as_date(value, any_year=figure.has("BY", "UNTIL") and getattr(value, "value", 0) > 2200)
    is_dated = figure.has("BY", "IN", "UNTIL", "BEFORE", "THROUGH", "AFTER")
    if date and isinstance(value, Amount) and not is_dated and value.value < _PLAUSIBLE_FACTOR * axis.typical:
        as_amount = exact(value.value, axis.unit)
        offers = (sheet.edited(value.span, text) for text in (as_amount, f"Jan {sheet.typed(value)}"))
        raise Unreadable(f"{sheet.quoted(value)} could be a year or {as_amount}.", value.span, *offers)
    return date


def _end(sheet: Sheet, figure: Figure, value: Amount | Date, axis: Axis) -> tuple[float, str]:
    if date := date_in(sheet, figure, value, axis):
        if axis.unit.kind != "time":
            raise Unreadable(f"{sheet.quoted(date)} is a date, but the evidence isn't a length of time.", date.span)
        moment = dates.moment(sheet, figure, date, future=True)
        return moment.in_unit(axis.unit), moment.label
    assert isinstance(value, Amount)
    is_half = value.form == "spelled" and value.value == 0.5 and not value.unit
    if axis.anchor is not None and (is_half or (value.kind == "times" and axis.unit.kind != "times")):
        return value.value * axis.anchor, ""
    return value_in(sheet, figure, axis.unit, value), ""


def both_sides(sheet: Sheet, clause: Clause, figure: Figure, axis: Axis, cause: str) -> Unreadable:
    value = sheet.typed(figure.value)
    is_date = isinstance(figure.value, Date) or (axis.unit.is_time and dates.as_date(figure.value))
    if is_date:
        readings = (f"p(still going in {value})", f"p(ends by {value})")
    elif axis.is_life and figure.has("MORE", "NEXT", "IN", "WITHIN"):
        readings = (f"p(lasts another {value})", f"p(ends within {value})")
    else:
        readings = (f"p(at least {value})", f"p(under {value})")
    doubtful = strangers(sheet, clause)
    spot = doubtful[-1] if doubtful else clause
    choice = "lasting or ending" if axis.is_life or is_date else f"above {value} or below"
    offers = (sheet.edited(clause.span, reading) for reading in readings)
    return Unreadable(cause or f"I can't tell whether {sheet.quoted(spot)} means {choice}.", spot.span, *offers)


def _stated_side_holds(sheet: Sheet, clause: Clause, figure: Figure, side: str, way: Heading, axis: Axis) -> bool:
    upward, typed = side in ">≥", sheet.typed(figure).lower()
    if figure.has(*_CLOSING) if upward else figure.has("UNTIL", "THROUGH", "AFTER"):
        return False
    if not axis.unit.is_time and any(word in typed for word in _PACE_WORDS):
        return False
    if clause.has("FALLS", "RISES") and (" than" in typed or side in "≥≤" or figure.has("BY")):
        return False  # `drops more than 20` is a change, not a level.
    if axis.is_life and figure.has("IN"):
        return way == "ends" or (way is None and not strangers(sheet, clause))
    return way != "unclear"


def _implied_side(sheet: Sheet, clause: Clause, figure: Figure, way: Heading, axis: Axis, negated: bool) -> str | None:
    unknown = strangers(sheet, clause)
    known = way is not None or not unknown
    if way == "unclear":
        return None
    if figure.has("AFTER"):
        return ">" if known or not axis.is_life else None
    if figure.has(*_CLOSING, "IN"):
        if way == "lasts":
            return "≥" if figure.has("BY", "IN") else None
        if figure.has("BY") and figure.kind not in ("date", "") and way is None:
            return None  # `overruns by 2 weeks`
        if axis.is_life and (not known or (way is None and figure.has("IN"))):
            return None
        return "<" if figure.has("BEFORE") else "≤"
    if way == "ends":
        is_period = figure.has("NEXT") or (isinstance(figure.value, Date) and figure.value.relative is not None)
        return "≤" if (negated if figure.has(*_LASTING) else is_period) else None
    if figure.has(*_LASTING, "MORE"):
        return "≥"
    if unknown and sheet.beside(figure, -1) is unknown[-1] and not figure.marks:
        return None
    return "≥" if known or clause.has("REACHES", "TAKES", "TOOK") else None


def _way(sheet: Sheet, clause: Clause, axis: Axis) -> Heading:
    way = heading(sheet, clause)
    if axis.is_life:
        return way
    if axis.unit.is_time and clause.has("CONTINUES", "ENDS"):
        return "unclear" if clause.has("CONTINUES") and clause.has("ENDS") else "ends" if clause.has("ENDS") else "lasts"
    return "ends" if axis.unit.is_time and clause.has("DEAD") else None


def _check_surroundings(sheet: Sheet, figure: Figure, axis: Axis) -> None:
    """`2 weeks late` and `within $50 of that` measure from something other than zero."""
    after = sheet.word_after(figure)
    if after is None or figure.kind in ("", "range", "date", "times"):
        return
    is_offset = after.type == "OF" and figure.has("WITHIN")
    if is_offset or (after.type == "NAME" and not after.filler and not axis.is_life and not sheet.mentions(after)):
        span = (figure.end, sheet.clause_of(figure).span[1])
        cause = f"I don't know how {sheet.quoted(after)} changes {sheet.quoted(figure)}."
        raise Unreadable(cause, after.span, sheet.edited(span, ")" * (sheet.text[span[1] - 1] == ")")))


def _between(sheet: Sheet, figure: Figure, value: Range, axis: Axis) -> tuple[Event, tuple[str, ...]]:
    ends: tuple[Amount | Date, Amount | Date] = value.low, value.high
    if isinstance(value.low, Amount) and isinstance(value.high, Amount):
        ends = shared_ends(value.low, value.high)
    (low, first), (high, second) = (_end(sheet, figure, end, axis) for end in ends)
    if low >= high or bool(first) != bool(second):
        swapped = f"between {sheet.typed(value.high)} and {sheet.typed(value.low)}"
        raise Unreadable(f"The ends of {sheet.quoted(value)} aren't in order.", value.span, sheet.edited(value.span, swapped))
    return Event("between", low, high), (first, second) if first else ()


def _counts_from_now(sheet: Sheet, clause: Clause, figure: Figure) -> bool:
    more = sheet.use(clause.words("MORE", "LEFT", "ANOTHER")) or figure.has("MORE", "NEXT")
    total = clause.has("TOTAL") or figure.has("TOTAL", "OLD")
    if more and total:
        raise Unreadable(f"{sheet.quoted(clause)} asks for both a total and more.", clause.span)
    return more or (figure.has("WITHIN", "IN") and not total)


def threshold(sheet: Sheet, clause: Clause, axis: Axis, figure: Figure | None = None) -> Threshold:
    figure = figure or clause.figures[0]
    life_marks = ("MORE", "NEXT", "TOTAL", "OLD") if axis.is_life else ("TOTAL", "OLD")
    timing = (*_CLOSING, *_LASTING, "IN", "AFTER", "NEXT")
    sheet.take(figure, *COMPARISONS, *timing, *life_marks, "TO", "WITH", "ON")
    if not axis.is_life and figure.has("NEXT") and not axis.unit.is_time:
        raise Unreadable(f"I can only speak of the next one, not {sheet.quoted(figure)}.", figure.span)
    negated = sheet.negation(clause, "NOT", "NEVER")
    way = _way(sheet, clause, axis)
    from_now = axis.is_life and _counts_from_now(sheet, clause, figure)
    value, side = figure.value, side_of(figure)
    if isinstance(value, Range):
        if figure.has(*COMPARISONS, *_CLOSING, "AFTER") or way == "unclear" or (axis.is_life and way is None and figure.has("IN")):
            raise Unreadable(f"I can't use {sheet.quoted(figure)} here as it is worded.", figure.span)
        event, labels = _between(sheet, figure, value, axis)
        if labels and axis.is_life and way != "ends" and (way or strangers(sheet, clause)):
            raise Unreadable(f"I can only give the chance that it ends {sheet.typed(value)}.", clause.span)
        return Threshold(event.negated(negated), figure, from_now or bool(labels), labels)
    if not isinstance(value, Amount | Date):
        raise Unreadable(f"{sheet.quoted(figure)} is odds, where I need an amount.", figure.span)
    _check_surroundings(sheet, figure, axis)
    if side is None and clause.has("FALLS") and not axis.is_life and figure.has("TO"):
        side = "≤"
    elif figure.has(*COMPARISONS):
        side = side if side and _stated_side_holds(sheet, clause, figure, side, way, axis) else None
    elif axis.is_life or not clause.has("FALLS", "RISES") or figure.has("TO"):
        side = _implied_side(sheet, clause, figure, way, axis, negated)
    if side is None:
        raise both_sides(sheet, clause, figure, axis, "")
    if side == "=":
        raise both_sides(sheet, clause, figure, axis, "Any exact value has no chance at all; ask about one side of it.")
    date = date_in(sheet, figure, value, axis)
    if date and side == "≤" and not figure.has(*_CLOSING, *_LASTING, *COMPARISONS) and axis.unit.kind == "time":
        # `ends in 2030` is that year alone.
        start, end = dates.period(sheet, date, future=True)
        if start.days > 0 and not date.edge:
            event = Event("between", start.in_unit(axis.unit), end.in_unit(axis.unit))
            follow_up = sheet.edited(figure.span, f"by {sheet.typed(date)}")
            return Threshold(event.negated(negated), figure, True, (start.label, end.label), follow_ups=(follow_up,))
    limit, label = _end(sheet, figure, value, axis)
    if not math.isfinite(limit):
        raise Unreadable(f"{sheet.quoted(figure)} is too large.", figure.span)
    follow_ups = dates.end_of_year_instead(sheet, figure, date) if date else ()
    is_bare = not figure.has(*COMPARISONS, *_CLOSING, "IN", "AFTER") and not negated and not date and side == "≥"
    return Threshold(Event(side, limit).negated(negated), figure, from_now or bool(date), (label,) * bool(label), is_bare, follow_ups)
