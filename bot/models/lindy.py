"""Lindy's rule: what has lasted t reaches x with chance t/x."""

import math
from dataclasses import dataclass, replace

from bot.core.lindy import Lindy
from bot.models.baseline import Finding, Model, fraction
from bot.models.lifespan import Lifespan
from bot.reading.ages import Age, is_age, take_age
from bot.reading.bounds import Bound, is_bound, take_bound
from bot.reading.events import Event
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import amount, exact, result
from bot.reply import Rule
from bot.track_record import RECORDS
from grammar.nodes import Figure, Unreadable

RULE = Rule(
    name="lindy",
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
    at_most: float = math.inf
    #: The evidence with its limit read as a term rather than a bound, or the reverse.
    other_limit: tuple[str, ...] = ()

    def sum_for(self, event: Event) -> str:
        total = event.value + self.age * self.is_left
        if self.at_most < math.inf or total > self.term or (total == self.term and event.side in "≤>"):
            return ""
        return (
            fraction(self.age, total)
            if event.is_upward
            else fraction(total - self.age, total)
            if event.is_downward
            else ""
        )

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        found = super().answer(sheet, question)
        return replace(found, follow_ups=found.follow_ups + self.other_limit)


def _limit(sheet: Sheet, figure: Figure, age: Age) -> tuple[Bound, float]:
    bound = take_bound(sheet, figure, age.unit)
    total = bound.value + age.value * bound.from_now
    if total <= age.value:
        cause = (
            f"It has lasted {age.words} already, so the total can't be limited to {exact(total, age.unit)}."
        )
        raise Unreadable(
            cause, figure.span, f"{age.command}, at most {exact(total, age.unit)} more", age.command
        )
    return bound, total


def read(sheet: Sheet) -> LindyLife | None:
    first = next((figure for figure in sheet.figures if is_age(sheet, figure)), None)
    # `I'm 25 years old` is only chat until something is asked.
    if first is None or (first.has("OLD") and sheet.says("I") and not sheet.is_asked):
        return None
    age = take_age(sheet, first)
    is_count = age.unit.kind in ("", "count")
    premise = f"With {age.words} so far" if is_count else f"Having lasted {age.words}"
    premise += f" since {age.since}" * bool(age.since)
    command, working = age.command, f"Age t = {age.words}, and P(total ≥ x) = t/x."
    limits = {"term": math.inf, "at_most": math.inf}
    other_limit: tuple[str, ...] = ()
    figure = next((other for other in sheet.figures if other is not first and is_bound(sheet, other)), None)
    if figure:
        bound, total = _limit(sheet, figure, age)
        shown = result(total, age.unit) if age.since or bound.date else exact(total, age.unit)
        limits["term" if bound.is_term else "at_most"] = total
        in_full = amount(total, age.unit, 12)
        as_term, as_bound = f"{command}, {in_full} term", f"{command}, at most {in_full}"
        if bound.is_term:
            premise += f" and due to end by {bound.date}" if bound.date else f" of a term of {shown}"
            working += f" The term cuts the total off at {shown}."
        else:
            premise += f" of at most {shown}"
            working += f" Given a total of at most U = {shown}, that becomes (t/x − t/U)/(1 − t/U)."
        other_limit = () if bound.date else (as_bound if bound.is_term else as_term,)
        command = (
            f"{command}, must end by {bound.date}" if bound.date else as_term if bound.is_term else as_bound
        )
    return LindyLife(
        distribution=Lindy(age.value, **limits),
        unit=age.unit,
        age=age.value,
        term=limits["term"],
        at_most=limits["at_most"],
        other_limit=other_limit,
        command=command,
        working=working,
        premise=premise,
        subject="the total",
        method="by Lindy's rule",
        name="Total age" if age.unit.is_time else "Total",
        is_dated=bool(age.since),
    )


MODEL = Model(RULE, read, needs_facts=True)
