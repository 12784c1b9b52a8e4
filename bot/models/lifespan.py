"""A quantity that has an age already, so that it can be asked about in total or from now."""

import math
from dataclasses import dataclass, replace
from typing import Self

from bot.core.transforms import Affine
from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Left, Variable
from bot.meaning.request import Assertion, Unanswerable
from bot.models.baseline import Finding
from bot.models.quantity import Quantity
from bot.models.regions import Region
from bot.models.values import echo, positive
from bot.render.amounts import from_to, the_next
from bot.units import Unit


@dataclass(kw_only=True)
class Lifespan(Quantity):
    """`distribution` is the total, or with `is_left` what remains of it."""

    age: float
    is_left: bool = False

    def quantity(self, of: Variable) -> Self:
        if not isinstance(of, Left):
            return self
        name = "Time left" if self.unit.is_time else "Amount to come"
        remaining = Affine(self.distribution, shift=-self.age)
        return replace(self, distribution=remaining, name=name, subject=f"the {name.lower()}", is_left=True)

    def rescaled(self, scale: float, unit: Unit) -> Self:
        return replace(super().rescaled(scale, unit), age=self.age * scale)

    def _other_frame(self, *values: float) -> str:
        others = [value + (self.age if self.is_left else -self.age) for value in values]
        # With the age beside it, a total keeps the digits that set the two apart.
        shown = self.shown(*others, *[self.age] * self.is_left)[: len(others)]
        return f"{from_to(shown[0], shown[-1])} {'in total' if self.is_left else 'more'}"

    def aside(self, *values: float) -> str:
        when = ""
        if self.is_dated and len(values) == 1 and self.unit.kind == "time":
            when = f", to {self.now.roughly_after(values[0] - self.age * (not self.is_left), self.unit)}"
        return f" ({self._other_frame(*values)}{when})"

    def _already_reached(self, part: Compare | Assertion, total: Amount | Day) -> Unanswerable:
        cause = f"It has already reached {echo(total, self.unit)} in total. Did you mean that much more?"
        return Unanswerable(cause, part, replace(part, of=Left()))

    def region(self, event: Compare) -> Region:
        region = super().region(event)
        if self.is_left and isinstance(event.limit, Amount) and not (event.upper and region.value == 0):
            positive(event.limit, self.unit, "What is left")
        if not self.is_left and (region.value < self.age or (region.value == self.age and not event.upper)):
            raise self._already_reached(event, event.limit)
        return region

    def event_words(self, event: Compare, region: Region) -> str:
        shown, is_dated = echo(event.limit, self.unit), isinstance(event.limit, Day)
        if not (region.is_upward or region.is_downward):
            words = f"it ends {event.comparison}" if is_dated else super().event_words(event, region)
        elif is_dated:
            words = f"it is still going on {shown}" if region.is_upward else f"it ends {event.comparison}"
        elif self.is_left:
            words = f"it lasts another {shown}" if region.is_upward else f"it ends within {the_next(shown)}"
        else:
            verb = {">": "passes", "≥": "reaches"}.get(region.side, "ends before")
            words = f"it {verb} {shown} in total"
        ends = (value for value in (region.value, region.upper) if not math.isnan(value))
        return f"{words} ({self._other_frame(*ends)})"

    def place(self, claim: Assertion) -> Finding:
        value = self.value_of(claim.amount)
        if not self.is_left and value <= self.age:
            raise self._already_reached(claim, claim.amount)
        more = " more" * (self.is_left and isinstance(claim.amount, Amount))
        return self.placed(value, echo(claim.amount, self.unit) + more)
