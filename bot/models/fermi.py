"""Arithmetic on ranges."""

import math
from dataclasses import dataclass
from decimal import Decimal

from bot.core.arithmetic import Outcome, evaluate
from bot.meaning.amounts import Amount
from bot.meaning.questions import Measure, Question
from bot.meaning.request import Unanswerable
from bot.meaning.sums import Sum, written_level
from bot.models.baseline import Baseline, Finding, Model, Setting
from bot.models.quantity import Quantity, scale_into
from bot.models.ranges import SHAPE_NAMES
from bot.models.shapes import TAKERS
from bot.models.sums.arithmetic import Arithmetic
from bot.render.amounts import amount, exact, unit_label
from bot.render.lines import clipped, listed
from bot.reply import Result, Rule
from bot.track_record import RECORDS
from bot.units import NO_UNIT, PERCENT, Unit, factor

RULE = Rule(
    name="fermi",
    need="how big",
    title="Fermi arithmetic",
    purpose="Sums with 90% ranges in place of numbers.",
    examples=(
        "2M to 4M * 1% to 5% / 500 to 1500",
        "300 to 500 km / (60 to 100 km per hour) in minutes",
        "sales = $200k to $900k; costs = $300k to $500k; sales - costs, p(>$0)",
        "mean 50, sd 10, p(>65)",
        "median 300, 80% range 150 to 700",
    ),
    formula="`a to b` is a 90% interval: lognormal if both ends are positive, logit-normal for "
    "percentages strictly between 0% and 100%, and normal if an end is negative. Products and quotients "
    "of lognormals are exact; the rest is computed on fixed low-discrepancy points. A mean with a standard "
    "deviation is normal, and a median with a range is a shifted lognormal.",
    assumes="That the ranges are independent, and that each really holds the truth 9 times in 10.",
    misleads="When the ranges move together, or are too narrow, as most people's are.",
    record=RECORDS["fermi"],
)
_CONSTANT_DIGITS = 6


def _agrees(stated: Amount, value: float, unit: Unit) -> bool:
    """To the digits that were stated."""
    own, other = (NO_UNIT if each == PERCENT else each for each in (stated.unit, unit))
    scale = factor(other, own) if own and other else 1
    digits = len(Decimal(repr(stated.value)).normalize().as_tuple().digits)
    return scale is not None and math.isclose(float(f"{value * scale:.{max(digits, 2)}g}"), stated.value)


@dataclass
class Constant(Baseline):
    sum: Sum
    value: float
    unit: Unit
    working: str = "Nothing in it is uncertain, so there is one answer."

    def answer(self, question: Question) -> Finding:
        if type(question) is not Measure:
            cause = "With no range in it, that is just one number. Write an uncertain part as “a to b”."
            raise Unanswerable(cause, question, None)
        value, unit = self.value * scale_into(self.unit, question), question.unit or self.unit
        typed, verdict = clipped(str(Sum(self.sum.result, self.sum.definitions)), 90), ""
        if stated := self.sum.stated:
            verdict = (
                f", {'which agrees with' if _agrees(stated, self.value, self.unit) else 'not'} your {stated}"
            )
        line = f"{typed} comes to {amount(value, unit, 12)}{verdict}, by plain arithmetic."
        is_short = float(f"{value:.{_CONSTANT_DIGITS}g}") == float(f"{value:.12g}")
        headline = exact(value, unit) if is_short else amount(value, unit, 4)
        return Finding(Result("quantity", (value,), unit_label(unit), headline, line))


def _premise(arithmetic: Arithmetic) -> str:
    shapes = list(dict.fromkeys(SHAPE_NAMES[type(draw.distribution)] for draw in arithmetic.draws))
    level = written_level(arithmetic.level)
    if len(arithmetic.draws) > 1:
        kind = "range" if "uniform" in shapes else level
        return f"With {len(arithmetic.draws)} independent {listed(shapes)} {kind}s"
    (spread,) = arithmetic.draws.values()
    typed = clipped(str(spread).removeprefix(shapes[0]), 40)
    return f"Taking {typed} as " + ("hard bounds" if shapes == ["uniform"] else f"a {shapes[0]} {level}")


def _method(arithmetic: Arithmetic, outcome: Outcome) -> str:
    if outcome.driver is None:
        return "by Fermi arithmetic"
    share = "drives most of the spread" if outcome.driver_share > 0.5 else "adds the most spread"
    return f"by Fermi arithmetic; {clipped(str(arithmetic.draws[outcome.driver]), 30)} {share}"


def _working(outcome: Outcome) -> str:
    how = (
        "has a closed form, so it is exact" if outcome.exact else "is computed on fixed, evenly spread points"
    )
    working = f"Each range is one independent draw, and the result {how}."
    if outcome.driver and 0.01 < outcome.driver_share < 0.99:
        working += f" The range that matters most causes about {outcome.driver_share:.0%} of the spread."
    return working


def _worked_out(whole: Sum, setting: Setting) -> Baseline:
    arithmetic = Arithmetic(whole)
    unit, outcome = arithmetic.result.shown_unit, evaluate(arithmetic.result.value)
    if isinstance(outcome.value, float):
        return Constant(whole, outcome.value, unit)
    if whole.stated:
        raise Unanswerable("A sum with a range in it comes to no single number.", whole.stated, None)
    return Quantity(
        distribution=outcome.value,
        unit=unit,
        now=setting.now,
        working=_working(outcome),
        premise=_premise(arithmetic),
        subject="the result",
        method=_method(arithmetic, outcome),
        name="Result",
    )


MODEL = Model(RULE, {Sum: _worked_out, **TAKERS})
