"""Events at a known average rate."""

from bot.core.events import Hazard
from bot.core.known_counts import Poisson
from bot.meaning.amounts import Amount
from bot.meaning.questions import Compare, Events, Horizon, Measure, Question, Variable
from bot.meaning.repeats import Arrivals, Frequency
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding, Model, Setting
from bot.models.quantity import Quantities, Quantity
from bot.models.values import positive
from bot.models.waiting import length_of
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.reply import Rule
from bot.units import NO_UNIT

RULE = Rule(
    name="frequency",
    need="how often",
    title="A known average",
    purpose="How many to expect, and how unusual a count is, when the average is known.",
    examples=("15 storms a year on average, p(at least 20 in 1y)", "expect 2.5 goals, p(none)"),
    formula="With m expected, the count is Poisson: P(k) = e^−m × m^k / k!.",
    assumes="That the average is known, and that events come one at a time and independently.",
    misleads="When events cluster, or the average is drifting or rests on a short record: real counts then "
    "vary more. For a record, give the count: `3 times in 40y`.",
)


class Arriving(Quantities):
    def __init__(self, frequency: Frequency, setting: Setting) -> None:
        if frequency.mean <= 0:
            raise Unanswerable("An average number of events must be above zero.", frequency)
        self.frequency, self.now, period = frequency, setting.now, frequency.period or Amount(1)
        self.unit, self.length = period.unit, positive(period, period.unit, "A length of time")
        self.usual = Measure(Arrivals(period))
        self.working = f"P(k) = e^−m × m^k / k!, where m is {exact(frequency.mean)} for each period."

    def _periods(self, horizon: Horizon) -> tuple[float, str]:
        """How many of the evidence's periods it is, and its words."""
        if isinstance(horizon, Amount) and not horizon.unit:
            periods = positive(horizon, NO_UNIT, "A number of periods")
            return periods, f" in {exact(periods)} times as long" * (periods != 1)
        if not self.unit:
            raise Unanswerable(
                "That asks about a time, but the average isn't per any length of time.", horizon
            )
        words = {Amount: " in ", type(self.now): " by "}.get(type(horizon), " ") + str(horizon)
        return length_of(horizon, self.now, self.unit) / self.length, words

    def quantity(self, of: Variable) -> Quantity:
        wait = Quantity(
            distribution=Hazard.at_rate(self.frequency.mean / self.length),
            unit=self.unit,
            now=self.now,
            premise=f"With {self.frequency.words}",
            subject="the wait for the next",
            method="by the Poisson",
            name="Wait for the next",
        )
        if isinstance(of, Events):
            periods, when = self._periods(of.horizon)
            wait.distribution, wait.unit = Poisson(self.frequency.mean * periods), NO_UNIT
            wait.subject, wait.name = f"the count{when}", f"{self.frequency.noun.capitalize()}{when}"
        elif not self.unit:
            raise Unanswerable("That asks about a wait, but the average isn't per any length of time.", of)
        return wait

    def answer(self, question: Question) -> Finding:
        if not (isinstance(question, Compare) and isinstance(question.of, Events)):
            return super().answer(question)
        count, (periods, when) = self.quantity(question.of), self._periods(question.of.horizon)
        region = count.region(question)
        words = "none" if (region.side, region.value) == ("=", 0) else region.words(exact, counting=True)
        expected = f" ({number(count.distribution.mean())} expected)" * (periods != 1)
        return count.chance_of(region, f"the chance of {words}{when}{expected} is")


MODEL = Model(RULE, {Frequency: Arriving})
