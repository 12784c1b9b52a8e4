"""A count since some day, which a question may include: `120 so far this year, over 150 by its end?`"""

import math

from bot.meaning.amounts import Amount
from bot.meaning.days import Day, Window
from bot.meaning.questions import Compare, Events, Measure, Question
from bot.reading import dates
from bot.reading.draft import Draft, Misfit
from bot.reading.event_questions import EventAsker
from bot.reading.questions import as_asked, measures, side_of
from bot.reading.subjects import Subject, any_has
from bot.reading.values import amount_of
from bot.units import DAY, MONTH, YEAR, convert, factor
from grammar.nodes import Node, Token
from grammar.vocabulary import is_plural

_MORE = ("MORE", "ANOTHER", "MORE_AMOUNT", "LEFT", "NEW", "FROM_NOW", "NOW")
_TOTAL_OR_MORE = "could include the count so far, or come on top of it"
#: A length that is within this many days of the year so far may be that.
_NEARLY = 31


def _named_period(draft: Draft, node: Node) -> tuple[Day, Day]:
    if not node.figures:
        return Day.on(draft.now.year), Day.on(draft.now.year + 1)
    return dates.period(draft, node.figures[0], future=False)


def calendar_window(draft: Draft, history: Node) -> Amount | Day:
    """The start of a period that is still going, or the length of one that is over."""
    node = history["this_period"]
    start, end = _named_period(draft, node)
    if start == draft.today:
        raise draft.fault(node, "has only just begun, so it gives no rate yet")
    is_relative = node.has("DATE") and node.figures[0].value.relative
    is_counted = history.has("occasions") or any(is_plural(word.key) for word in history.words("event"))
    # `turns 90 in March` counts nothing.
    is_recent = draft.today.since(end, YEAR) < 1 and (is_relative or is_counted or not node.figures)
    is_asked = draft.tree.nodes != [history] and not history.has("WILL")
    is_told = is_asked or history.has("SO_FAR", "YEAR_TO_DATE")
    if not (is_recent and is_told) or (history.has("SO_FAR") and end <= draft.today):
        draft.doubt(node, "may not be the time that was counted over")
    if end > draft.today:
        return start
    days = end.number - start.number
    return next(
        (Amount(1, unit) for unit in (YEAR, MONTH) if 0.9 < convert(days, DAY, unit) < 1.1), Amount(days, DAY)
    )


def length_or_year(draft: Draft, history: Node) -> Amount | Day:
    """In October, `in the first 9 months` is the year so far."""
    length, start = amount_of(draft, history["length"]), Day.on(draft.now.year)
    elapsed, days = draft.today.number - start.number, length.value * (factor(length.unit, DAY) or math.inf)
    is_near = abs(days - elapsed) < min(_NEARLY, elapsed / 4)
    told = {dates.period(draft, token, future=False)[0] for token in history.words("DATE", "YEAR")}
    asked = {dates.period(draft, date.figures[0], future=True)[0] for date in draft.tree.all("date")}
    is_asked = start in asked or draft.tree.has("period_measure", "gets_to", "FULL")
    if is_near and is_asked and told <= {start}:
        if history.has("FIRST", "SO_FAR"):
            return start
        readings: list[Amount | Day] = [start, length]
        return draft.either(history["length"], "may be the year so far", *readings)
    if history.has("FIRST") and is_asked:
        draft.doubt(history["length"], "isn't the year so far, so I left its count out of the total")
    return length


class RunningCountAsker(EventAsker):
    def __init__(self, subject: Subject, count: float, began: Day) -> None:
        super().__init__(subject)
        self.count, self.began = count, began
        #: Where the count is of a calendar period so far, that period's end.
        self.end: Day | None = None
        if not subject.evidence.has("start"):
            self.end = _named_period(self.draft, subject.evidence.first("this_period") or Node("", []))[1]

    def window_start(self, date: Token, horizon: Node) -> Day:
        is_the_beginning = dates.period(self.draft, date, future=False)[0] == self.began
        return self.began if is_the_beginning else super().window_start(date, horizon)

    def _total(self, end: Day | None) -> Events:
        if end is None:
            raise Misfit
        return Events(Window(self.began, end))

    def _is_the_period(self, horizon: Node) -> bool:
        """`this year`, `in 2027` and `for the whole year`, after a count since 1 January."""
        if horizon.has("date"):
            return dates.period(self.draft, horizon.figures[0], future=True)[0] == self.began
        if not self.end or horizon.figures or horizon.has("NEXT", "ANOTHER", "period"):
            return False
        return 0.9 < self.end.since(self.began, amount_of(self.draft, horizon).unit) < 1.1

    def counted(self, clause: Node, limit: float | None = None) -> Events:
        horizon = clause.first("horizon")
        is_more = clause.has(*_MORE) or any_has(clause.tokens, "REST")
        is_total = clause.has("TOTAL", "ENDS_WITH", "REACHES", "BEATS", "PASSES", "ON_COURSE") and not is_more
        if horizon is None or (not horizon.has("date") and self._is_the_period(horizon)):
            total = self._total(self.end)
            return Events(self.end) if is_more and self.end else total
        rest = self._events(clause)
        if (
            isinstance(ahead := rest.horizon, Amount)
            and is_total
            and ahead.unit.kind == "time"
            and not horizon.has("date")
        ):
            total = self._total(Day(round(self.draft.today.number + convert(ahead.value, ahead.unit, DAY))))
            return total if (limit or 0) > self.count else rest
        if not isinstance(ahead, Day) or is_more or not self.count or limit in (0, 1):
            return rest
        total, is_deadline = self._total(ahead), not horizon.has("in_period")
        if self._is_the_period(horizon) or (is_deadline and self.end and ahead <= self.end):
            return self.draft.usually(total, rest)
        if not is_deadline or (limit is not None and limit <= self.count):
            return rest
        if is_total:
            return total
        # A printed command has the whole date.
        is_open = self.end or (limit and not dates.typed_date(horizon.figures[0]).day)
        return (
            self.draft.either(clause, _TOTAL_OR_MORE, total, rest)
            if is_open
            else self.draft.usually(rest, total)
        )

    def usual(self) -> list[Question]:
        return [Measure(self._total(self.end))] if self.end and self.count else []

    def read_gets_to(self, clause: Node) -> list[Question]:
        asked = clause.without("horizon")
        limits = [Amount(amount_of(self.draft, limit).value) for limit in asked.all("limit")]
        if asked.has("any") or any(amount_of(self.draft, limit).unit for limit in asked.all("limit")):
            raise Misfit
        side = side_of(asked) or (">" if clause.has("BEATS") else "≥")
        return [as_asked(Compare(self.counted(clause, limits[-1].value), side, *limits), clause)]

    def read_period_measure(self, clause: Node) -> list[Question]:
        if not self.end or clause.all("horizon")[1:]:
            raise Misfit
        return measures(self.draft, clause, self.counted(clause))

    def read_wait_measure(self, clause: Node) -> list[Question]:
        waits = super().read_wait_measure(clause)
        if not self.end or clause.has("WHEN", "HOW_LONG", "WAIT", "NEXT", "in_unit", "dated"):
            return waits
        totals = measures(self.draft, clause, self._total(self.end))
        return self.draft.either(clause, "could be of the total or of the wait for the next", totals, waits)

    def _is_bare(self, clause: Node) -> bool:
        """After a count so far, the 150 of `p(150)` is no length of time."""
        is_count = bool(self.end and clause.figures) and not clause.has("date", "WAIT")
        return is_count and not amount_of(self.draft, clause).unit

    def read_some(self, clause: Node) -> list[Question]:
        if not self._is_bare(clause):
            return super().read_some(clause)
        return [as_asked(Compare(self._total(self.end), "≥", amount_of(self.draft, clause)), clause)]

    def read_wait(self, clause: Node) -> list[Question]:
        return self.read_gets_to(clause) if self._is_bare(clause) else super().read_wait(clause)
