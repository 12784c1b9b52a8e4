"""The next value of a series that grows by some ratio each step."""

import math
from dataclasses import dataclass

from bot.core.trend import Trend
from bot.models.baseline import Baseline, Finding, Model
from bot.models.quantity import Quantity
from bot.reading.measures import require_positive, value_in
from bot.reading.questions import Question
from bot.reading.series import Series, read_series, steps_ahead
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.reply import Rule
from grammar.nodes import Unreadable
from grammar.roles import COMPARISONS

RULE = Rule(
    name="trend",
    title="Trend",
    purpose="Where a growing or shrinking series goes next.",
    examples=("trend 26, 31, 61, 96, 134", "trend 120, 150, 170, 230, 3 steps ahead, p(>400)"),
    formula="From k ≥ 2 log-differences with mean μ and deviation s, h steps on: ln Y = ln(last) + hμ + "
    "s√(h + h²/k)·t, where t is Student's with k − 1 degrees of freedom.",
    assumes="That the values are evenly spaced, oldest first, and keep growing at the same average rate.",
    misleads="Near a ceiling or a turning point, with seasons, and when you noticed the series because it "
    "was rising.",
)
_LEAST_VALUES = 3


@dataclass
class Extrapolation(Baseline):
    series: Series

    def __post_init__(self) -> None:
        data = self.series.data
        trend = Trend(data.values)
        change = math.expm1(trend.growth)
        growth = f"{'up' if change >= 0 else 'down'} {number(abs(100 * change), 2)}% a step"
        self.premise = (
            f"From {len(data.values)} values ending at {exact(data.values[-1], data.unit)}, {growth}"
        )
        self.command = f"trend {data.command}"
        self.working = (
            f"The {len(data.values) - 1} log-differences have mean {number(trend.growth)} "
            f"and deviation {number(trend.deviation)}."
        )

    def _ahead(self, sheet: Sheet, question: Question) -> tuple[Quantity, Question]:
        """The value at the distance that this question, another or the evidence gives."""
        figures = [figure for clause in (question.clause, *sheet.questions) for figure in clause.figures]
        stated = ((figure, steps) for figure in figures if (steps := steps_ahead(sheet, figure, self.series)))
        figure, steps = next(stated, (None, self.series.steps or 1))
        subject = "the next value" if steps == 1 else f"the value {exact(steps)} steps on"
        quantity = Quantity(
            distribution=Trend(self.series.data.values, steps),
            unit=self.series.data.unit,
            command=self.command + f", {steps:.15g} steps ahead" * (steps != 1),
            working=self.working,
            premise=self.premise,
            subject=subject,
            method="by the trend in their logs",
            name=subject.capitalize(),
            anchor=self.series.data.values[-1],
        )
        return quantity, question.without(figure)

    def _check_asks_for_a_value(self, sheet: Sheet, question: Question) -> None:
        clause, data = question.clause, self.series.data
        if clause.has("RATE") and not sheet.says("RATE"):
            raise self.cannot_answer(
                question, "A trend gives the next value. Its line shows the growth a step."
            )
        target = clause.figures[0] if clause.figures and clause.has("REACHES") else None
        if (
            target
            and target.kind in ("", data.unit.kind)
            and not target.has(*COMPARISONS)
            and value_in(sheet, target, data.unit) < data.values[-1]
        ):
            offers = (f"p({side} {sheet.typed(target.value)})" for side in ("at most", "at least"))
            raise self.cannot_answer(
                question, "That is below the last value, so say which side of it you mean.", *offers
            )

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        quantity, rest = self._ahead(sheet, question)
        self._check_asks_for_a_value(sheet, rest)
        return quantity.answer(sheet, rest)

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        return self._ahead(sheet, asked)[0].percentile(sheet, claim, asked)


def read(sheet: Sheet) -> Extrapolation | None:
    series = read_series(sheet)
    if series is None:
        return None
    data, span = series.data, (series.figures[0].start, series.figures[-1].end)
    if len(data.values) < _LEAST_VALUES:
        raise Unreadable(f"A trend needs at least {_LEAST_VALUES} values.", span, f"samples {data.command}")
    for figure, value in zip(series.figures, data.values, strict=True):
        require_positive(sheet, figure, value, "Each value of a trend")
    if Trend(data.values).deviation < 1e-12:
        following = f"{exact(data.values[-1], data.unit)} * {data.values[1] / data.values[0]:.6g}"
        raise Unreadable(
            "Every step has the same ratio, which says nothing about the spread.", span, following
        )
    return Extrapolation(series)


MODEL = Model(RULE, read, needs_facts=True)
