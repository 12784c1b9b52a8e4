"""A series, and how far ahead a question looks."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.calendars import grain_of, period_at, position
from bot.meaning.crossings import Crossing
from bot.meaning.days import Day
from bot.meaning.evidence import Samples, Series
from bot.meaning.questions import Compare, Level, Measure, Question, Variable
from bot.reading import dates
from bot.reading.amounts import AmountAsker, is_steady
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.horizons import shared_horizon
from bot.reading.questions import limit_of, side_of
from bot.reading.series_dates import Spacing, asked_day, spacing_of
from bot.reading.subjects import Subject, has_class, label_of
from bot.reading.values import amount_of, listed_amounts, measured, number, only
from bot.units import factor
from grammar.nodes import Date, Node, Token

_AHEAD = ("steps", "next_period", "in_year")
#: Beside dates, a number this near to the present year is a year.
_NEAR_YEARS = 100


def _is_a_year(draft: Draft, figure: Token) -> bool:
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
        ahead = only(clause, *_AHEAD)
        return self._level(ahead) if ahead else None

    def _is_year_for_value(self, clause: Node) -> bool:
        """`predict 2027` claims no amount."""
        figures, last = clause.words("limit"), self.draft.anchor
        is_far = last is not None and not 0.5 < last.value / self.draft.now.year < 2
        return bool(self.spacing.times and figures and is_far and _is_a_year(self.draft, figures[0]))

    def of(self, clause: Node) -> Variable:
        ahead = only(clause, *_AHEAD) or shared_horizon(self.draft, clause, *_AHEAD)
        return self._level(ahead) if ahead else Variable()

    def usual(self) -> list[Question]:
        levels = [self._level(node) for node in self.draft.tree.all(*_AHEAD)]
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


def _are_years_and_values(draft: Draft, node: Node) -> bool:
    """`2021 12, 2022 15` is no list of four."""
    years = [_is_a_year(draft, amount.figures[0]) for amount in node.all("amount")]
    return len(years) > 3 and all(years[::2]) and not any(years[1::2])


def _is_under_way(draft: Draft, times: tuple[Day, ...]) -> bool:
    grain = grain_of(times)
    return period_at(position(draft.today, grain), grain) == times[-1]


def series(draft: Draft) -> Family:
    for asked in draft.tree.all("amount_measure"):
        draft.strangers += [
            word
            for word in asked.tokens
            if has_class(word, "RISES", "FALLS", "GAIN")
            and asked.has("HOW_MUCH", "HOW_BIG")
            and not asked.has("STEPS")
        ]
    if draft.tree.has("bare_series") and not draft.tree.has("crossing", "STEPS"):
        draft.doubt(draft.tree["trend"], "may be separate cases rather than a trend", 110)
    node, is_command = draft.tree["trend"], draft.tree.has("TREND", "LINEAR")
    values, spacing = listed_amounts(draft, node.all("amount")), spacing_of(draft, node)
    last = Amount(
        values[-1].value, next((value.unit for value in reversed(values) if value.unit), values[0].unit)
    )
    subject, names = Subject(draft, node), draft.tree.words("label", "context") + node.words("event")
    if not is_command and any(has_class(word, "SAMPLE") for word in names):
        if draft.tree.has(*_AHEAD, "crossing") or not node.has("label_of_point"):
            raise Misfit
        return Family(draft.placed(Samples(values), node), AmountAsker(subject, last), is_command=True)
    if _are_years_and_values(draft, node) or not (is_command or values[2:]):
        raise Misfit
    if not (is_command or is_steady(values) or spacing.times or spacing.step):
        draft.doubt(node, "may be separate cases rather than a trend", 60)
    if spacing.times and list(spacing.times) == sorted(spacing.times, reverse=True):
        values, spacing = values[::-1], replace(spacing, times=spacing.times[::-1])
        last = replace(last, value=values[-1].value)
    if spacing.times and node.has("SO_FAR") and _is_under_way(draft, spacing.times):
        draft.doubt(node.all("amount")[-1], "may be for only part of its period")
    evidence = Series(values, spacing.times, spacing.step, draft.tree.has("LINEAR"))
    asker = TrendAsker(subject, last, spacing)
    return Family(draft.placed(evidence, node), asker, [*label_of(node.words("event"))], is_command)
