"""The questions that any quantity takes, each written once."""

import math
from dataclasses import dataclass, replace
from typing import Self

from bot import limits
from bot.core.distribution import Distribution
from bot.core.transforms import Affine
from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Interval, Mean, Measure, Quantile, Question, Variable
from bot.meaning.request import Assertion, Unanswerable
from bot.models.baseline import TINY, Baseline, Finding, probability
from bot.models.regions import Region
from bot.models.values import echo, time_until, value_in, whole
from bot.render import numbers
from bot.render.amounts import amounts, from_to, unit_label
from bot.render.lines import listed
from bot.reply import Curve, Estimate, Kind, Result
from bot.units import Unit, described, factor

_SUMMARY = (0.05, 0.5, 0.95)


def scale_into(unit: Unit, question: Measure) -> float:
    """The factor that takes an answer into the unit of `in days`."""
    scale = factor(unit.without("count"), question.unit.without("count")) if question.unit else 1
    if scale is None:
        cause = f"The answer is {described(unit)}, so I can't give it in {question.unit}."
        raise Unanswerable(cause, question, replace(question, unit=None))
    return scale


class Quantities(Baseline):
    """A baseline that has a distribution for each of some variables."""

    def quantity(self, of: Variable) -> "Quantity":
        raise NotImplementedError

    def answer(self, question: Question) -> Finding:
        if isinstance(question, Compare):
            return self.quantity(question.of).chance(question)
        if isinstance(question, Measure):
            return self.quantity(question.of).measure(question)
        return super().answer(question)

    def percentile(self, claim: Assertion) -> Finding:
        return self.quantity(claim.of).place(claim)


@dataclass(kw_only=True)
class Quantity(Quantities):
    distribution: Distribution
    unit: Unit
    now: Day
    working: str = ""
    #: The line is "{premise}, {subject} is …, {method}."
    premise: str
    subject: str
    method: str
    #: The chart's axis.
    name: str
    #: Whether it is a time from now, best read as a date too.
    is_dated: bool = False
    #: Whether the question named the unit.
    keeps_unit: bool = False

    def quantity(self, of: Variable) -> "Quantity":
        return self

    def measure(self, question: Measure) -> Finding:
        quantity = self.rescaled(scale_into(self.unit, question), question.unit) if question.unit else self
        quantity = replace(quantity, is_dated=True) if question.is_dated else quantity
        if isinstance(question, Interval | Quantile) and not 0 < question.level < 1:
            raise Unanswerable("A level of confidence lies strictly between 0% and 100%.", question)
        if isinstance(question, Interval):
            return quantity.interval(question.level)
        return quantity.point(question) if isinstance(question, Quantile | Mean) else quantity.summary()

    def rescaled(self, scale: float, unit: Unit) -> Self:
        return replace(self, distribution=Affine(self.distribution, scale), unit=unit, keeps_unit=True)

    def shown(self, *values: float) -> list[str]:
        if not all(abs(value) < limits.LARGEST_MAGNITUDE**2 for value in values):
            raise Unanswerable(limits.TOO_EXTREME)
        return amounts(values, self.unit, keep_unit=self.keeps_unit)

    def line(self, claim: str) -> str:
        return f"{self.premise}, {claim}, {self.method}."

    def curve(self, *shaded: tuple[float, float]) -> Curve:
        return Curve(self.distribution, self.name, str(self.unit), shaded)

    def aside(self, *values: float) -> str:
        """The same values in other terms."""
        if not self.is_dated or self.unit.kind != "time":
            return ""
        return (
            f" ({' to '.join(dict.fromkeys(self.now.roughly_after(value, self.unit) for value in values))})"
        )

    def spread_words(self, low: float, high: float) -> str:
        return from_to(*self.shown(low, high)) + self.aside(low, high)

    def sum_at(self, level: float) -> str:
        """The quantile as a sum of the user's numbers, where it is a short one."""
        return ""

    def _points(self, levels: tuple[float, ...], values: tuple[float, ...]) -> str:
        points = [
            f"the {numbers.percent(level)} point is " + " = ".join(filter(None, [self.sum_at(level), shown]))
            for level, shown in zip(levels, self.shown(*values), strict=False)
        ]
        return f"{self.name}: {listed(points)}." if points else ""

    def _finding(
        self, kind: Kind, levels: tuple[float, ...], values: tuple[float, ...], headline: str, claim: str
    ) -> Finding:
        result = Result(kind, values, unit_label(self.unit), headline, self.line(claim))
        region = (values[0] if len(values) > 1 else -math.inf, values[-1])
        estimate = Estimate(self.distribution, self.unit)
        return Finding(result, self.curve(region), estimate=estimate, working=self._points(levels, values))

    def summary(self) -> Finding:
        values = tuple(map(self.distribution.quantile, _SUMMARY))
        low, median, high = self.shown(*values)
        spread = f"90% likely to be {self.spread_words(values[0], values[2])}"
        claim = f"{self.subject} has a median of {median}{self.aside(values[1])} and is {spread}"
        return self._finding("summary", _SUMMARY, values, f"{median} (90%: {from_to(low, high)})", claim)

    def interval(self, level: float) -> Finding:
        low, high = self.distribution.interval(level)
        claim = f"{self.subject} is {numbers.percent(level)} likely to be {self.spread_words(low, high)}"
        return self._finding(
            "interval",
            ((1 - level) / 2, (1 + level) / 2),
            (low, high),
            from_to(*self.shown(low, high)),
            claim,
        )

    def point(self, question: Quantile | Mean) -> Finding:
        if isinstance(question, Mean):
            value, words = self.distribution.mean(), "averages"
            if value == math.inf:
                cause = "The tail is too heavy for a mean to be of any use. The median is the usual stand-in."
                raise Unanswerable(cause, question, Quantile(question.of, question.unit, level=0.5))
        else:
            value = self.distribution.quantile(question.level)
            at_most = f"is {numbers.percent(question.level)} likely to be at most"
            words = "has a median of" if question.level == 0.5 else at_most
        # The spread sets the digits: a median of 2034, not 2030.
        low, high = self.distribution.interval(0.9)
        shown = self.shown(value, *(low, high) * (high - low < abs(value) / 10))[0]
        levels = (question.level,) if isinstance(question, Quantile) else ()
        return self._finding(
            "quantity", levels, (value,), shown, f"{self.subject} {words} {shown}{self.aside(value)}"
        )

    def value_of(self, limit: Amount | Day) -> float:
        return (
            time_until(limit, self.now, self.unit) if isinstance(limit, Day) else value_in(limit, self.unit)
        )

    def region(self, event: Compare) -> Region:
        region = Region(
            event.side, self.value_of(event.limit), self.value_of(event.upper) if event.upper else math.nan
        )
        if event.upper and region.value >= region.upper:
            turned = replace(event, limit=event.upper, upper=event.limit)
            raise Unanswerable("A range goes from a lower end to a higher one.", event, turned)
        if self.distribution.discrete:
            whole(region.value, event.limit)
        if event.side in "=≠" and not self.distribution.discrete and not self.distribution.mass(region.value):
            sides = (replace(event, side=side) for side in "≥<")
            raise Unanswerable(
                "No one exact value has a chance of its own. Ask about one side of it.", event, *sides
            )
        return region

    def chance(self, event: Compare) -> Finding:
        region = self.region(event)
        return self.chance_of(region, f"{self.event_words(event, region)} with chance")

    def event_words(self, event: Compare, region: Region) -> str:
        if isinstance(event.limit, Day):
            return f"it comes {event.comparison}"
        typed = {region.value: event.limit, region.upper: event.upper or event.limit}
        return f"{self.subject} is {region.words(lambda value: echo(typed[value], self.unit))}"

    def sum_for(self, region: Region) -> str:
        """The region's chance as a sum of the user's numbers, where it is a short one."""
        return ""

    def _chances(self, region: Region) -> tuple[float, float, str]:
        """A region's chance, its complement, and a bound to show where sampling can't tell it from 0 or 1."""
        distribution, floor = self.distribution, self.distribution.resolution
        chance, complement = (
            side.chance(distribution) or TINY * side.is_possible(distribution)
            for side in (region, region.negated())
        )
        if 0 < chance < floor:
            return chance, complement, f"under {numbers.percent(floor)}"
        return chance, complement, f"over {numbers.percent(1 - floor)}" if 0 < complement < floor else ""

    def chance_of(self, region: Region, words: str) -> Finding:
        """`words` lead up to the figure."""
        chance, complement, bound = self._chances(region)
        share = bound or numbers.percent(chance, complement)
        shown = self.sum_for(region) if chance and complement and not bound else ""
        chart = self.curve(*region.stretches(whole=self.distribution.discrete))
        finding = probability(chance, complement, self.line(f"{words} {shown or share}"), chart, bound)
        asked = region.words(
            lambda value: amounts([value], self.unit)[0], counting=self.distribution.discrete
        )
        working = f"The chance that {self.subject} is {asked} is {' = '.join(filter(None, [shown, share]))}."
        return replace(finding, working=working)

    def place(self, claim: Assertion) -> Finding:
        return self.placed(self.value_of(claim.amount), echo(claim.amount, self.unit))

    def placed(self, value: float, shown: str) -> Finding:
        region = Region("≤" if self.distribution.discrete else "<", value)
        (share, rest, low_bound), high_bound = self._chances(region), self._chances(region.negated())[2]
        under, over = low_bound or numbers.percent(share, rest), high_bound or numbers.percent(rest, share)
        lower = f"{self.subject} is {region.words(lambda _: shown)} with chance {under}"
        line = f"By this rule, {lower}, and higher with {over}."
        headline = f"{shown}: {numbers.percentile(share) or f'{under} is lower'}"
        return Finding(
            Result("percentile", (share,), None, headline, line), replace(self.curve(), claim=value)
        )
