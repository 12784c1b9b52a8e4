"""A chance per period, rescaled to any other."""

import math

from bot.core.events import Hazard
from bot.models.baseline import Model
from bot.models.waiting import Waiting
from bot.reading import dates
from bot.reading.chances import stated_chances, take_uncertain_chance
from bot.reading.horizons import horizon_of, is_time
from bot.reading.naming import has_side, names, telling
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, result
from bot.reply import Rule
from bot.units import YEAR, unit_of
from grammar.nodes import Clause, Unreadable
from grammar.vocabulary import PERCENT

RULE = Rule(
    name="hazard",
    title="A chance per period",
    purpose="Turns a chance over one stretch of time into the chance over another.",
    examples=("2% per year, p(10y)", "30% within 5y, per year?", "1 in 200 per year, p(none in 50y)"),
    formula="A chance p in T is 1 − (1 − p)^(t/T) in t.",
    assumes="That the risk is the same at every moment, and known.",
    misleads="Over long times, since a risk that is only roughly known compounds more slowly; and for risks that grow or fade.",
)


def _is_a_chance(sheet: Sheet, clause: Clause) -> bool:
    """`drains 10% per hour` is a rate of change. A chance is called one, or is of what the question names."""
    words = telling(clause.parts)
    if not words or sheet.says(
        "CHANCE", "CLAIM", "ESTIMATE", "MY_GUESS", "HAPPENS", "DEAD", "ENDS", "CONTINUES"
    ):
        return True
    asked = [word for question in sheet.questions for word in telling(question.parts)]
    is_change = sheet.says("GROWTH", "RISES", "FALLS", "CHANGE")
    return not is_change and (has_side(words) or names(words[-1], asked) or not words[-1].is_plural)


def read(sheet: Sheet) -> Waiting | None:
    if (
        sheet.says("VOLATILITY", "GROWTH", "RISES", "FALLS", "SAMPLE", "TREND") and not sheet.says("CHANCE")
    ) or sheet.says("VOLATILITY"):
        return None
    periods = [word for word in sheet.words("PER_UNIT") if word.value.kind == "time"]
    times = [
        figure for figure in sheet.figures if is_time(figure) and not figure.has("SINCE", "AGO", "PAST", "OF")
    ]
    stated = [
        chance
        for clause in sheet.statements
        for chance in stated_chances(sheet, clause)
        if chance.figures[0] not in times
        and (
            not chance.is_bare or (sheet.says("CHANCE") and getattr(chance.figures[0].amount, "value", 1) < 1)
        )
    ]
    if not stated:
        return None
    clause = sheet.clause_of(stated[0].figures[0])
    times = [figure for figure in times if figure.marks or sheet.clause_of(figure) is clause]
    if not (periods or times) or not _is_a_chance(sheet, clause):
        return None
    chance = take_uncertain_chance(sheet, stated[0], "whatever the period")
    if lasting := [word for word in clause.words("CONTINUES", "LASTED") if word.key != "still"]:
        cause = f"I need the chance that it happens in a period, and {sheet.quoted(lasting[0])} may be the chance that it doesn't."
        raise Unreadable(
            cause,
            lasting[0].span,
            f"{exact(1 - chance, unit_of(PERCENT))} per {periods[0].value.singular if periods else 'year'}",
        )
    if periods:
        sheet.use(periods[:1])
        unit, length, per = unit_of(periods[0].value), 1.0, f"per {periods[0].value.singular}"
    else:
        amount = times[0].amount
        unit = unit_of(amount.unit) if amount and not dates.as_date(amount) else YEAR
        horizon = horizon_of(sheet, times[0], unit)
        length, per = horizon.length, horizon.command.replace("in ", "within ", 1)
    shown = exact(chance, unit_of(PERCENT))
    return Waiting(
        distribution=Hazard(chance, length),
        unit=unit,
        pace=-math.log1p(-chance) / length,
        command=f"{shown} {per}",
        working=f"P(at least one in t) = 1 − (1 − {shown})^(t / {result(length, unit)}).",
        premise=f"At {shown} {per}",
        subject="the wait",
        method="by a constant hazard",
        name="Wait",
    )


MODEL = Model(RULE, read)
