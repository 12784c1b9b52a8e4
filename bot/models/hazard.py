"""A chance per period, rescaled to any other."""

import math

from bot.core import events
from bot.meaning.amounts import Amount
from bot.meaning.evidence import Hazard
from bot.models.baseline import Model, Setting
from bot.models.values import time_until
from bot.models.waiting import Waiting
from bot.render.amounts import exact_percent, result
from bot.reply import Rule
from bot.units import YEAR

RULE = Rule(
    name="hazard",
    need="how often",
    title="A chance per period",
    purpose="Turns a chance over one stretch of time into the chance over another.",
    examples=("2% per year, p(10y)", "30% within 5y, per year?", "1 in 200 per year, p(none in 50y)"),
    formula="A chance p in T is 1 − (1 − p)^(t/T) in t.",
    assumes="That the risk is the same at every moment, and known.",
    misleads="Over long times, since a risk that is only roughly known compounds more slowly; and for "
    "risks that grow or fade.",
)


def _waiting(hazard: Hazard, setting: Setting) -> Waiting:
    unit = hazard.period.unit if isinstance(hazard.period, Amount) else YEAR
    length, shown = time_until(hazard.period, setting.now, unit), exact_percent(hazard.chance)
    return Waiting(
        distribution=events.Hazard(hazard.chance, length),
        unit=unit,
        now=setting.now,
        pace=-math.log1p(-hazard.chance) / length,
        working=f"P(at least one in t) = 1 − (1 − {shown})^(t / {result(length, unit)}).",
        premise=f"At {hazard}",
        subject="the wait",
        method="by a constant hazard",
        name="Wait",
    )


MODEL = Model(RULE, {Hazard: _waiting})
