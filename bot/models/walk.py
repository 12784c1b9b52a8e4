"""A random walk, for prices and indices."""

import math
from dataclasses import replace

from bot.core import walk
from bot.core.levels import LOGS, PLAIN
from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.evidence import Walk
from bot.meaning.questions import Compare, Level, Question, Touches, Variable
from bot.meaning.request import Unanswerable
from bot.models.baseline import TINY, Finding, Model, Setting, probability
from bot.models.quantity import Quantities, Quantity
from bot.models.shares import bounds_of, check_within
from bot.models.values import positive, time_until, value_in
from bot.models.waiting import horizon_words
from bot.render.amounts import exact, result
from bot.render.numbers import number, percent
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import PERCENT, YEAR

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
    formula="With d = ln(K/x) and s = 0.85σ√t·√(1 + min(y, 2)/2) for a horizon of y years, it ends above K "
    "with chance 1 − F(d/s) and touches K with 2F(−|d|/s), where F is Student's t with 5 degrees. `textbook` "
    "has s = σ√t and the normal F. Volatility in the quantity's own unit, or in points, makes d = K − x. A "
    "percentage stays within 0% and 100%.",
    assumes="That up and down are equally likely, and that the volatility you gave is about right.",
    misleads="Over many years, where a known drift adds up; for levels that are pegged or pulled back to a "
    "mean; and just after a calm or a panic.",
    record=RECORDS["walk"],
)
_FATTENED = "0.85σ√t·√(1 + min(years, 2)/2), and F is Student's t with 5 degrees"


class RandomWalk(Quantities):
    is_calibrated = True

    def __init__(self, evidence: Walk, setting: Setting) -> None:
        self.now, self.unit, self.period = setting.now, evidence.start.unit, evidence.period.unit
        volatility = evidence.volatility
        self.is_additive = volatility.unit != PERCENT
        self.start = self._value(evidence.start)
        if self.unit == PERCENT and not volatility.unit:
            volatility = Amount(volatility.value / 100, PERCENT)
        deviation = positive(volatility, self.unit if self.is_additive else PERCENT, "A volatility")
        self.volatility = deviation / math.sqrt(time_until(evidence.period, self.now, self.period))
        self.bounds, self.is_textbook = bounds_of([self.start], self.unit), setting.is_textbook
        start, words = exact(self.start, self.unit), evidence.volatility_words
        where = f"With {setting.labels[0]} at {start} and" if setting.labels else f"From {start} with"
        self.premise = f"{where} volatility {words}"
        spread = "σ√t, and F is normal" if self.is_textbook else _FATTENED
        self.working = (
            f"With x = {start}, σ = {words} and d = {'K − x' if self.is_additive else 'ln(K/x)'}, "
            f"it ends above K with chance 1 − F(d/s), and touches K with 2F(−|d|/s). In that, s = {spread}."
        )

    def _value(self, level: Amount) -> float:
        return value_in(level, self.unit) if self.is_additive else positive(level, self.unit, "A level")

    def _walk(self, horizon: Amount | Day) -> walk.Walk:
        spread = self.volatility * math.sqrt(time_until(horizon, self.now, self.period))
        years, scale = time_until(self._timed(horizon), self.now, YEAR), PLAIN if self.is_additive else LOGS
        return walk.Walk(self.start, spread, years, scale, self.bounds, is_textbook=self.is_textbook)

    def _timed(self, horizon: Amount | Day) -> Amount | Day:
        """A bare number is of the volatility's periods."""
        return Amount(horizon.value, horizon.unit or self.period) if isinstance(horizon, Amount) else horizon

    def quantity(self, of: Variable) -> Quantity:
        if not isinstance(of, Level):
            raise Unanswerable("How far ahead? I need a length of time or a date, as in “90% CI in 1y”.")
        when = Level(self._timed(of.ahead)).when
        return Quantity(
            distribution=self._walk(of.ahead),
            unit=self.unit,
            now=self.now,
            premise=self.premise,
            subject=f"the level {when}",
            method="by a random walk" + " with fat tails" * (not self.is_textbook),
            name=f"Level {when}",
        )

    def answer(self, question: Question) -> Finding:
        if isinstance(question, Compare):
            check_within(self.bounds, self.quantity(question.of), question)
        return self._touches(question) if isinstance(question, Touches) else super().answer(question)

    def _named(self, level: Amount, target: float) -> str:
        """With the move that it takes, which may be how it was asked."""
        shown = (result if level.unit and level.unit != self.unit else exact)(target, self.unit)
        if self.is_additive:
            return shown
        move = number(abs(100 * (target / self.start - 1)))
        return f"{shown} ({move}% {'up' if target > self.start else 'down'})"

    def _touches(self, question: Touches) -> Finding:
        target, level = self._value(question.level), self.quantity(Level(question.horizon))
        if target == self.start:
            raise Unanswerable(f"At {exact(target, self.unit)}, it is there already.", question.level)
        beyond = Compare(Level(question.horizon), "≥" if target > self.start else "≤", question.level)
        check_within(self.bounds, level, beyond)
        shown = self._named(question.level, target)
        path = self._walk(question.horizon)
        chance = max(path.touches(target), TINY)
        chances, words = (chance, max(1 - chance, TINY)), f"it touches {shown} at some point"
        if question.is_opposite:
            chances, words = (chances[1], chances[0]), f"it never touches {shown}"
        line = level.line(
            f"{words} {horizon_words(question.horizon, self.period)} with chance {percent(*chances)}"
        )
        # The chart is of where it ends, so shading any of it would show another chance.
        finding, distance = (
            probability(*chances, line, level.curve()),
            path.scale.straighten(target) - path.centre,
        )
        working = f"Here d = {number(distance)} and s = {number(path.width)}, which give {percent(chance)}."
        return replace(finding, working=working)


MODEL = Model(RULE, {Walk: RandomWalk})
