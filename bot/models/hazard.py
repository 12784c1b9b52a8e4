"""A chance per period, rescaled to any other."""

import math

from bot.core.events import Hazard
from bot.models.baseline import Model
from bot.models.waiting import Waiting
from bot.reading import dates
from bot.reading.chances import Stated, stated_chances, take_uncertain_chance
from bot.reading.horizons import horizon_of, is_time
from bot.reading.naming import has_side, names, telling
from bot.reading.sheet import Sheet
from bot.render.amounts import exact_percent, result
from bot.reply import Rule
from bot.units import YEAR, Unit, unit_of
from grammar.nodes import Clause, Figure, Unreadable, Word

RULE = Rule(
    name="hazard",
    title="A chance per period",
    purpose="Turns a chance over one stretch of time into the chance over another.",
    examples=("2% per year, p(10y)", "30% within 5y, per year?", "1 in 200 per year, p(none in 50y)"),
    formula="A chance p in T is 1 − (1 − p)^(t/T) in t.",
    assumes="That the risk is the same at every moment, and known.",
    misleads="Over long times, since a risk that is only roughly known compounds more slowly; and for "
    "risks that grow or fade.",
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


def _stated_chance(sheet: Sheet) -> Stated | None:
    for clause in sheet.statements:
        for stated in stated_chances(sheet, clause):
            first = stated.figures[0]
            if not is_time(first) and (not stated.is_bare or (sheet.says("CHANCE") and first.number < 1)):
                return stated
    return None


def _period(sheet: Sheet, period: Word | Figure) -> tuple[float, Unit, str]:
    """The length, unit and words of `per year` or `within 5y`."""
    if isinstance(period, Word):
        sheet.use([period])
        return 1, unit_of(period.value), f"per {period.value.singular}"
    if period.has("IN") and dates.as_date(period.amount) and period.number > sheet.now.year:
        by = sheet.edited(sheet.take(period, "IN").span, f"by {sheet.typed(period.value)}")
        raise Unreadable(
            f"{sheet.quoted(period)} could mean by then, or in that year alone.", period.span, by
        )
    unit = unit_of(period.amount.unit) if period.amount and not dates.as_date(period.amount) else YEAR
    horizon = horizon_of(sheet, period, unit)
    return horizon.length, unit, horizon.command.replace("in ", "within ", 1)


def read(sheet: Sheet) -> Waiting | None:
    is_change = sheet.says("GROWTH", "RISES", "FALLS", "SAMPLE", "TREND") and not sheet.says("CHANCE")
    stated = None if is_change or sheet.says("VOLATILITY") else _stated_chance(sheet)
    if stated is None:
        return None
    clause = sheet.clause_of(stated.figures[0])
    periods: list[Word | Figure] = [word for word in sheet.words("PER_UNIT") if word.value.kind == "time"]
    periods += [
        figure
        for figure in filter(is_time, sheet.figures)
        if not figure.has("SINCE", "AGO", "PAST", "OF") and (figure.marks or figure in clause.figures)
    ]
    if not periods or not _is_a_chance(sheet, clause):
        return None
    chance = take_uncertain_chance(sheet, stated, "whatever the period")
    length, unit, per = _period(sheet, periods[0])
    for word in clause.words("CONTINUES", "LASTED"):
        if word.key not in ("still", "age") or sheet.class_beside(word, 1) == "ALIVE":
            cause = f"I need the chance that it happens, and {sheet.quoted(word)} may be the reverse."
            raise Unreadable(cause, word.span, f"{exact_percent(1 - chance)} {per}")
    shown = exact_percent(chance)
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
