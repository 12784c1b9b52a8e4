"""A random walk without drift, for prices and indices."""

import math

from bot.core import walk
from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.evidence import Walk
from bot.meaning.questions import Level, Question, Touches, Variable
from bot.meaning.request import Unanswerable
from bot.models.baseline import TINY, Finding, Model, Setting, probability
from bot.models.quantity import Quantities, Quantity
from bot.models.values import positive, time_until, value_in
from bot.models.waiting import horizon_words
from bot.render.amounts import exact
from bot.render.numbers import percent
from bot.reply import Rule
from bot.units import PERCENT

RULE = Rule(
    name="walk",
    need="how big",
    title="Random walk",
    purpose="Where a price or an index will be, or whether it will touch a level.",
    examples=(
        "now 110k, volatility 45% per year, p(>200k in 4mo)",
        "now $80, volatility 2% per day, p(hits $100 within 30 days)",
        "now 4.1%, volatility 0.2 points per month, 90% CI in 1y",
    ),
    formula="With d = ln(K/x) and s = σ√t, it ends above K with chance 1 − Φ(d/s) and touches K with "
    "2Φ(−|d|/s). Volatility in the quantity's own unit, or in points, makes d = K − x.",
    assumes="No drift, a steady volatility, and no jumps.",
    misleads="In the tails, where real prices jump more than a bell curve allows; and over years, where "
    "drift adds up.",
)


class RandomWalk(Quantities):
    def __init__(self, evidence: Walk, setting: Setting) -> None:
        self.now, self.unit, self.period = setting.now, evidence.start.unit, evidence.period.unit
        volatility = evidence.volatility
        self.is_additive = volatility.unit != PERCENT
        self.start = self._value(evidence.start)
        if self.unit == PERCENT and not volatility.unit:
            volatility = Amount(volatility.value / 100, PERCENT)
        deviation = positive(volatility, self.unit if self.is_additive else PERCENT, "A volatility")
        self.volatility = deviation / math.sqrt(time_until(evidence.period, self.now, self.period))
        start, words = exact(self.start, self.unit), evidence.volatility_words
        self.premise = f"From {start} with volatility {words}"
        self.working = (
            f"With x = {start}, σ = {words} and d = {'K − x' if self.is_additive else 'ln(K/x)'}, "
            "it ends above K with chance 1 − Φ(d/σ√t), and touches K with 2Φ(−|d|/σ√t)."
        )

    def _value(self, level: Amount) -> float:
        return value_in(level, self.unit) if self.is_additive else positive(level, self.unit, "A level")

    def _walk(self, horizon: Amount | Day) -> walk.Walk:
        spread = self.volatility * math.sqrt(time_until(horizon, self.now, self.period))
        return walk.Walk(self.start, spread, self.is_additive)

    def quantity(self, of: Variable) -> Quantity:
        if not isinstance(of, Level):
            raise Unanswerable("How far ahead? I need a length of time or a date, as in “90% CI in 1y”.")
        return Quantity(
            distribution=self._walk(of.ahead),
            unit=self.unit,
            now=self.now,
            premise=self.premise,
            subject=f"the level {of.when}",
            method="by a random walk",
            name=f"Level {of.when}",
        )

    def answer(self, question: Question) -> Finding:
        return self._touches(question) if isinstance(question, Touches) else super().answer(question)

    def _touches(self, question: Touches) -> Finding:
        target, level = self._value(question.level), self.quantity(Level(question.horizon))
        shown = exact(target, self.unit)
        if target == self.start:
            raise Unanswerable(f"At {shown}, it is there already.", question.level)
        chance = max(self._walk(question.horizon).touches(target), TINY)
        chances, words = (chance, max(1 - chance, TINY)), f"it touches {shown} at some point"
        if question.is_opposite:
            chances, words = (chances[1], chances[0]), f"it never touches {shown}"
        line = level.line(
            f"{words} {horizon_words(question.horizon, self.period)} with chance {percent(*chances)}"
        )
        # The chart is of where it ends, so shading any of it would show another chance.
        return probability(*chances, line, level.curve())


MODEL = Model(RULE, {Walk: RandomWalk})
