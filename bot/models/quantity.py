"""The questions that any quantity takes, each written once."""

import math
from dataclasses import dataclass, replace

from bot import limits
from bot.core.distribution import Distribution
from bot.core.transforms import Affine
from bot.models.baseline import TINY, Baseline, Finding, probability
from bot.reading import dates
from bot.reading.events import Event
from bot.reading.measures import too_extreme, value_in
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.thresholds import Axis, Threshold, threshold
from bot.render import numbers
from bot.render.amounts import amounts, exact, from_to
from bot.reply import Curve, Kind, Result
from bot.units import Unit, count_of, factor, unit_of
from grammar.nodes import InUnit, Unreadable

_SUMMARY_LEVELS = (0.05, 0.5, 0.95)
# Words that only frame a question such as `how long until it is done?`.
_FRAMING = ("UNTIL", "BEFORE", "BY", "CONTINUES", "ALIVE", "ENDS", "DEAD", "TODAY", "WITHIN")


def asked_unit(asked: InUnit) -> Unit:
    per = count_of(asked.per) if isinstance(asked.per, str) else unit_of(asked.per)
    return unit_of(asked.unit) * per**-1


def chances(event: Event, distribution: Distribution) -> tuple[float, float]:
    """An event's chance and its complement. Only what is impossible gets zero."""
    first, second = (
        side.chance(distribution) or TINY * side.is_possible(distribution) for side in (event, event.negated())
    )
    return first, second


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
        sheet.use(question.clause.words("NEXT"))
        if question.kind == "chance":
            sheet.use(question.clause.words("TODAY") if not self.unit.is_time else ())
            return self.chance(sheet, question)
        sheet.use(question.clause.words(*_FRAMING))
        return self.converted(sheet, question).measured(sheet, question)

    def converted(self, sheet: Sheet, question: Question) -> "Quantity":
        if question.in_unit is None:
            return self
        target = asked_unit(question.in_unit)
        scale = factor(self.unit.without("count"), target.without("count"))
        if scale is None:
            cause = f"The answer is {f'in {self.unit}' if self.unit else 'a plain number'}, which I can't give in {target}."
            raise Unreadable(cause, question.in_unit.span, sheet.edited(question.in_unit.span, ""))
        return self.rescaled(scale, target)

    def rescaled(self, scale: float, unit: Unit) -> "Quantity":
        anchor = self.anchor and self.anchor * scale
        return replace(self, distribution=Affine(self.distribution, scale), unit=unit, anchor=anchor, keeps_unit=True)

    def shown(self, *values: float) -> list[str]:
        return amounts(values, self.unit, keep_unit=self.keeps_unit)

    def line(self, claim: str) -> str:
        return f"{self.premise}, {claim}, {self.method}."

    def curve(self, *shaded: tuple[float, float]) -> Curve:
        return Curve(self.distribution, self.name, str(self.unit), shaded)

    def aside(self, sheet: Sheet, *values: float) -> str:
        """The same values in other terms."""
        if not self.is_dated or self.unit.kind != "time":
            return ""
        ends = [dates.date_after(sheet.now, value, self.unit) for value in values]
        return f" ({from_to(ends[0], ends[-1]) if ends[0] == ends[-1] else ' to '.join(ends)})"

    def measured(self, sheet: Sheet, question: Question) -> Finding:
        kind: Kind
        level = numbers.percent(question.level)
        if question.kind == "interval":
            kind, values = "interval", tuple(self.distribution.interval(question.level))
        elif question.kind in ("quantile", "mean"):
            is_mean = question.kind == "mean"
            kind, values = "quantity", (self.distribution.mean() if is_mean else self.distribution.quantile(question.level),)
            if is_mean and values[0] == math.inf:
                cause = "This has no finite mean: its tail is too heavy. The median is the usual stand-in."
                raise Unreadable(cause, question.clause.span, sheet.edited(question.clause.span, "median"))
        else:
            kind, values = "summary", tuple(map(self.distribution.quantile, _SUMMARY_LEVELS))
        if not all(abs(value) < limits.LARGEST_MAGNITUDE**2 for value in values):
            raise too_extreme(question.clause.span)
        shown = self.shown(*values) if len(values) > 1 else self._shown_alone(values[0])
        spread = from_to(shown[0], shown[-1])
        if kind == "summary":
            headline = f"{shown[1]} (90%: {spread})"
            claim = f"{self.subject} has a median of {shown[1]}{self.aside(sheet, values[1])}"
            claim += f" and is 90% likely to be {self.spread_words(sheet, values[0], values[2], spread)}"
        elif kind == "interval":
            headline = spread
            claim = f"{self.subject} is {level} likely to be {self.spread_words(sheet, *values, spread)}"
        else:
            headline = shown[0]
            lead = "has a mean of" if question.kind == "mean" else f"is {level} likely to be no more than"
            lead = "has a median of" if question.kind == "quantile" and question.level == 0.5 else lead
            claim = f"{self.subject} {lead} {shown[0]}{self.aside(sheet, *values)}"
        shaded = [(values[0], values[-1])] if len(values) > 1 else [(-math.inf, values[0])]
        result = Result(kind, values, str(self.unit) if self.unit and self.unit.kind != "percent" else None, headline, self.line(claim))
        return Finding(result, self.curve(*shaded))

    def _shown_alone(self, value: float) -> list[str]:
        """With as many digits as the spread calls for: a median of 2034, not 2030."""
        low, high = self.distribution.interval(0.9)
        return self.shown(value, low, high)[:1] if high - low < abs(value) / 10 else self.shown(value)

    def spread_words(self, sheet: Sheet, low: float, high: float, shown: str) -> str:
        return shown + self.aside(sheet, low, high)

    def axis(self) -> Axis:
        typical = self.distribution.quantile(0.5) if self.unit.is_time else 0
        return Axis(self.unit, typical, anchor=self.anchor)

    def example_threshold(self) -> str:
        return f"p(over {self.shown(self.distribution.quantile(0.75))[0]})"

    def chance(self, sheet: Sheet, question: Question) -> Finding:
        if not question.clause.figures:
            cause = "The chance of what? I need an amount or a date to compare with."
            raise self.cannot_answer(sheet, question, cause, self.example_threshold(), "90% CI")
        asked = threshold(sheet, question.clause, self.axis())
        other_side = sheet.edited(asked.figure.span, f"under {sheet.typed(asked.figure.value)}")
        return self.chance_of(asked.event, self.event_words(asked), asked.follow_ups + (other_side,) * asked.is_bare)

    def event_words(self, asked: Threshold) -> str:
        if not asked.dates:
            return f"{self.subject} is {asked.event.words(lambda value: exact(value, self.unit))}"
        side = "after" if asked.event.is_upward else "by" if asked.event.is_downward else asked.event.side
        return f"it comes {side} {' and '.join(asked.dates)}"

    def sum_for(self, event: Event) -> str:
        """The event's chance as a sum of the user's numbers, where it is a short one."""
        return ""

    def chance_of(self, event: Event, words: str, follow_ups: tuple[str, ...] = ()) -> Finding:
        chance, complement = chances(event, self.distribution)
        resolution, headline = self.distribution.resolution, ""
        if 0 < chance < resolution:
            headline = f"under {numbers.percent(resolution)}"
        elif 0 < complement < resolution:
            headline = f"over {numbers.percent(1 - resolution)}"
        shown = headline or (chance and complement and self.sum_for(event)) or numbers.percent(chance, complement)
        regions = event.whole_regions() if self.distribution.discrete else event.regions()
        line = self.line(f"{words} with chance {shown}")
        return probability(chance, complement, line, self.curve(*regions), follow_ups, headline)

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        figure = sheet.take(claim.clause.figures[0], "TOTAL", "FOR", "TO", "WITH", *(("IN", "BY") * self.unit.is_time))
        sheet.use(claim.clause.words("NEXT", "CONTINUES", "ENDS"))
        date = dates.as_date(figure.value) if self.unit.kind == "time" else None
        if date:
            moment = dates.moment(sheet, figure, date, future=True)
            return self.placed(moment.in_unit(self.unit), moment.label)
        value = value_in(sheet, figure, self.unit)
        return self.placed(value, exact(value, self.unit))

    def placed(self, value: float, shown: str) -> Finding:
        share, rest = chances(Event("≤" if self.distribution.discrete else "<", value), self.distribution)
        floor = self.distribution.resolution
        under, over = (
            f"under {numbers.percent(floor)}" if 0 < a < floor else f"over {numbers.percent(1 - floor)}" if 0 < b < floor else numbers.percent(a, b)
            for a, b in ((share, rest), (rest, share))
        )
        below = "at or below" if self.distribution.discrete else "below"
        line = f"For {self.subject}, this rule puts {under} of the chance {below} {shown} and {over} above it."
        result = Result("percentile", (share,), None, f"{shown} is at percentile {under.replace('%', '')}", line)
        return Finding(result, replace(self.curve(), claim=value))
