"""Arithmetic on ranges."""

from dataclasses import dataclass

from bot.core.arithmetic import Outcome, evaluate
from bot.models.baseline import Baseline, Finding, Model
from bot.models.quantity import Quantity
from bot.reading.arithmetic import Arithmetic
from bot.reading.doubtful_sums import ambiguous_m
from bot.reading.formulas import formulas_of, result_of
from bot.reading.measures import into_asked_unit
from bot.reading.questions import Question
from bot.reading.ranges import SHAPE_NAMES
from bot.reading.sheet import Sheet
from bot.render.amounts import amount, exact, unit_label
from bot.render.lines import clipped, listed
from bot.reply import Result, Rule
from bot.units import Unit

RULE = Rule(
    name="fermi",
    title="Fermi arithmetic",
    purpose="Sums with 90% ranges in place of numbers.",
    examples=(
        "2M to 4M * 1% to 5% / 500 to 1500",
        "300 to 500 km / (60 to 100 km per hour) in minutes",
        "sales = $200k to $900k; costs = $300k to $500k; sales - costs, p(>$0)",
    ),
    formula="`a to b` is a 90% interval: lognormal if both ends are positive, logit-normal for "
    "percentages strictly between 0% and 100%, and normal if an end is negative. Products and quotients "
    "of lognormals are exact; the rest is computed on fixed low-discrepancy points.",
    assumes="That the ranges are independent, and that each really holds the truth 9 times in 10.",
    misleads="When the ranges move together, or are too narrow, as most people's are.",
)
_CONSTANT_DIGITS = 6


@dataclass
class Constant(Baseline):
    value: float
    unit: Unit
    command: str
    working: str

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        if question.kind not in ("open", "summary") or question.clause.figures:
            cause = "With no range in it, that is just one number. Write an uncertain part as “a to b”."
            raise self.cannot_answer(question, cause)
        sheet.use(question.clause.words("NEXT"))
        scale, unit = (
            into_asked_unit(sheet, self.unit, question.in_unit) if question.in_unit else (1, self.unit)
        )
        value = self.value * scale
        line = f"{clipped(self.command, 90)} comes to {amount(value, unit, 12)}, by plain arithmetic."
        is_short = float(f"{value:.{_CONSTANT_DIGITS}g}") == float(f"{value:.12g}")
        headline = exact(value, unit) if is_short else amount(value, unit, 4)
        return Finding(Result("quantity", (value,), unit_label(unit), headline, line))


def _premise(sheet: Sheet, arithmetic: Arithmetic) -> str:
    shapes = list(dict.fromkeys(SHAPE_NAMES[type(draw.distribution)] for draw in arithmetic.draws))
    if len(arithmetic.draws) > 1:
        level = "" if "uniform" in shapes else "90% "
        return f"With {len(arithmetic.draws)} independent {listed(shapes)} {level}ranges"
    (span,) = arithmetic.draws.values()
    typed = clipped(sheet.text[slice(*span)].removeprefix(shapes[0]), 40)
    return f"Taking {typed} as " + ("hard bounds" if shapes == ["uniform"] else f"a {shapes[0]} 90% range")


def _method(sheet: Sheet, arithmetic: Arithmetic, outcome: Outcome) -> str:
    if outcome.driver is None:
        return "by Fermi arithmetic"
    typed = clipped(sheet.text[slice(*arithmetic.draws[outcome.driver])], 30)
    share = "drives most of the spread" if outcome.driver_share > 0.5 else "adds the most spread"
    return f"by Fermi arithmetic; {typed} {share}"


def _working(outcome: Outcome) -> str:
    how = (
        "has a closed form, so it is exact" if outcome.exact else "is computed on fixed, evenly spread points"
    )
    working = f"Each range is one independent draw, and the result {how}."
    if outcome.driver and 0.01 < outcome.driver_share < 0.99:
        working += f" The range that matters most causes about {outcome.driver_share:.0%} of the spread."
    return working


def read(sheet: Sheet) -> Baseline | None:
    formulas = formulas_of(sheet)
    if not formulas:
        return None
    arithmetic = Arithmetic(sheet)
    term = result_of(sheet, arithmetic, formulas)
    unit = term.shown_unit
    if unit.only("m") and unit.kind != "m":
        raise ambiguous_m(sheet)
    outcome = evaluate(term.value)
    command = "; ".join(map(sheet.typed, formulas))
    if isinstance(outcome.value, float):
        return Constant(outcome.value, unit, command, "Nothing in it is uncertain, so there is one answer.")
    return Quantity(
        distribution=outcome.value,
        unit=unit,
        command=command,
        working=_working(outcome),
        premise=_premise(sheet, arithmetic),
        subject="the result",
        method=_method(sheet, arithmetic, outcome),
        name="Result",
    )


MODEL = Model(RULE, read, takes_formulas=True)
