"""A chance per period, rescaled to any other."""

import math
from dataclasses import dataclass, replace

from bot.core import events
from bot.core.known_counts import Binomial
from bot.meaning.amounts import Amount
from bot.meaning.chances import Decay, written_due
from bot.meaning.days import Day
from bot.meaning.evidence import Hazard
from bot.meaning.questions import Events, Holds, Question, Variable
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding, Model, Setting
from bot.models.quantity import Quantities, Quantity
from bot.models.regions import Region
from bot.models.values import positive, time_until
from bot.models.waiting import Waiting, length_of
from bot.render.amounts import chance_as_typed, exact_percent, result
from bot.reply import Rule
from bot.units import PERCENT, YEAR, Unit

RULE = Rule(
    name="hazard",
    need="how often",
    title="A chance per period",
    purpose="Turns a chance over one stretch of time into the chance over another.",
    examples=(
        "2% per year, p(10y)",
        "30% within 5y, per year?",
        "1 in 200 per year, p(none in 50y)",
        "40% within 12 months, 3 months gone",
    ),
    formula="A chance p in T is 1 − (1 − p)^(t/T) in t, which may be the part of T that is left. Over whole "
    "periods, the number that have an event is binomial.",
    assumes="That the risk is the same at every moment, and known.",
    misleads="Over long times, since a risk that is only roughly known compounds more slowly; and for "
    "risks that grow or fade.",
)


@dataclass(kw_only=True)
class Steady(Waiting):
    """A count is of the periods that have an event, since a chance doesn't tell how many each has."""

    #: Of at least one in each period.
    odds: float
    period: float

    def quantity(self, of: Variable) -> Quantity:
        periods = (
            round(length_of(of.horizon, self.now, self.unit) / self.period, 9)
            if isinstance(of, Events)
            else 0
        )
        if periods < 2 or periods % 1:
            return super().quantity(of)
        count = replace(self, count_in=lambda _: Binomial(periods, self.odds))
        count.method = "by the binomial, counting at most one a period"
        return Waiting.quantity(count, of)


def _waiting(hazard: Hazard, setting: Setting) -> Waiting:
    unit = hazard.period.unit if isinstance(hazard.period, Amount) else YEAR
    length, shown = time_until(hazard.period, setting.now, unit), exact_percent(hazard.chance)
    return Steady(
        odds=hazard.chance / (1 - hazard.chance),
        period=length,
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


class Decayed(Quantities):
    """What is left of a chance, once some of its time has passed without the event."""

    usual = Holds()

    def __init__(self, decay: Decay, setting: Setting) -> None:
        chance, due = decay.stated.chance, decay.stated.due
        unit = next(
            (each.unit for each in (due, decay.part) if isinstance(each, Amount) and each.unit.is_time), YEAR
        )
        whole, self.left = _whole_and_left(decay, time_until(due, setting.now, unit), unit)
        self.wait = _waiting(Hazard(chance, Amount(whole, unit)), setting)
        gone = result(whole - self.left, unit)
        self.wait.premise = (
            f"From {chance_as_typed(chance)} {written_due(due)}, with {gone} gone and nothing yet"
        )
        self.working = self.wait.working

    def quantity(self, of: Variable) -> Quantity:
        return self.wait.quantity(of)

    def answer(self, question: Question) -> Finding:
        if not isinstance(question, Holds):
            return self.wait.answer(question)
        left = result(self.left, self.wait.unit)
        words = f"the chance{' of none' * question.is_opposite} in the {left} left is"
        return self.wait.chance_of(Region(">" if question.is_opposite else "≤", self.left), words)


def _whole_and_left(decay: Decay, length: float, unit: Unit) -> tuple[float, float]:
    """`length` is the whole time if that was stated, and the time left if the deadline is a date."""
    is_share, is_dated = decay.part.unit == PERCENT, isinstance(decay.stated.due, Day)
    part = positive(decay.part, PERCENT if is_share else unit, "The time gone")
    if is_dated and not is_share:
        if decay.is_left:
            raise Unanswerable("The date says how long is left. I need how long has gone.", decay.part)
        return length + part, length
    share = part if is_share else part / length
    if share >= 1:
        cause = f"{decay.part} isn't less than the whole time, so there is nothing to work out."
        raise Unanswerable(cause, decay.part)
    left = share if decay.is_left else 1 - share
    return (length / left, length) if is_dated else (length, length * left)


MODEL = Model(RULE, {Hazard: _waiting, Decay: Decayed})
