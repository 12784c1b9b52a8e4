"""An upper bound and nothing else: every value up to it is as likely as any other."""

from dataclasses import dataclass

from bot.core.ranges import Uniform
from bot.meaning.amounts import Amount
from bot.meaning.evidence import Bound
from bot.models.baseline import Model, Setting, fraction
from bot.models.quantity import Quantity
from bot.models.regions import Region
from bot.models.values import positive, time_until
from bot.render.amounts import counted, result
from bot.render.naming import the
from bot.reply import Rule
from bot.units import YEAR

RULE = Rule(
    name="bounded",
    need="how long",
    title="Upper bound",
    purpose="An amount or a wait, when all you know is its limit.",
    examples=("at most 10y, p(under 3y)", "must end by 2090", "delivery takes up to 90 min, median?"),
    formula="Uniform from 0 (now, for a date) to the bound.",
    assumes="That every value up to the bound is equally likely.",
    misleads="When the bound is loose, or when work stretches to meet its deadline.",
)


@dataclass(kw_only=True)
class Bounded(Quantity):
    def sum_for(self, region: Region) -> str:
        top = self.distribution.high
        if region.is_upward or region.is_downward:
            return fraction(top - region.value if region.is_upward else region.value, top)
        return ""

    def sum_at(self, level: float) -> str:
        return f"{level:.6g} × {result(self.distribution.high, self.unit)}"


def _bounded(evidence: Bound, setting: Setting) -> Bounded:
    limit = evidence.limit
    if isinstance(limit, Amount):
        unit, top = limit.unit, positive(limit, limit.unit, "An upper bound")
        shown = counted(top, unit)
        named = "".join(f" on {the(label)}" for label in setting.labels[:1])
        premise, subject, name = f"Given only an upper bound of {shown}{named}", "it", "Amount"
    else:
        unit, top = YEAR, time_until(limit, setting.now, YEAR)
        shown = result(top, unit)
        premise, subject, name = f"With a deadline of {limit}, {shown} from now", "the wait", "Time from now"
    return Bounded(
        distribution=Uniform(0, top),
        unit=unit,
        now=setting.now,
        working=f"Every value from 0 to {shown} is equally likely, so P(under x) = x / {shown}.",
        premise=premise,
        subject=subject,
        method="by an even spread from zero",
        name=name,
        is_dated=not isinstance(limit, Amount),
    )


MODEL = Model(RULE, {Bound: _bounded})
