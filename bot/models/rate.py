"""Laplace's rule over time: so many events in so long, at a rate that may drift."""

from dataclasses import dataclass, replace
from typing import Self

from bot.core.events import EventCount, Pace, Wait
from bot.core.transforms import Affine
from bot.meaning.amounts import Amount
from bot.meaning.days import Day, Window
from bot.meaning.evidence import History
from bot.meaning.questions import Compare, Events, Question, Variable
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding, Model, Setting
from bot.models.quantity import Quantity
from bot.models.values import time_since, whole
from bot.models.waiting import Waiting
from bot.render.amounts import exact, result
from bot.render.naming import is_plural
from bot.render.numbers import number
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import YEAR, Unit

RULE = Rule(
    name="rate",
    need="how often",
    title="Events over time",
    purpose="When it will happen next, or how often, from how often it has.",
    examples=(
        "3 times in 40y, p(10y)",
        "none since 1945, when next?",
        "9 outages in 18 months, how many in the next 6 months?",
    ),
    formula="S events in a window T count as a = S + ⅓, or as S + 1 if a further event opened the window. "
    "With r = a/(1 + a^⅔/2), the count in t is negative binomial with mean at/T and shape r, so P(none) = "
    "(1 + at/rT)^−r. `textbook` takes the rate as steady: a = r = S + 1. After `120 so far this year`, a "
    "question about the year includes the 120.",
    assumes="That the rate may drift but has no known direction, and that you didn't choose the window for "
    "its events.",
    misleads="When the rate is climbing or falling fast, when events cluster, or when they come in a season "
    "or on a schedule.",
    record=RECORDS["rate"],
)
#: A wait of more windows than this is shown as no number.
_WINDOWS_TO_NEVER = 100
_NEVER = "maybe never"


@dataclass(kw_only=True)
class Counted(Waiting):
    is_calibrated = True
    never: float
    #: The day that the count began, if it has one, and the count since.
    began: Day | None
    so_far: float

    def rescaled(self, scale: float, unit: Unit) -> Self:
        return replace(super().rescaled(scale, unit), never=self.never * scale)

    def shown(self, *values: float) -> list[str]:
        near = iter(super().shown(*(value for value in values if value <= self.never)))
        return [next(near) if value <= self.never else _NEVER for value in values]

    def aside(self, *values: float) -> str:
        return super().aside(*values) if max(values) <= self.never else ""

    def _end_of_total(self, of: Variable) -> Day | None:
        """Where the question is about the count so far and the count to come together, their end."""
        horizon = of.horizon if isinstance(of, Events) else None
        return horizon.end if isinstance(horizon, Window) and horizon.start == self.began else None

    def quantity(self, of: Variable) -> Quantity:
        if not (end := self._end_of_total(of)):
            return super().quantity(of)
        rest = super().quantity(Events(end))
        total = Affine(rest.distribution, shift=self.so_far)
        return replace(rest, distribution=total, subject=f"the total by {end}", name=f"Total by {end}")

    def answer(self, question: Question) -> Finding:
        if not (isinstance(question, Compare) and (end := self._end_of_total(question.of))):
            return super().answer(question)
        total = self.quantity(question.of)
        region = total.region(question)
        if not all(side.is_possible(total.distribution) for side in (region, region.negated())):
            cause = f"With {exact(self.so_far)} already, that is settled. Did you mean that many more?"
            raise Unanswerable(cause, question, replace(question, of=Events(end)))
        how_many, expected = region.words(exact, counting=True), number(total.distribution.mean())
        return total.chance_of(region, f"the chance of {how_many} in total by {end} ({expected} expected) is")


def _seen(events: float, label: str) -> str:
    """The count, with the member's word for what was counted."""
    count, times = exact(events), {1: "once", 2: "twice"}.get(int(events), f"{exact(events)} times")
    if not label:
        return f"With {count if events else 'none'}"
    if label.endswith("ed"):
        return f"Given that it has {label} {times}" if events else f"Given that it hasn't {label}"
    if not events:
        return f"With no {label}"
    return f"With {count} {label}" if is_plural(label) != (events == 1) else f"With “{label}” {times}"


def counted(history: History, setting: Setting) -> Counted:
    events, window, is_opened = whole(history.count, history), history.window, history.is_opened_by_event
    unit = window.unit if isinstance(window, Amount) else YEAR
    length = time_since(window, setting.now, unit, "A length of time")
    shown = (exact if isinstance(window, Amount) else result)(length, unit)
    during = f"in {shown}" if isinstance(window, Amount) else f"since {window}"
    seen = _seen(events, setting.labels[0] if setting.labels else "")
    if setting.is_textbook:
        pace, method = Pace.steady(events, length), "by Laplace's rule over time"
    else:
        pace = Pace.drifting(events, length, is_opened_by_event=is_opened)
        method = "by Laplace's rule with a rate that may drift"
    return Counted(
        distribution=Wait(pace),
        unit=unit,
        now=setting.now,
        pace=pace.mean,
        count_in=lambda horizon: EventCount(pace, horizon),
        working=f"S = {exact(events)} and T = {shown} give a mean of {number(pace.mean * length)} in each T "
        f"and r = {number(pace.shape)}, so P(none in t) = (1 + t/{result(pace.span, unit)})^−r.",
        premise=f"{seen}{' after the first' * (is_opened and events > 0)} {during}",
        subject="the wait for the next",
        method=method,
        name="Wait for the next",
        never=_WINDOWS_TO_NEVER * length,
        began=window if isinstance(window, Day) else None,
        so_far=events + (is_opened and events > 0),
    )


MODEL = Model(RULE, {History: counted})
