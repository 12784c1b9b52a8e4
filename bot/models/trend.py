"""The next value of a series that grows by some ratio each step."""

import math

from bot.core.trend import Trend
from bot.meaning.amounts import Amount
from bot.meaning.evidence import Samples, Series
from bot.meaning.questions import Level, Variable
from bot.meaning.request import Unanswerable
from bot.meaning.sums import Chain, Sum
from bot.models.baseline import Model, Setting
from bot.models.quantity import Quantities, Quantity
from bot.models.values import Data, positive
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.reply import Rule
from bot.units import NO_UNIT

RULE = Rule(
    name="trend",
    need="how big",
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


class Extrapolation(Quantities):
    def __init__(self, series: Series, setting: Setting) -> None:
        if len(series.values) < _LEAST_VALUES:
            raise Unanswerable(
                f"A trend needs at least {_LEAST_VALUES} values.", series, Samples(series.values)
            )
        self.data, self.now = Data.of(series.values, "Each value of a trend"), setting.now
        values = self.data.values
        trend = Trend(values)
        if trend.deviation < 1e-12:
            following = Sum(Chain((series.values[-1], Amount(float(f"{values[1] / values[0]:.6g}"))), ("*",)))
            raise Unanswerable(
                "Every step has the same ratio, which says nothing about the spread.", series, following
            )
        change = math.expm1(trend.growth)
        growth = f"{'up' if change >= 0 else 'down'} {number(abs(100 * change), 2)}% a step"
        self.premise = f"From {len(values)} values ending at {exact(values[-1], self.data.unit)}, {growth}"
        self.working = (
            f"The {len(values) - 1} log-differences have mean {number(trend.growth)} "
            f"and deviation {number(trend.deviation)}."
        )

    def quantity(self, of: Variable) -> Quantity:
        ahead = of.ahead if isinstance(of, Level) else Amount(1)
        if not isinstance(ahead, Amount) or ahead.unit:
            raise Unanswerable("I don't know how far apart the values are. Ask for so many steps ahead.", of)
        steps = positive(ahead, NO_UNIT, "A number of steps")
        subject = "the next value" if steps == 1 else f"the value {exact(steps)} steps on"
        return Quantity(
            distribution=Trend(self.data.values, steps),
            unit=self.data.unit,
            now=self.now,
            premise=self.premise,
            subject=subject,
            method="by the trend in their logs",
            name=subject.capitalize(),
        )


MODEL = Model(RULE, {Series: Extrapolation})
