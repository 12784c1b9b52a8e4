"""The questions that events over time take, whether their rate was counted or stated."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from bot.core.distribution import Distribution
from bot.models.baseline import Finding
from bot.models.quantity import Quantity
from bot.reading import dates
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.events import Event
from bot.reading.horizons import Horizon, horizon_in, horizon_of, is_time
from bot.reading.occurrence import another_event, beyond_a_rate, is_about_none
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.trials import count_event
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.units import Unit
from grammar.nodes import Clause, Unreadable


def _is_about_the_wait(clause: Clause) -> bool:
    """`p(>10y)` and `the next is more than 10 years away`; but `the chance over 10 years` is a window."""
    if len(clause.figures) != 1 or clause.has("WITHOUT"):
        return False
    (figure,) = clause.figures
    says_wait = clause.has("TAKES") or any(word.key == "gap" for word in clause.words("CHANGE"))
    is_beyond = figure.has("ABOVE", "AT_LEAST") or (
        figure.has("OVER", "AFTER") and (says_wait or clause.has("NEXT"))
    )
    is_beyond |= figure.has("AFTER") and dates.as_date(figure.value) is not None
    is_the_wait = not figure.marks - {"FOR", "MORE"} and any(
        word.stem == "wait" for word in clause.words("TAKES")
    )
    return (
        figure.kind == "range" or is_the_wait or (is_beyond and (says_wait or clause.has("NEXT", "P_OPEN")))
    )


@dataclass(kw_only=True)
class Waiting(Quantity):
    """`distribution` is the wait for the next event."""

    #: The expected number of events in one unit of time.
    pace: float
    #: The number of events in a given time, where the model has one.
    count_in: Callable[[float], Distribution] | None = None

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        sheet.use(clause.words("NEXT", "ANOTHER"))
        if cause := beyond_a_rate(sheet, clause):
            period = exact(1, self.unit)
            raise self.cannot_answer(
                question, cause, "when next?", f"p(none in {period})", f"how many in {period}?"
            )
        if question.kind == "chance":
            return self.chance(sheet, question)
        sheet.use(clause.words("MORE", "LEFT"))
        if horizon := horizon_in(sheet, clause, self.unit):
            return self._count(question, horizon).answer(sheet, question)
        if clause.has("HOW_MANY"):
            raise self.cannot_answer(
                question, "How many in what time?", f"how many in {exact(1, self.unit)}?"
            )
        if word := another_event(sheet, clause):
            cause = (
                f"A rate says when the next one comes, and I can't tell whether {sheet.quoted(word)} is that."
            )
            raise self.cannot_answer(question, cause, "when next?")
        return super().answer(sheet, question)

    def _count(self, question: Question, horizon: Horizon) -> Quantity:
        if self.count_in is None:
            cause = "A stated chance gives the chance of at least one, but not of a count."
            raise self.cannot_answer(question, cause, f"p({horizon.command})")
        return Quantity(
            distribution=self.count_in(horizon.length),
            unit=Unit(),
            command=self.command,
            working=self.working,
            premise=self.premise,
            subject=f"the count {horizon.words}",
            method=self.method,
            name=f"Count {horizon.words}",
        )

    def chance(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        if _is_about_the_wait(clause):
            sheet.use(clause.words("UNTIL", "BEFORE"))
            return super().chance(sheet, question)
        window = next(filter(is_time, clause.figures), None)
        if window is None and clause.figures and not clause.has("PER_UNIT", "TODAY"):
            window = clause.figures[-1]
        count = next((figure for figure in clause.figures if figure is not window), None)
        negated = sheet.negation(clause, "NOT", "NEVER", "WITHOUT")
        is_none = negated or bool(count and count.amount and count.amount.value == 0)
        # `none for at least 5y` and `one in under 5y` say no more than they would without.
        sides = ("AT_LEAST", "ABOVE") if is_none else ("BELOW", "AT_MOST") if count is None else ()
        if window:
            horizon = horizon_of(
                sheet, window, self.unit, "AFTER", *sides, is_window=not clause.has("CONTINUES", "REACHES")
            )
        elif found := horizon_in(sheet, clause, self.unit):
            horizon = found
        else:
            cause = "The chance in what time? I need a length of time or a date."
            raise self.cannot_answer(question, cause, f"p({exact(1, self.unit)})", "when next?")
        # In `doesn't survive`, the negation turns the verb round rather than counting the events.
        is_explicit = count is not None or (
            negated and (clause.has("WITHOUT") or not clause.has("CONTINUES"))
        )
        about_none = is_about_none(sheet, clause, window, is_explicit=is_explicit)
        # `has failed after 3y` is by then, but `fails after 3y` may be later.
        is_perfect = any(word.key.startswith("ha") for word in clause.words("HAVE", "NOT"))
        may_be_later = window and window.has("AFTER") and not is_perfect
        if about_none is None or (
            may_be_later and (clause.has("HAPPENS", "DEAD", "NAME") or horizon.is_dated)
        ):
            cause = f"I can't tell whether {sheet.quoted(clause)} is about it happening by then or not."
            raise self.cannot_answer(question, cause, f"p({horizon.command})", f"p(none {horizon.command})")
        sheet.use(clause.words(*DIRECTION_WORDS))
        event = count_event(sheet, count, most=math.inf, bare={0: "=", 1: "≥"}) if count else Event("≥", 1)
        return self._chance_of_count(question, event.negated(negated != about_none), horizon)

    def _chance_of_count(self, question: Question, event: Event, horizon: Horizon) -> Finding:
        when = f"{horizon.words} ({number(self.pace * horizon.length, 2)} expected)"
        how_many = event.words(exact, counting=True)
        follow_ups = self.asking(
            *(f"p({how_many} {other})" for other in horizon.others if event.side in ">≥<≤=")
        )
        if (event.side, event.value) in (("≥", 1), (">", 0), ("≠", 0)):
            return self.chance_of(
                Event("≤", horizon.length), f"the chance of at least one {when} is", follow_ups
            )
        if (event.side, event.value) in (("<", 1), ("≤", 0), ("=", 0)):
            return self.chance_of(Event(">", horizon.length), f"the chance of none {when} is", follow_ups)
        words = f"the chance of {how_many} {when} is"
        return self._count(question, horizon).chance_of(event, words, follow_ups)

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        figure = claim.clause.figures[0]
        if is_time(figure) or figure.amount is None:
            return super().percentile(sheet, claim, asked)
        horizon = horizon_in(sheet, claim.clause, self.unit) or horizon_in(sheet, asked.clause, self.unit)
        if horizon is None or figure.kind not in ("", "times"):
            raise Unreadable(f"{sheet.quoted(figure)} in what time?", figure.span)
        sheet.take(figure)
        return self._count(claim, horizon).placed(figure.amount.value, exact(figure.amount.value))
