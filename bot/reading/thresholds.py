"""The threshold in a question such as `p(>4m)` or `will it end by 2030`."""

from dataclasses import dataclass

from bot.reading import dates
from bot.reading.events import Event
from bot.reading.measures import echo, shared_ends, value_in
from bot.reading.naming import told
from bot.reading.sheet import Sheet
from bot.reading.sides import CLOSING, LASTING, Axis, Wording
from bot.render.amounts import exact
from grammar.nodes import Amount, Clause, Date, Figure, Range, Unreadable, Word
from grammar.roles import COMPARISONS

# A bare 2100 is as likely a total as a year when it is inside the 90% interval.
_PLAUSIBLE_FACTOR = 20
_POSSESSIVES = ("my", "our", "his", "their")


@dataclass(frozen=True)
class Threshold:
    event: Event
    figure: Figure
    #: Each end as the reply says it: in the user's own unit, or the date that was used.
    shown: tuple[str, ...]
    is_date: bool = False
    from_now: bool = False
    #: Whether the side was left to our convention.
    is_bare: bool = False
    #: The question with a bare year read as its end.
    later: tuple[str, ...] = ()

    def words(self) -> str:
        ends = iter(self.shown)
        return self.event.words(lambda _: next(ends))


def date_in(sheet: Sheet, figure: Figure, value: object, axis: Axis) -> Date | None:
    """`value` as a date, if it is one. Beside time evidence a bare 2040 is a year."""
    if not axis.unit.is_time or figure.has("MORE", "NEXT", "TOTAL", "OLD"):
        date = value if isinstance(value, Date) else None
    else:
        is_far_year = (
            figure.has("BY", "UNTIL") and isinstance(value, Amount) and value.value > dates.LIKELY_YEARS[-1]
        )
        date = dates.as_date(value, any_year=is_far_year)
    if date and axis.unit.kind != "time":
        raise dates.not_a_time(sheet, date)
    is_dated = figure.has("BY", "IN", "UNTIL", "BEFORE", "THROUGH", "AFTER")
    if date and isinstance(value, Amount) and not is_dated and value.value < _PLAUSIBLE_FACTOR * axis.typical:
        as_amount = exact(value.value, axis.unit)
        offers = (sheet.edited(value.span, text) for text in (as_amount, f"Jan {sheet.typed(value)}"))
        raise Unreadable(f"{sheet.quoted(value)} could be a year or {as_amount}.", value.span, *offers)
    return date


def _end(sheet: Sheet, figure: Figure, value: Amount | Date, axis: Axis) -> tuple[float, str]:
    if date := date_in(sheet, figure, value, axis):
        moment = dates.moment(sheet, figure, date, future=True)
        return moment.in_unit(axis.unit), moment.label
    assert isinstance(value, Amount)
    if axis.anchor is not None and value.kind in ("share", "times"):
        return value.value * axis.anchor, exact(value.value * axis.anchor, axis.unit)
    limit = value_in(sheet, figure, axis.unit, value)
    return limit, echo(value, limit, axis.unit)


def _changes(wording: Wording) -> list[Word]:
    """`saves over $20`; and `loses more than 2 kg` or `is down over $20` where the evidence is a level."""
    sheet, figure = wording.sheet, wording.figure
    changes = [word for word in wording.strangers if word.type == "CHANGE" and word.key != "gap"]
    word = sheet.beside(figure, -1)
    is_compared = figure.has(*COMPARISONS) and not sheet.typed(figure).lower().startswith("under")
    if (
        wording.axis.is_life
        or not is_compared
        or not isinstance(word, Word)
        or word.type in ("FALLS", "RISES")
    ):
        return changes
    is_a_move = word.type == "GROWTH" or (word.side is not None and word.side.pair in ("level", "win"))
    return changes + [word] * (is_a_move and (sheet.says("TREND", "VOLATILITY") or not sheet.mentions(word)))


def _check_is_the_same_thing(wording: Wording) -> None:
    """`2 weeks late` and `within $50 of that` don't count from zero, and `my dog` isn't `my cat`."""
    sheet, figure = wording.sheet, wording.figure
    after = sheet.word_after(figure)
    if after and figure.kind not in ("", "range", "date", "times"):
        is_offset = after in wording.strangers and not after.filler and not wording.axis.is_life
        is_offset |= after.type in ("TERM", "WISH") and not wording.axis.is_life and not figure.marks
        if is_offset or (after.type == "OF" and figure.has("WITHIN")):
            raise wording.both_sides(
                f"I don't know how {sheet.quoted(after)} changes {sheet.quoted(figure)}."
            )
    changes = _changes(wording)
    if changes and not sheet.typed(figure).lower().startswith(("past", "beyond", "above", "below", "to ")):
        cause = f"{sheet.quoted(changes[0])} is about a difference, and I need the amount itself."
        raise Unreadable(cause, changes[0].span)
    if wording.axis.is_life:
        owners = {word.filler for word in told(sheet)}.intersection(_POSSESSIVES)
        if other := next((word for word in wording.strangers if word.filler in owners), None):
            raise wording.both_sides(f"I have no evidence about {sheet.quoted(other)}.")


def _counts_from_now(sheet: Sheet, clause: Clause, figure: Figure) -> bool:
    more = (
        sheet.use(clause.words("MORE", "LEFT", "ANOTHER"))
        or any(word.key == "ahead" for word in clause.words("AHEAD"))
        or any(word.key == "away" for word in clause.words("SIZE"))
        or figure.has("MORE", "NEXT")
    )
    total = clause.has("TOTAL") or figure.has("TOTAL", "OLD")
    if more and total:
        raise Unreadable(f"{sheet.quoted(clause)} asks for both a total and more.", clause.span)
    return more or (figure.has("WITHIN", "IN") and not total)


def _between(wording: Wording, pair: Range, from_now: bool) -> Threshold:
    sheet, figure, axis = wording.sheet, wording.figure, wording.axis
    ends: tuple[Amount | Date, Amount | Date] = pair.low, pair.high
    if isinstance(pair.low, Amount) and isinstance(pair.high, Amount):
        ends = shared_ends(pair.low, pair.high)
    is_date, other_is_date = (date_in(sheet, figure, end, axis) is not None for end in ends)
    (low, first), (high, second) = (_end(sheet, figure, end, axis) for end in ends)
    if low >= high or is_date != other_is_date:
        swapped = sheet.edited(pair.span, f"between {sheet.typed(pair.high)} and {sheet.typed(pair.low)}")
        raise Unreadable(f"The ends of {sheet.quoted(pair)} aren't in order.", pair.span, swapped)
    needs_an_ending = axis.is_life and (is_date or figure.has("IN"))
    is_ending = wording.heading == "ends" or (wording.heading is None and not wording.strangers and is_date)
    if (
        figure.has(*COMPARISONS, *CLOSING, "AFTER")
        or wording.heading == "unclear"
        or (needs_an_ending and not is_ending)
    ):
        plain = sheet.edited(
            wording.clause.span, f"p(between {sheet.typed(pair.low)} and {sheet.typed(pair.high)})"
        )
        raise Unreadable(f"I can't use {sheet.quoted(figure)} here as it is worded.", figure.span, plain)
    event = Event("between", low, high).negated(wording.negated != figure.has("OUTSIDE"))
    return Threshold(event, figure, (first, second), is_date, from_now or is_date)


def _check_is_a_deadline(wording: Wording, date: Date) -> None:
    """`ends in 2030` is by its start, by its end, or in that year alone."""
    sheet, figure = wording.sheet, wording.figure
    if figure.has(*CLOSING, *LASTING, *COMPARISONS, "AFTER") or date.edge:
        return
    start, end = dates.period(sheet, date, future=True)
    if start.days > 0:
        readings = (f"by {start.label}", f"by {end.label}", f"between {start.label} and {end.label}")
        offers = (sheet.edited(wording.clause.span, f"p(ends {reading})") for reading in readings)
        raise Unreadable(
            f"{sheet.quoted(figure)} could mean by then, or only during it.", figure.span, *offers
        )


def threshold(sheet: Sheet, clause: Clause, axis: Axis) -> Threshold:
    figure = clause.figures[0]
    value = figure.value
    marks = (*COMPARISONS, *CLOSING, *LASTING, "IN", "AFTER", "NEXT", "TOTAL", "OLD", "TO", "WITH", "ON")
    sheet.take(
        figure,
        *marks,
        *["MORE"] * (axis.is_life or figure.has("IN")),
        *("OUTSIDE", "FROM") * isinstance(value, Range),
    )
    if figure.has("NEXT") and not (
        axis.is_life or figure.kind == "range" or (axis.unit.is_time and figure.kind)
    ):
        raise Unreadable(f"I can only speak of the next one, not {sheet.quoted(figure)}.", figure.span)
    wording = Wording(sheet, clause, figure, axis)
    from_now = axis.is_life and _counts_from_now(sheet, clause, figure)
    _check_is_the_same_thing(wording)
    if isinstance(value, Range):
        return _between(wording, value, from_now)
    if not isinstance(value, Amount | Date):
        raise Unreadable(
            f"{sheet.quoted(figure)} is odds or a clock time, where I need an amount.", figure.span
        )
    side = wording.side()
    if side in (None, "="):
        raise wording.both_sides(
            "Any one exact value has no chance at all. Ask about one side of it." * bool(side)
        )
    assert side is not None
    date = date_in(sheet, figure, value, axis)
    if date and side == "≤":
        _check_is_a_deadline(wording, date)
    limit, shown = _end(sheet, figure, value, axis)
    is_bare = side == "≥" and not (figure.has(*COMPARISONS, "IN", "BY") or wording.negated or date)
    event = Event(side, limit).negated(wording.negated)
    year_end = dates.end_of_year(sheet, figure, date) if date else ""
    later = (f"p({'after' if event.is_upward else 'by'} {year_end})",) * bool(year_end)
    return Threshold(event, figure, (shown,), date is not None, from_now or date is not None, is_bare, later)
