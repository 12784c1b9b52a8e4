"""Laplace's rule of succession, for two outcomes."""

from dataclasses import replace

from bot.core.succession import Beta, BetaBinomial, success_rate
from bot.meaning.evidence import Tally
from bot.meaning.questions import Compare, Count, Next, Question, Rate, Variable
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding, Model, Setting, probability
from bot.models.quantity import Quantities, Quantity
from bot.models.values import smoothed, whole
from bot.render.amounts import exact
from bot.render.naming import is_plural
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import NO_UNIT, PERCENT

RULE = Rule(
    name="succession",
    need="how often",
    title="Laplace's rule",
    purpose="The chance next time, from so many out of so many.",
    examples=(
        "7 of 10",
        "0 failures in 40 launches, p(none in next 10)",
        "we've won nine and lost four, chance we win the next three?",
        "38 of 50, 90% CI",
    ),
    formula="With s of n, the rate is Beta(s + α, n − s + α), so the next trial has (s + α)/(n + 2α) and "
    "the next few are beta-binomial. α is 1 unless you say `smoothing 0.5`.",
    assumes="That the trials are alike and independent, and that beforehand every rate seemed equally "
    "likely.",
    misleads="When the rate drifts, when trials come in runs, or when you knew beforehand that it is near "
    "0% or 100%.",
    record=RECORDS["succession"],
)


class Succession(Quantities):
    usual = Next()

    def __init__(self, tally: Tally, setting: Setting) -> None:
        count, trials = whole(tally.count, tally), whole(tally.trials, tally)
        if count > trials:
            cause = f"{exact(count)} out of {exact(trials)} is more outcomes than trials."
            raise Unanswerable(cause, tally, replace(tally, count=trials, trials=count))
        self.tally, self.alpha, self.now = tally, smoothed(tally.smoothing), setting.now
        counted, *others = setting.labels or ("success" if count == 1 else "successes",)
        self.opposite = f"“{others[0]}”" if others else "anything else" if setting.labels else "failure"
        weights = ", ".join(map(exact, self._weights(False)))
        self.working = f"The underlying rate has the distribution Beta({weights})."
        is_a_noun = is_plural(counted) or not setting.labels
        seen, tried = exact(count), exact(trials)
        self.premise = (
            f"After {seen} {counted} in {tried}" if is_a_noun else f"With {seen} of {tried} {counted}"
        )
        self.method = "by Laplace's rule" + f" with smoothing {self.alpha:g}" * (self.alpha != 1)

    def _sum(self, is_opposite: bool) -> str:
        seen = self.tally.trials - self.tally.count if is_opposite else self.tally.count
        return f"({exact(seen)}+{self.alpha:g})/({exact(self.tally.trials)}+{2 * self.alpha:g})"

    def _weights(self, is_opposite: bool) -> tuple[float, float]:
        rate = success_rate(self.tally.count, self.tally.trials, self.alpha)
        return (rate.b, rate.a) if is_opposite else (rate.a, rate.b)

    def quantity(self, of: Variable) -> Quantity:
        is_opposite = isinstance(of, Rate | Count) and of.is_opposite
        rate = Quantity(
            distribution=Beta(*self._weights(is_opposite)),
            unit=PERCENT,
            now=self.now,
            premise=self.premise,
            subject="the underlying rate" + f" of {self.opposite}" * is_opposite,
            method=self.method,
            name="Underlying rate",
        )
        if not isinstance(of, Count):
            return rate
        if not whole(of.trials, of):
            raise Unanswerable("That asks about no trials at all.", of)
        among = f"in the next {exact(of.trials)}"
        return replace(
            rate,
            distribution=BetaBinomial(of.trials, *self._weights(is_opposite)),
            unit=NO_UNIT,
            subject=f"the count{f' of {self.opposite}' * is_opposite} {among}",
            name=f"Count {among}",
        )

    def answer(self, question: Question) -> Finding:
        if isinstance(question, Next):
            return self._next(question.is_opposite)
        if isinstance(question, Compare) and isinstance(question.of, Count):
            return self._several(question, question.of)
        return super().answer(question)

    def _next(self, is_opposite: bool) -> Finding:
        weight, other = self._weights(is_opposite)
        name = self.opposite if is_opposite else "another" if self.tally.count else "a first"
        line = f"{self.premise}, the chance of {name} next time is {self._sum(is_opposite)}, {self.method}."
        chart = self.quantity(Rate(is_opposite)).curve()
        finding = probability(weight / (weight + other), other / (weight + other), line, chart)
        working = f"The next trial has {self._sum(is_opposite)} = {finding.result.headline}."
        return replace(finding, working=working)

    def _several(self, event: Compare, of: Count) -> Finding:
        count = self.quantity(of)
        region = count.region(event)
        if region.value > of.trials:
            raise Unanswerable(f"There can't be {exact(region.value)} in the next {exact(of.trials)}.", event)
        is_all, is_none = (
            region.side in "≥=" and region.value == of.trials,
            region.side in "≤=" and not region.value,
        )
        how_many = "all" if is_all else "none" if is_none else region.words(exact, counting=True)
        trials, more = exact(of.trials), " more" * bool(self.tally.count)
        if of.is_opposite:
            asked = f"{self.opposite} in {how_many} of the next {trials}"
        elif is_all:
            asked = f"{trials}{more} in a row"
        else:
            asked = f"{how_many}{more * (not is_none)} in the next {trials}"
        return count.chance_of(region, f"the chance of {asked} is")


MODEL = Model(RULE, {Tally: Succession})
