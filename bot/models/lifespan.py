"""A quantity that has an age already, so that it can be asked about in total or from now."""

import math
from dataclasses import dataclass, replace

from bot.core.transforms import Affine
from bot.models.baseline import Finding
from bot.models.quantity import Quantity
from bot.reading import dates
from bot.reading.direction import DIRECTION_WORDS, strangers
from bot.reading.events import Event
from bot.reading.measures import value_in
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.thresholds import Axis, Threshold, threshold
from bot.render.amounts import exact, from_to
from bot.units import Unit
from grammar.nodes import Clause, Unreadable


def _asks_what_is_left(sheet: Sheet, question: Question) -> bool:
    clause = question.clause
    is_left = sheet.use(clause.words("MORE", "LEFT", "ANOTHER")) or bool(question.in_unit and question.in_unit.more)
    if is_left and clause.has("TOTAL"):
        raise Unreadable(f"{sheet.quoted(clause)} asks for both a total and more.", clause.span)
    # `how long until it ends?` counts from now.
    return is_left or (clause.has("UNTIL", "BEFORE") and clause.has("HOW_MUCH", "HOW_MANY") and not clause.has("TOTAL"))


@dataclass(kw_only=True)
class Lifespan(Quantity):
    """`distribution` is the total, or with `is_left` what remains of it."""

    age: float
    term: float = math.inf
    is_left: bool = False

    def left(self) -> "Lifespan":
        name = "Time left" if self.unit.is_time else "Still to come"
        subject = "the time left" if self.unit.is_time else "the number still to come"
        return replace(self, distribution=Affine(self.distribution, shift=-self.age), name=name, subject=subject, is_left=True)

    def rescaled(self, scale: float, unit: Unit) -> "Lifespan":
        return replace(self, distribution=Affine(self.distribution, scale), unit=unit, age=self.age * scale, keeps_unit=True)

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        if any(word.key != "this time" for word in question.clause.words("NEXT")):
            raise Unreadable("This rule speaks of the one that is going on, not the next.", question.clause.span)
        if question.kind != "chance" and _asks_what_is_left(sheet, question):
            return Quantity.answer(self.left(), sheet, question)
        return super().answer(sheet, question)

    def aside(self, sheet: Sheet, *values: float) -> str:
        shown = self.shown(*(value + (self.age if self.is_left else -self.age) for value in values))
        when = ""
        if self.is_dated and len(values) == 1:
            when = f", to {dates.date_after(sheet.now, values[0] - self.age * (not self.is_left), self.unit)}"
        return f" ({from_to(shown[0], shown[-1])} {'in total' if self.is_left else 'more'}{when})"

    def example_threshold(self) -> str:
        return f"p(another {self.shown(self.age)[0]})"

    def chance(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        if not clause.figures:
            return self._completion(sheet, question) if self.term < math.inf else super().chance(sheet, question)
        asked = threshold(sheet, clause, Axis(self.unit, self.age, is_life=True))
        value = sheet.typed(asked.figure.value)
        as_more = sheet.edited(clause.span, f"p({'ends within' if asked.event.is_downward else 'another'} {value})")
        if asked.from_now and asked.event.value <= 0 and asked.event.side != "between":
            raise Unreadable(f"{sheet.quoted(asked.figure)} must be above zero.", asked.figure.span)
        if not asked.from_now and (asked.event.value <= self.age if math.isnan(asked.event.upper) else asked.event.value < self.age):
            cause = f"It has already reached {exact(asked.event.value, self.unit)} in total. Did you mean that much more?"
            raise Unreadable(cause, asked.figure.span, as_more)
        follow_ups = asked.follow_ups
        if not asked.from_now and not asked.figure.has("TOTAL", "OLD") and asked.event.side in ">≥<≤":
            follow_ups += (as_more,)
        return (self.left() if asked.from_now else self).chance_of(asked.event, self.event_words(asked), follow_ups)

    def event_words(self, asked: Threshold) -> str:
        event = asked.event
        ends = [value for value in (event.value, event.upper) if not math.isnan(value)]
        typed = " to ".join(exact(value, self.unit) for value in ends)
        others = self.shown(*(value + (self.age if asked.from_now else -self.age) for value in ends))
        other = f"({from_to(others[0], others[-1])} {'in total' if asked.from_now else 'more'})"
        if asked.dates:
            verb = "is still going on" if event.is_upward else "ends by" if event.is_downward else f"ends {event.side}"
            return f"it {verb} {' and '.join(asked.dates)} {other}"
        if asked.from_now:
            verb = "goes on another" if event.is_upward else "ends within the next" if event.is_downward else None
            return f"it {verb} {typed} {other}" if verb else f"what is left is {event.words(lambda v: exact(v, self.unit))} {other}"
        verb = "passes" if event.side == ">" else "reaches" if event.is_upward else "ends before" if event.is_downward else None
        return f"it {verb} {typed} in total {other}" if verb else f"the total is {event.words(lambda v: exact(v, self.unit))} {other}"

    def _completion(self, sheet: Sheet, question: Question) -> Finding:
        """`will she finish her term?`"""
        clause = question.clause
        completes = _completes(sheet, clause)
        if completes is None:
            cause = "I can't tell whether you mean completing the term or ending before it."
            whole = exact(self.term, self.unit)
            raise self.cannot_answer(sheet, question, cause, f"p({whole} in total)", f"p(under {whole} in total)")
        sheet.use(clause.words(*DIRECTION_WORDS, "BEFORE", "UNTIL", "THROUGH", "LEFT", "ALL"))
        event = Event("≥", self.term).negated(completes == sheet.negation(clause))
        verb = "goes the whole" if event.is_upward else "ends short of the whole"
        return self.chance_of(event, f"it {verb} {self.shown(self.term)[0]}")

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        figure = claim.clause.figures[0]
        if self.unit.kind == "time" and dates.as_date(figure.value):
            return Quantity.percentile(self.left(), sheet, claim, asked)
        sheet.take(figure, "MORE", "TOTAL", "FOR", "TO", "OLD")
        sheet.use(claim.clause.words("CONTINUES"))
        is_left = figure.has("MORE") or _asks_what_is_left(sheet, claim)
        if not is_left and not figure.has("TOTAL", "OLD") and not claim.clause.has("TOTAL"):
            is_left = asked.kind != "chance" and _asks_what_is_left(sheet, asked)
        value = value_in(sheet, figure, self.unit)
        if is_left:
            return self.left().placed(value, f"{exact(value, self.unit)} more")
        if value <= self.age:
            more = sheet.edited(figure.value.span, f"{sheet.typed(figure.value)} more")
            raise Unreadable(f"It has already reached {exact(value, self.unit)} in total.", figure.span, more)
        return self.placed(value, f"{exact(value, self.unit)} in total")


def _completes(sheet: Sheet, clause: Clause) -> bool | None:
    unknown = {word.key for word in strangers(sheet, clause)}
    is_early = "early" in unknown or clause.has("BEFORE")
    if clause.has("DEAD", "FALLS") or is_early:
        return False if is_early and clause.has("DEAD", "FALLS", "ENDS") and not clause.has("CONTINUES") else None
    finishes = any(word.key.startswith("finish") for word in clause.words("ENDS"))
    if clause.has("COMPLETES") or finishes or (clause.has("CONTINUES", "REACHES") and not unknown):
        return True
    return None
