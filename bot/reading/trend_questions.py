"""Questions about a series, and how far ahead they look."""

from bot.meaning.amounts import Amount
from bot.meaning.calendars import grain_of, period_at, position
from bot.meaning.crossings import Crossing
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Level, Measure, Question, Variable
from bot.reading import dates
from bot.reading.amount_questions import AmountAsker
from bot.reading.clauses import only, shared_horizon
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import limit_of, side_of
from bot.reading.series_dates import Spacing, asked_day
from bot.reading.subjects import Subject
from bot.reading.values import amount_of, measured, number
from bot.units import factor
from grammar.nodes import Date, Node, Token

AHEAD = ("steps", "next_period", "in_year")
#: Beside dates, a number this near to the present year is a year.
_NEAR_YEARS = 100


def is_a_year(draft: Draft, figure: Token) -> bool:
    value = figure.value
    return not isinstance(value, Date) and value.is_plain and abs(value.value - draft.now.year) < _NEAR_YEARS


class TrendAsker(AmountAsker):
    def __init__(self, subject: Subject, last: Amount, spacing: Spacing) -> None:
        super().__init__(subject, last)
        self.spacing, self.draft.is_timed = spacing, False
        self.variable = self.of(Node("", []))

    def _named_time(self, node: Node) -> Amount | Day:
        spacing = self.spacing
        if node.has("SPAN"):
            unit = measured(node.words("SPAN")[0]).unit
            if spacing.last_number is None or not spacing.step or unit != spacing.step.unit:
                raise Misfit
            return Amount(number(node) - spacing.last_number, unit)
        if node.has("DATE") and (node.figures[0].value.relative or ("", 0))[1] > 0:
            raise Misfit  # `next year` has a rule of its own.
        if spacing.times:
            return self.draft.placed(asked_day(self.draft, node, spacing.times), node)
        if not spacing.step or node.has("QUARTER"):
            raise self.draft.fault(node, "needs the date of each value, as in “2025: 134”")
        self.draft.doubt(node, "needs the date of the last value, which I took as now")
        ahead = dates.deadline(self.draft, node.figures[0], node).since(self.draft.today, spacing.step.unit)
        return Amount(round(ahead), spacing.step.unit)

    def _from_last_or_now(self, node: Node, ahead: Amount) -> Amount | Day:
        """`next year`, after values that stop some time ago."""
        times, grain = self.spacing.times, grain_of(self.spacing.times)
        length = ahead.value * (factor(ahead.unit, grain) or 1)
        last, now = (period_at(position(day, grain) + length, grain) for day in (times[-1], self.draft.today))
        if last == now or length < 1:
            return ahead
        return self.draft.either(node, "could count from the last value or from now", last, now)

    def _ahead(self, node: Node) -> Amount | Day:
        if node.name == "in_year":
            return self._named_time(node)
        ahead, spacing = amount_of(self.draft, node), self.spacing
        if not ahead.unit:
            return ahead
        if spacing.times and not spacing.lacks_years and (node.name == "next_period" or node.has("FROM_NOW")):
            return self._from_last_or_now(node, ahead)
        if spacing.times or spacing.step:
            return ahead
        if node.name != "next_period":
            self.draft.doubt(node, f"needs the time between values, which I took as {Amount(1, ahead.unit)}")
        return Amount(ahead.value)

    def _level(self, node: Node) -> Variable:
        ahead = self._ahead(node)
        return Variable() if ahead == Amount(1) else Level(ahead)

    def claimed(self, clause: Node) -> Variable | None:
        if clause.name == "assertion" and self._is_year_for_value(clause):
            raise Misfit
        ahead = only(clause, *AHEAD)
        return self._level(ahead) if ahead else None

    def _is_year_for_value(self, clause: Node) -> bool:
        """`predict 2027` claims no amount."""
        figures, last = clause.words("limit"), self.draft.anchor
        is_far = last is not None and not 0.5 < last.value / self.draft.now.year < 2
        return bool(self.spacing.times and figures and is_far and is_a_year(self.draft, figures[0]))

    def of(self, clause: Node) -> Variable:
        ahead = only(clause, *AHEAD) or shared_horizon(self.draft, clause, *AHEAD)
        return self._level(ahead) if ahead else Variable()

    def usual(self) -> list[Question]:
        levels = list(dict.fromkeys(map(self._level, self.draft.tree.all(*AHEAD))))
        return [Measure(level) for level in levels] if levels != [Variable()] else []

    def read_compares(self, clause: Node) -> list[Question]:
        """A falling series passes a level on its way down."""
        (event,) = super().read_compares(clause)
        if clause.has("PASSES") and isinstance(event, Compare) and self.is_low(event.limit):
            return self.one_side(clause, event, is_open=True)
        return [event]

    def read_crossing(self, clause: Node) -> list[Question]:
        level = limit_of(self.draft, clause.first("limit") or Node("limit", clause.all("multiple")), clause)
        if not isinstance(level, Amount):
            raise Misfit
        side = None if clause.has("PASSES") else side_of(clause)
        if side and (side in "<≤") != self.is_low(level):
            raise self.draft.fault(clause, f"has happened already, at {self.draft.anchor}")
        return [Crossing(target=level)]
