"""The next value of a series that grows by some ratio each step."""

import math
from dataclasses import dataclass

from bot.core.trend import Trend
from bot.models.baseline import Baseline, Finding, Model
from bot.models.quantity import Quantity
from bot.reading import lists
from bot.reading.measures import require_positive, whole_count
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.reply import Rule
from bot.units import Unit
from grammar.nodes import Clause, Date, Figure, Unreadable, class_of
from grammar.vocabulary import UNITS, UnitName

RULE = Rule(
    name="trend",
    title="Trend",
    purpose="Where a growing or shrinking series goes next.",
    examples=("trend 26, 31, 61, 96, 134", "trend 120, 150, 170, 230, 3 steps ahead, p(>400)"),
    formula="From k ≥ 2 log-differences with mean μ and deviation s, h steps on: "
    "ln Y = ln(last) + hμ + s√(h + h²/k)·t, where t is Student's with k − 1 degrees of freedom.",
    assumes="That the values are evenly spaced, oldest first, and keep growing at the same average rate.",
    misleads="Near a ceiling or a turning point, with seasons, and when you noticed the series because it was rising.",
)
_LEAST_VALUES = 3


def _steps(sheet: Sheet, figure: Figure, period: UnitName | None, unit: Unit) -> float | None:
    """`3 steps ahead`, or `in 2 years` for a yearly series."""
    value, after = figure.value, class_of(sheet.beside(figure, 1))
    if isinstance(value, Date):
        if not value.relative or value.relative[1] != 1 or period not in (None, UNITS[value.relative[0]]):
            return None
        sheet.take(figure, "FOR")
        return 1
    amount = figure.amount
    is_period = amount is not None and figure.kind == "time" and not figure.has("PAST") and (not unit.is_time or after == "AHEAD")
    if is_period and amount and amount.unit != period and not (amount.form == "implied" and figure.has("NEXT") and period is None):
        cause = f"I don't know how many steps {sheet.quoted(figure.value)} is."
        raise Unreadable(cause, figure.span, sheet.edited(figure.span, f"{amount.value:g} steps ahead"))
    if not is_period and not (figure.kind == "" and after in ("STEPS", "AHEAD") and not figure.has("PAST")):
        return None
    steps = whole_count(sheet, sheet.take(figure, "IN", "AFTER", "MORE", "FOR", *["NEXT"] * bool(amount and amount.value == 1)))
    return require_positive(sheet, figure, steps, "The number of steps")


@dataclass
class Series(Baseline):
    data: lists.Data
    steps: float | None
    period: UnitName | None

    def __post_init__(self) -> None:
        self.command = f"trend {self.data.command}"
        trend = Trend(self.data.values)
        self.growth = f"{'up' if trend.growth >= 0 else 'down'} {number(abs(100 * math.expm1(trend.growth)), 2)}% a step"
        self.working = f"The {len(self.data.values) - 1} log-differences have mean {number(trend.growth)} and deviation {number(trend.deviation)}."

    def _ahead(self, sheet: Sheet, question: Question) -> tuple[Quantity, Question]:
        clause, steps, used = question.clause, self.steps, None
        for figure in clause.figures:
            if found := _steps(sheet, figure, self.period, self.data.unit):
                steps, used = found, figure
                break
        others = (_steps(sheet, f, self.period, self.data.unit) for other in sheet.questions for f in other.figures)
        steps = steps or next(filter(None, others), 1)
        sheet.use(clause.words("MORE") if used else ())
        subject = "the next value" if steps == 1 else f"the value {number(steps, 9)} steps on"
        quantity = Quantity(
            distribution=Trend(self.data.values, steps),
            unit=self.data.unit,
            command=self.command,
            working=self.working,
            premise=f"From {len(self.data.values)} values ending at {exact(self.data.values[-1], self.data.unit)}, {self.growth}",
            subject=subject,
            method="by the trend in their logs",
            name=subject.capitalize(),
            anchor=self.data.values[-1],
        )
        rest = Clause([part for part in clause.parts if part is not used], True, clause.span)
        is_open = question.kind == "chance" and not rest.figures and not clause.has("CHANCE", "P_OPEN")
        return quantity, Question("summary" if is_open else question.kind, rest, question.level, question.in_unit)

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        quantity, rest = self._ahead(sheet, question)
        return quantity.answer(sheet, rest)

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        return self._ahead(sheet, asked)[0].percentile(sheet, claim, asked)


def read(sheet: Sheet) -> Series | None:
    is_named = sheet.use(word for clause in sheet.statements + sheet.questions for word in clause.words("TREND"))
    if not sheet.figures or not (is_named or (len(sheet.figures) >= _LEAST_VALUES and (sheet.says("GROWTH", "STEPS") or sheet.asks("GROWTH", "STEPS")))):
        return None
    periods = {word.value for word in sheet.words("PER_UNIT")}
    sheet.use(sheet.words("PER_UNIT") if len(periods) == 1 else ())
    spans = [f for f in sheet.figures if f.kind == "time" and f.has("PAST", "OVER")][:1]
    period = periods.pop() if periods else spans[0].amount.unit if spans and spans[0].amount else None
    figures = [figure for figure in sheet.figures if figure not in spans]
    unit = Unit() if not figures or figures[0].kind != "time" else lists.unit_of(figures[0].amount.unit if figures[0].amount else None)
    ahead = {figure: steps for figure in figures[1:] + figures[:1] * (class_of(sheet.beside(figures[0], 1)) == "STEPS" if figures else 0) if (steps := _steps(sheet, figure, period, unit))}
    if len(ahead) > 1:
        raise Unreadable("That gives two distances ahead.", list(ahead)[1].span)
    figures = lists.without_stated_count(sheet, [figure for figure in figures if figure not in ahead])
    figures = lists.connected(sheet, figures, lambda figure: figure is figures[0] or figure.has("TO"))
    if not figures:
        return None
    data = lists.take_data(sheet, figures)
    lists.check_not_one_number(sheet, figures)
    if spans and spans[0].amount and spans[0].amount.value == len(figures):
        sheet.take(spans[0], "PAST", "OVER", "IN", "FOR")
    span = figures[0].start, figures[-1].end
    if len(figures) < _LEAST_VALUES:
        raise Unreadable(f"A trend needs at least {_LEAST_VALUES} values.", span, f"samples {data.command}")
    for figure, value in zip(figures, data.values, strict=True):
        require_positive(sheet, figure, value, "Each value of a trend")
    if Trend(data.values).deviation < 1e-12:
        following = f"{exact(data.values[-1], data.unit)} * {data.values[1] / data.values[0]:.6g}"
        raise Unreadable("Every step has the same ratio, which says nothing about the spread.", span, following)
    return Series(data, next(iter(ahead.values()), None), period)


MODEL = Model(RULE, read)
