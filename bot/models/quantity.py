"""The questions that any quantity takes, each written once."""

import math
from dataclasses import dataclass, replace
from typing import Self

from bot import limits
from bot.core.distribution import Distribution
from bot.core.transforms import Affine
from bot.models.baseline import TINY, Baseline, Finding, probability
from bot.reading import dates
from bot.reading.events import Event
from bot.reading.measures import echo, into_asked_unit, too_extreme, value_in
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.sides import Axis
from bot.reading.thresholds import Threshold, threshold
from bot.reading.topics import check_topic
from bot.render import numbers
from bot.render.amounts import amounts, from_to, unit_label
from bot.reply import Curve, Kind, Result
from bot.units import Unit
from grammar.nodes import Unreadable

# Words that only frame a question such as `how long until it is done?`
_FRAMING = ("CONTINUES", "ALIVE", "ENDS", "DEAD", "TODAY", "BY")
_FRAMING_A_TIME = ("UNTIL", "BEFORE", "WITHIN")


@dataclass(kw_only=True)
class Quantity(Baseline):
    distribution: Distribution
    unit: Unit
    command: str
    working: str
    #: The line is "{premise}, {subject} is …, {method}."
    premise: str
    subject: str
    method: str
    #: The chart's axis.
    name: str
    #: What `twice as big` is twice of.
    anchor: float | None = None
    #: Whether it is a time from now, best read as a date too.
    is_dated: bool = False
    #: Whether the question named the unit.
    keeps_unit: bool = False

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        sheet.use(clause.words("NEXT", "ANOTHER"))
        sheet.use(word for word in clause.words("EXTREME") if sheet.mentions(word))
        if question.kind == "chance":
            sheet.use(clause.words("TODAY") if not self.unit.is_time else ())
            return self.chance(sheet, question)
        check_topic(sheet, clause, self.unit, self.command)
        sheet.use(
            clause.words(*_FRAMING, *_FRAMING_A_TIME * (self.unit.is_time or question.kind == "quantile"))
        )
        quantity = (
            self.rescaled(*into_asked_unit(sheet, self.unit, question.in_unit)) if question.in_unit else self
        )
        if question.kind == "interval" and question.vague_word != "range":
            return quantity.interval(sheet, question)
        return (
            quantity.point(sheet, question)
            if question.kind in ("quantile", "mean")
            else quantity.summary(sheet)
        )

    def rescaled(self, scale: float, unit: Unit) -> Self:
        anchor = self.anchor and self.anchor * scale
        return replace(
            self, distribution=Affine(self.distribution, scale), unit=unit, anchor=anchor, keeps_unit=True
        )

    def shown(self, *values: float) -> list[str]:
        if not all(abs(value) < limits.LARGEST_MAGNITUDE**2 for value in values):
            raise too_extreme(None)
        return amounts(values, self.unit, keep_unit=self.keeps_unit)

    def line(self, claim: str) -> str:
        return f"{self.premise}, {claim}, {self.method}."

    def curve(self, *shaded: tuple[float, float]) -> Curve:
        return Curve(self.distribution, self.name, str(self.unit), shaded)

    def aside(self, sheet: Sheet, *values: float) -> str:
        """The same values in other terms."""
        if not self.is_dated or self.unit.kind != "time":
            return ""
        ends = dict.fromkeys(dates.date_after(sheet.now, value, self.unit) for value in values)
        return f" ({' to '.join(ends)})"

    def spread_words(self, sheet: Sheet, low: float, high: float) -> str:
        return from_to(*self.shown(low, high)) + self.aside(sheet, low, high)

    def _finding(self, kind: Kind, values: tuple[float, ...], headline: str, claim: str) -> Finding:
        region = (values[0] if len(values) > 1 else -math.inf, values[-1])
        return Finding(
            Result(kind, values, unit_label(self.unit), headline, self.line(claim)), self.curve(region)
        )

    def summary(self, sheet: Sheet) -> Finding:
        values = tuple(map(self.distribution.quantile, (0.05, 0.5, 0.95)))
        low, median, high = self.shown(*values)
        middle = f"{median}{self.aside(sheet, values[1])}"
        spread = f"90% likely to be {self.spread_words(sheet, values[0], values[2])}"
        headline = f"{median} (90%: {from_to(low, high)})"
        claim = f"{self.subject} has a median of {middle} and is {spread}"
        return self._finding("summary", values, headline, claim)

    def interval(self, sheet: Sheet, question: Question) -> Finding:
        low, high = self.distribution.interval(question.level)
        level = numbers.percent(question.level)
        claim = f"{self.subject} is {level} likely to be {self.spread_words(sheet, low, high)}"
        return self._finding("interval", (low, high), from_to(*self.shown(low, high)), claim)

    def point(self, sheet: Sheet, question: Question) -> Finding:
        if question.kind == "mean":
            value, words = self.distribution.mean(), "averages"
            if value == math.inf:
                cause = "The tail is too heavy for a mean to be of any use. The median is the usual stand-in."
                raise Unreadable(cause, question.clause.span, sheet.edited(question.clause.span, "median"))
        else:
            value = self.distribution.quantile(question.level)
            words = (
                "has a median of"
                if question.level == 0.5
                else f"is {numbers.percent(question.level)} likely to be at most"
            )
        # The spread sets the digits: a median of 2034, not 2030.
        low, high = self.distribution.interval(0.9)
        shown = self.shown(value, *(low, high) * (high - low < abs(value) / 10))[0]
        return self._finding(
            "quantity", (value,), shown, f"{self.subject} {words} {shown}{self.aside(sheet, value)}"
        )

    def example_threshold(self) -> str:
        return f"p(over {self.shown(self.distribution.quantile(0.75))[0]})"

    def chance(self, sheet: Sheet, question: Question) -> Finding:
        if not question.clause.figures:
            cause = "The chance of what? I need an amount or a date to compare with."
            raise self.cannot_answer(question, cause, self.example_threshold(), "90% CI")
        typical = self.distribution.quantile(0.5) if self.unit.is_time else 0
        asked = threshold(sheet, question.clause, Axis(self.unit, typical, anchor=self.anchor))
        follow_ups = self.asking(*asked.later, *[f"p(under {asked.shown[0]})"] * asked.is_bare)
        return self.chance_of(asked.event, f"{self.event_words(asked)} with chance", follow_ups)

    def event_words(self, asked: Threshold) -> str:
        if not asked.is_date:
            return f"{self.subject} is {asked.words()}"
        event = asked.event
        side = "after" if event.is_upward else "by" if event.is_downward else event.side
        return f"it comes {side} {' and '.join(asked.shown)}"

    def sum_for(self, event: Event) -> str:
        """The event's chance as a sum of the user's numbers, where it is a short one."""
        return ""

    def _chances(self, event: Event) -> tuple[float, float, str]:
        """An event's chance, its complement, and a bound to show where sampling can't tell it from 0 or 1."""
        distribution, floor = self.distribution, self.distribution.resolution
        chance, complement = (
            side.chance(distribution) or TINY * side.is_possible(distribution)
            for side in (event, event.negated())
        )
        if 0 < chance < floor:
            return chance, complement, f"under {numbers.percent(floor)}"
        return chance, complement, f"over {numbers.percent(1 - floor)}" if 0 < complement < floor else ""

    def chance_of(self, event: Event, words: str, follow_ups: tuple[str, ...] = ()) -> Finding:
        """`words` lead up to the figure."""
        chance, complement, bound = self._chances(event)
        shown = (
            bound or (chance and complement and self.sum_for(event)) or numbers.percent(chance, complement)
        )
        chart = self.curve(*event.regions(whole=self.distribution.discrete))
        return probability(chance, complement, self.line(f"{words} {shown}"), chart, follow_ups, bound)

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        figure = sheet.take(
            claim.clause.figures[0], "TOTAL", "FOR", "TO", "WITH", *("IN", "BY") * self.unit.is_time
        )
        if date := dates.as_date(figure.value) if self.unit.kind == "time" else None:
            moment = dates.moment(sheet, figure, date, future=True)
            return self.placed(moment.in_unit(self.unit), moment.label)
        value = value_in(sheet, figure, self.unit)
        assert figure.amount
        return self.placed(value, echo(figure.amount, value, self.unit))

    def placed(self, value: float, shown: str) -> Finding:
        event = Event("≤" if self.distribution.discrete else "<", value)
        (share, rest, low_bound), high_bound = self._chances(event), self._chances(event.negated())[2]
        under, over = low_bound or numbers.percent(share, rest), high_bound or numbers.percent(rest, share)
        lower = f"{self.subject} is {event.words(lambda _: shown)} with chance {under}"
        line = f"By this rule, {lower}, and higher with {over}."
        headline = f"{shown}: {numbers.percentile(share) or f'{under} is lower'}"
        return Finding(
            Result("percentile", (share,), None, headline, line), replace(self.curve(), claim=value)
        )
