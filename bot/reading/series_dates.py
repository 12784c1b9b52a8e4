"""The dates of a series' values, and of what is asked about it."""

from dataclasses import dataclass
from itertools import pairwise

from bot.meaning.amounts import Amount
from bot.meaning.calendars import grain_of, period_at, position
from bot.meaning.days import Day
from bot.reading import dates
from bot.reading.draft import Draft, Misfit
from bot.reading.values import amount_of, measured, number
from bot.units import DAY, MONTH, YEAR
from grammar.nodes import Date, Node

_EARLIEST_YEAR = 1000


@dataclass(frozen=True)
class Spacing:
    times: tuple[Day, ...] = ()
    #: With no times, the time between values.
    step: Amount | None = None
    #: Where the values are numbered, as in `week 3`, the last one's number.
    last_number: float | None = None
    #: Whether the dates are for years that the message leaves out.
    lacks_years: bool = False


def _typed(label: Node) -> Date:
    if label.has("MONTH"):
        return Date(month=label.words("MONTH")[0].value)
    if label.has("QUARTER"):
        year = int(number(label)) if label.figures else None
        return Date(year=year, month=3 * int(label.words("QUARTER")[0].key[1]) - 2)
    figure = label.figures[0].value
    if not isinstance(figure, Date) and not (figure.is_plain and figure.value >= _EARLIEST_YEAR):
        raise Misfit
    return dates.typed_date(label.figures[0])


def _in_year(typed: Date, year: int) -> Day:
    try:
        return Day.on(year, typed.month or 1, typed.day or 1)
    except ValueError:
        raise Misfit from None


def _lacks_year(typed: Date) -> bool:
    return typed.year is None and not typed.relative


def _start(draft: Draft, label: Node, *, future: bool) -> Day:
    typed = _typed(label)
    if label.has("QUARTER") and typed.year:
        return _in_year(typed, typed.year)
    return dates.period(draft, label.figures[0], future=future)[0]


def _days(draft: Draft, labels: list[Node]) -> list[Day]:
    """A month with no year is the last such before the next value's, or before now."""
    days = [Day(draft.today.number + 1)]
    for label in reversed(labels):
        if _lacks_year(typed := _typed(label)):
            options = (_in_year(typed, days[-1].year - back) for back in (0, 1))
            days.append(next(day for day in options if day < days[-1]))
        else:
            days.append(_start(draft, label, future=False))
    return days[:0:-1]


def _numbered(draft: Draft, node: Node, labels: list[Node]) -> Spacing:
    gaps = {number(later) - number(earlier) for earlier, later in pairwise(labels)}
    units = {measured(word).unit for label in labels for word in label.words("SPAN")}
    if len(gaps) != 1 or len(units) != 1 or min(gaps) <= 0:
        raise draft.fault(node, "needs dates, or its values evenly spaced and oldest first")
    return Spacing(step=Amount(gaps.pop(), units.pop()), last_number=number(labels[-1]))


def _labelled(draft: Draft, node: Node, labels: list[Node]) -> Spacing:
    if len(labels) != len(node.all("amount")):
        raise Misfit
    if all(label.has("SPAN") for label in labels):
        return _numbered(draft, node, labels)
    days, lacks_years = _days(draft, labels), any(_lacks_year(_typed(label)) for label in labels)
    if lacks_years and any(later.since(earlier, MONTH) > 6.5 for earlier, later in pairwise(days)):
        draft.doubt(node, "may not be oldest first")
    return Spacing(tuple(days), lacks_years=lacks_years)


def _covered(draft: Draft, covered: Node, size: int) -> Spacing:
    first, *last = (int(token.value.value) for token in covered.figures)
    years = range(first, first + size)
    if years[-1] not in (last or (draft.now.year - 1, draft.now.year)):
        draft.doubt(covered, "doesn't match one value a year")
    return Spacing(tuple(map(Day.on, years)))


def spacing_of(draft: Draft, node: Node) -> Spacing:
    size = len(node.all("amount"))
    if labels := node.all("label_of_point"):
        return _labelled(draft, node, labels)
    if covered := node.first("years_covered"):
        return _covered(draft, covered, size)
    if spanned := node.first("spanned"):
        whole = amount_of(draft, spanned)
        if whole.value != size:
            draft.doubt(spanned, "doesn't match the number of values")
        return Spacing(step=Amount(1, whole.unit) if whole.unit else None)
    return Spacing(step=amount_of(draft, node["period"]) if node.has("period") else None)


def asked_day(draft: Draft, node: Node, times: tuple[Day, ...]) -> Day:
    """The period that a question names, as the series' own dates would name it."""
    typed, grain = _typed(node), grain_of(times)
    if _lacks_year(typed):
        options = (_in_year(typed, times[-1].year + ahead) for ahead in (0, 1))
        return next(day for day in options if day > times[-1])
    start = _start(draft, node, future=True)
    if node.has("QUARTER"):
        return start
    last_day = Day(dates.period(draft, node.figures[0], future=True)[1].number - 1)
    first, last = (period_at(position(day, grain), grain) for day in (start, last_day))
    if first == last or typed.edge == "start" or (grain != DAY and typed.month):
        return start if grain == YEAR and typed.month else first
    if typed.edge == "end" or start <= draft.today:
        return last
    return first if node.has("BY") else draft.either(node, "could mean its start or its end", last, first)
