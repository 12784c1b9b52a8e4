"""Lindy's rule: what has lasted t reaches x with chance t/x."""

import math
from dataclasses import dataclass, replace

from bot.core.lindy import Lindy
from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.evidence import Age, Limit
from bot.meaning.request import Unanswerable
from bot.models.baseline import Model, Setting, fraction
from bot.models.lifespan import Lifespan
from bot.models.regions import Region
from bot.models.values import echo, time_since, time_until
from bot.render.amounts import counted, exact, result
from bot.render.naming import the
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import YEAR, Unit

RULE = Rule(
    name="lindy",
    need="how long",
    title="Lindy's rule",
    purpose="How much longer something will last, from its age alone.",
    examples=(
        "survived 5y, p(20y)?",
        "running since 1998, how much longer?",
        "the strike has lasted 12 days, chance it ends within a week?",
        "survived 3y, 5y term, p(5y)",
    ),
    formula="Given age t, the total T has P(T ≥ x) = t/x. `at most U` conditions on T ≤ U; a term or "
    "deadline U makes the total min(T, U).",
    assumes="That now is a random moment in its life, and that you know nothing but its age.",
    misleads="For things that wear out (people, machines), things with a usual length, and things you "
    "look at because they have just begun.",
    record=RECORDS["lindy"],
)


@dataclass(kw_only=True)
class LindyLife(Lifespan):
    term: float = math.inf
    at_most: float = math.inf

    def sum_for(self, region: Region) -> str:
        total = region.value + self.age * self.is_left
        if self.at_most < math.inf or total > self.term or (total == self.term and region.side in "≤>"):
            return ""
        if region.is_upward or region.is_downward:
            return fraction(self.age if region.is_upward else total - self.age, total)
        return ""

    def sum_at(self, level: float) -> str:
        if self.at_most < math.inf or self.age >= self.term * (1 - level):
            return ""
        return f"{result(self.age, self.unit)}{f' × {level:.6g}' * self.is_left} / {1 - level:.6g}"


def limited_total(limit: Limit, age: float, now: Day, unit: Unit) -> float:
    total = time_until(limit.value, now, unit) + age * (limit.from_now or isinstance(limit.value, Day))
    if total <= age:
        lasted, most = result(age, unit), exact(total, unit)
        cause = f"It has lasted {lasted} already, so the total can't be limited to {most}."
        raise Unanswerable(cause, limit, replace(limit, from_now=True), None)
    return total


def _limited(life: LindyLife, limit: Limit) -> LindyLife:
    total = limited_total(limit, life.age, life.now, life.unit)
    is_dated = isinstance(limit.value, Day)
    shown = result(total, life.unit) if is_dated or limit.from_now else echo(limit.value, life.unit)
    if limit.is_term:
        return replace(
            life,
            distribution=Lindy(life.age, term=total),
            term=total,
            premise=life.premise.removesuffix(" so far" * (not is_dated))
            + (f" and due to end by {limit.value}" if is_dated else f" of a term of {shown}"),
            working=f"{life.working} The term cuts the total off at {shown}.",
        )
    return replace(
        life,
        distribution=Lindy(life.age, at_most=total),
        at_most=total,
        premise=f"{life.premise.removesuffix(' so far')} of at most {shown}",
        working=f"{life.working} Given a total of at most U = {shown}, that becomes (t/x − t/U)/(1 − t/U).",
    )


def _premise(typed: Amount | Day, shown: str, labels: tuple[str, ...]) -> str:
    since = f" since {typed}" * isinstance(typed, Day)
    if isinstance(typed, Amount) and typed.unit.kind in ("", "count"):
        return f"With {counted(typed.value, typed.unit)} so far"
    return (
        f"With {the(labels[0])} at {shown}{since or ' so far'}" if labels else f"Having lasted {shown}{since}"
    )


def _life(evidence: Age, setting: Setting) -> LindyLife:
    typed = evidence.age
    unit = typed.unit if isinstance(typed, Amount) else YEAR
    age = time_since(typed, setting.now, unit, "An age")
    shown = exact(age, unit) if isinstance(typed, Amount) else result(age, unit)
    life = LindyLife(
        distribution=Lindy(age),
        unit=unit,
        now=setting.now,
        age=age,
        working=f"Age t = {shown}, and P(total ≥ x) = t/x.",
        premise=_premise(typed, shown, setting.labels),
        subject="the total",
        method="by Lindy's rule",
        name="Total age" if unit.is_time else "Total",
        is_dated=isinstance(typed, Day),
    )
    return _limited(life, evidence.limit) if evidence.limit else life


MODEL = Model(RULE, {Age: _life})
