"""The next of a kind, from one datapoint or several, and perhaps an age so far."""

from dataclasses import dataclass, replace
from typing import Self

from bot.core.distribution import Distribution
from bot.core.sample import next_draw
from bot.core.transforms import FromOdds, Survivor
from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.evidence import EstimatedDate, Samples, Tally
from bot.meaning.request import Unanswerable
from bot.models.baseline import Model, Setting, fraction
from bot.models.lifespan import Lifespan
from bot.models.quantity import Quantity
from bot.models.regions import Region
from bot.models.values import Data, time_since, time_until
from bot.render.amounts import result
from bot.render.naming import is_plural
from bot.render.numbers import number
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import PERCENT, YEAR, Unit

RULE = Rule(
    name="sample",
    need="how big",
    title="One or more datapoints",
    purpose="How big the next one will be, from the one or few that you have seen.",
    examples=(
        "sample 2m, 90% CI",
        "first one cost $8k, chance the next is over $20k?",
        "samples 3, 5, 8",
        "samples 2y, 6y, 11y, survived 3y, how much longer?",
    ),
    formula="One datapoint x: P(Y < y) = y/2x below x and P(Y > y) = x/2y above. Several: with m the mean "
    "and SS the summed squared deviations of ln x, each variance v has weight v^(−(n−1)/2)·exp(−v − "
    "SS/2v), and ln Y ~ Normal(m, v(1 + 1/n)). Percentages go through as odds. An age conditions on Y "
    "being greater.",
    assumes="That yours were typical draws of a positive quantity whose spread you don't know.",
    misleads="It is too wide for things of a standard size, too narrow for things that span many powers "
    "of ten, and off when your examples were noticed for being extreme.",
    record=RECORDS["sample"],
)
_ONE_DATAPOINT = "P(under y) = y/2x below x, and P(over y) = x/2y above."
_FACTORS = {2: "half to twice", 10: "a tenth to ten times", 100: "a hundredth to a hundred times"}


@dataclass(kw_only=True)
class OneSample(Quantity):
    #: The datapoint, unless it went through the rule as odds.
    anchor: float | None

    def rescaled(self, scale: float, unit: Unit) -> Self:
        return replace(super().rescaled(scale, unit), anchor=self.anchor and self.anchor * scale)

    def spread_words(self, low: float, high: float) -> str:
        if self.anchor is None or self.is_dated:
            return super().spread_words(low, high)
        times = round(high / self.anchor, 9)
        return (
            f"{_FACTORS[int(times)]} that"
            if times in _FACTORS
            else f"within a factor of {number(times)} of that"
        )

    def sum_at(self, level: float) -> str:
        if self.anchor is None or level == 0.5:
            return ""
        step = f"× {2 * level:.6g}" if level < 0.5 else f"/ {2 - 2 * level:.6g}"
        return f"{result(self.anchor, self.unit)} {step}"

    def sum_for(self, region: Region) -> str:
        if (
            self.anchor is None
            or region.side not in ">≥<≤"
            or region.value <= 0
            or region.value == self.anchor
        ):
            return ""
        half_of = f"½ × {fraction(*sorted((self.anchor, region.value)))}"
        return half_of if region.is_upward == (region.value >= self.anchor) else f"1 − {half_of}"


def _draws(evidence: Samples, data: Data) -> Distribution:
    count, largest = len(data.values), max(data.values)
    if count > 1 and largest <= min(data.values) * (1 + 1e-12):
        offers = replace(evidence, values=evidence.values[:1]), Tally(count, count)
        raise Unanswerable("Values that are all equal say nothing about the spread.", evidence, *offers)
    if data.unit != PERCENT or largest > 1:
        return next_draw(data.values)
    if largest == 1:
        whole = evidence.values[data.values.index(1)]
        raise Unanswerable("A share of 100% has no odds to work from.", whole, Amount(0.99, PERCENT))
    return FromOdds(next_draw([value / (1 - value) for value in data.values]))


def _from_one(draws: Distribution, data: Data, now: Day, *, is_estimate: bool) -> OneSample:
    on_odds = isinstance(draws, FromOdds)
    subject = "the truth" if is_estimate else "the next"
    return OneSample(
        distribution=draws,
        unit=data.unit,
        now=now,
        working=f"With x = {'the odds of ' * on_odds}{data.words}, {_ONE_DATAPOINT}",
        premise=f"Given one {'estimate' if is_estimate else 'sample'} of {data.words}",
        subject=subject,
        method="by the one-datapoint rule" + " on its odds" * on_odds,
        name=subject.capitalize(),
        anchor=None if on_odds else data.values[0],
    )


def _from_several(draws: Distribution, data: Data, now: Day) -> Quantity:
    return Quantity(
        distribution=draws,
        unit=data.unit,
        now=now,
        working=f"The logs of {data.words} give the centre, and a spread that is itself uncertain.",
        premise=f"Given {data.words}",
        subject="the next",
        method="by the few-datapoints rule" + " on their odds" * isinstance(draws, FromOdds),
        name="The next",
    )


def _from_date(evidence: EstimatedDate, setting: Setting) -> OneSample:
    years = time_until(evidence.day, setting.now, YEAR)
    return replace(
        _from_one(next_draw([years]), Data([years], YEAR), setting.now, is_estimate=True),
        premise=f"Given one estimate of {evidence.day}, {result(years, YEAR)} from now",
        subject="the wait",
        name="Time from now",
        is_dated=True,
    )


def _named(fresh: Quantity, label: str) -> Quantity:
    if not is_plural(label):
        return replace(fresh, subject=f"the next {label}")
    return replace(fresh, subject=f"the next of the {label}")


def _aged(typed: Amount | Day, fresh: Quantity) -> Lifespan:
    if fresh.unit == PERCENT:
        raise Unanswerable(f"An age of “{typed}” doesn't measure what the datapoints do.", typed)
    unit = fresh.unit or (typed.unit if isinstance(typed, Amount) else YEAR)
    age = time_since(typed, fresh.now, unit, "An age")
    return Lifespan(
        distribution=Survivor(fresh.distribution, age),
        unit=unit,
        now=fresh.now,
        age=age,
        working=f"{fresh.working} Then only totals above {result(age, unit)} are kept.",
        premise=f"{fresh.premise}, and {result(age, unit)} so far",
        subject="the total",
        method=fresh.method,
        name="Total",
    )


def _from_samples(evidence: Samples, setting: Setting) -> Quantity:
    data = Data.of(evidence.values, "A datapoint")
    draws = _draws(evidence, data)
    if len(data.values) > 1:
        fresh = _from_several(draws, data, setting.now)
    else:
        fresh = _from_one(draws, data, setting.now, is_estimate=evidence.is_estimate)
    if setting.labels and not evidence.is_estimate:
        fresh = _named(fresh, setting.labels[0])
    return _aged(evidence.age, fresh) if evidence.age else fresh


MODEL = Model(RULE, {Samples: _from_samples, EstimatedDate: _from_date})
