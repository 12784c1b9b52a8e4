"""A quantity that has an age already, so that it can be asked about in total or from now."""

import math
from dataclasses import dataclass, replace
from typing import Self

from bot.core.transforms import Affine
from bot.models.baseline import Finding
from bot.models.quantity import Quantity
from bot.reading import dates
from bot.reading.direction import DIRECTION_WORDS, strangers
from bot.reading.events import Event
from bot.reading.measures import value_in
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.sides import Axis
from bot.reading.thresholds import Threshold, threshold
from bot.render.amounts import exact, from_to, the_next
from bot.units import Unit
from grammar.nodes import Clause, Unreadable


def _asks_what_is_left(sheet: Sheet, question: Question) -> bool:
    clause = question.clause
    is_left = sheet.use(clause.words("MORE", "LEFT", "ANOTHER")) or bool(
        question.in_unit and question.in_unit.more
    )
    if is_left and clause.has("TOTAL"):
        raise Unreadable(f"{sheet.quoted(clause)} asks for both a total and more.", clause.span)
    # `how long until it ends?` counts from now.
    counts_down = clause.has("UNTIL", "BEFORE") and clause.has("ENDS", "DEAD", "HOW_MUCH", "HOW_MANY")
    counts_down |= (
        clause.has("HOW_MUCH") and clause.parts[-1] in clause.words("HAVE", "TOOK") and clause.has("HAVE")
    )
    return is_left or (counts_down and not clause.has("TOTAL"))


def _completes(sheet: Sheet, clause: Clause) -> bool | None:
    """Whether a question with no amount is about completing the term, or ending early."""
    unknown = {word.key for word in strangers(sheet, clause)}
    is_early = "early" in unknown or clause.has("BEFORE")
    if is_early or clause.has("DEAD", "FALLS"):
        return (
            False
            if is_early and clause.has("DEAD", "FALLS", "ENDS") and not clause.has("CONTINUES")
            else None
        )
    finishes = clause.has("COMPLETES") or any(word.key.startswith("finish") for word in clause.words("ENDS"))
    return True if finishes or (clause.has("CONTINUES", "REACHES") and not unknown) else None


@dataclass(kw_only=True)
class Lifespan(Quantity):
    """`distribution` is the total, or with `is_left` what remains of it."""

    age: float
    term: float = math.inf
    is_left: bool = False

    def left(self) -> Self:
        name = "Time left" if self.unit.is_time else "Amount to come"
        remaining = Affine(self.distribution, shift=-self.age)
        return replace(self, distribution=remaining, name=name, subject=f"the {name.lower()}", is_left=True)

    def rescaled(self, scale: float, unit: Unit) -> Self:
        return replace(super().rescaled(scale, unit), age=self.age * scale)

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        sheet.use(clause.words("UNTIL", "BEFORE") if question.kind != "chance" else ())
        if any(word.key != "this time" for word in clause.words("NEXT")):
            raise self.cannot_answer(
                question, "This rule speaks of the one that is going on, not of the next."
            )
        asks_when = any(word.key.startswith(("when", "what")) for word in clause.words("HOW_MUCH"))
        life = replace(self, is_dated=True) if asks_when and self.unit.kind == "time" else self
        if question.kind != "chance" and _asks_what_is_left(sheet, question):
            life = life.left()
        return Quantity.answer(life, sheet, question)

    def _other_frame(self, values: tuple[float, ...], *, from_now: bool) -> str:
        others = [value + (self.age if from_now else -self.age) for value in values]
        # With the age beside it, a total keeps the digits that set the two apart.
        shown = self.shown(*others, *[self.age] * from_now)[: len(others)]
        return f"{from_to(shown[0], shown[-1])} {'in total' if from_now else 'more'}"

    def aside(self, sheet: Sheet, *values: float) -> str:
        when = ""
        if self.is_dated and len(values) == 1:
            when = f", to {dates.date_after(sheet.now, values[0] - self.age * (not self.is_left), self.unit)}"
        return f" ({self._other_frame(values, from_now=self.is_left)}{when})"

    def example_threshold(self) -> str:
        return f"p(another {self.shown(self.age)[0]})"

    def chance(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        if not clause.figures:
            return (
                self._completion(sheet, question) if self.term < math.inf else super().chance(sheet, question)
            )
        asked = threshold(sheet, clause, Axis(self.unit, self.age, is_life=True))
        event, figure = asked.event, asked.figure
        is_range = not math.isnan(event.upper)
        as_more = f"p({'ends within' if event.is_downward else 'another'} {asked.shown[0]})"
        so_far = 0 if asked.from_now else self.age
        if event.value < so_far or (event.value == so_far and not is_range):
            if asked.from_now:
                raise Unreadable(f"{sheet.quoted(figure.value)} must be above zero.", figure.span)
            cause = f"It has already reached {asked.shown[0]} in total. Did you mean that much more?"
            raise Unreadable(cause, figure.span, *self.asking(as_more))
        could_be_more = not (asked.from_now or is_range or figure.has("TOTAL", "OLD") or clause.has("TOTAL"))
        life = self.left() if asked.from_now else self
        return life.chance_of(
            event,
            f"{self.event_words(asked)} with chance",
            self.asking(*asked.later, *[as_more] * could_be_more),
        )

    def event_words(self, asked: Threshold) -> str:
        event, shown = asked.event, " and ".join(asked.shown)
        if asked.is_date:
            up, down, inside = (
                f"it is still going on {shown}",
                f"it ends by {shown}",
                f"it ends {event.side} {shown}",
            )
        elif asked.from_now:
            up, down, inside = (
                f"it lasts another {shown}",
                f"it ends within {the_next(shown)}",
                f"what is left is {asked.words()}",
            )
        else:
            verb = "passes" if event.side == ">" else "reaches"
            up, down, inside = (
                f"it {verb} {shown} in total",
                f"it ends before {shown} in total",
                f"the total is {asked.words()}",
            )
        ends = tuple(value for value in (event.value, event.upper) if not math.isnan(value))
        words = up if event.is_upward else down if event.is_downward else inside
        return f"{words} ({self._other_frame(ends, from_now=asked.from_now)})"

    def _completion(self, sheet: Sheet, question: Question) -> Finding:
        clause, whole = question.clause, self.shown(self.term)[0]
        completes = _completes(sheet, clause)
        if completes is None:
            cause = "I can't tell whether you mean completing the term or ending before it."
            whole = exact(self.term, self.unit)
            raise self.cannot_answer(question, cause, f"p({whole} in total)", f"p(under {whole} in total)")
        sheet.use(clause.words(*DIRECTION_WORDS, "BEFORE", "UNTIL", "THROUGH", "LEFT", "ALL"))
        event = Event("≥", self.term).negated(completes == sheet.negation(clause))
        return self.chance_of(
            event, f"it {'goes' if event.is_upward else 'ends short of'} the whole {whole} with chance"
        )

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        figure = claim.clause.figures[0]
        if self.unit.kind == "time" and dates.as_date(figure.value):
            return Quantity.percentile(self.left(), sheet, claim, asked)
        sheet.take(figure, "MORE", "TOTAL", "FOR", "TO", "OLD")
        is_left = figure.has("MORE") or _asks_what_is_left(sheet, claim)
        if not is_left and not figure.has("TOTAL", "OLD") and not claim.clause.has("TOTAL"):
            is_left = asked.kind != "chance" and _asks_what_is_left(sheet, asked)
        value = value_in(sheet, figure, self.unit)
        if is_left:
            return self.left().placed(value, f"{exact(value, self.unit)} more")
        if value <= self.age:
            more = sheet.edited(figure.value.span, f"{sheet.typed(figure.value)} more")
            raise Unreadable(f"It has already reached {exact(value, self.unit)} in total.", figure.span, more)
        return self.placed(value, exact(value, self.unit))
