"""Several people's forecasts as one."""

import statistics

from bot import limits
from bot.core.mixture import Mixture
from bot.core.odds import geometric_mean_of_odds
from bot.meaning.evidence import PooledChances, PooledRanges
from bot.meaning.questions import Holds, Question
from bot.meaning.request import Unanswerable
from bot.models.baseline import Baseline, Finding, Model, Setting, probability
from bot.models.quantity import Quantity
from bot.models.ranges import shaped
from bot.models.values import check_at_most, value_in
from bot.render.amounts import exact, from_to
from bot.render.lines import listed
from bot.render.numbers import number, percent
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import NO_UNIT

RULE = Rule(
    name="pool",
    need="combine",
    title="Pooling",
    purpose="Combines several forecasts into one.",
    examples=("pool 10%, 30%, 1:4", "pool 10 to 50, 20 to 200"),
    formula="Probabilities: the geometric mean of the odds. Ranges: an equal mixture.",
    assumes="That the forecasters deserve equal weight.",
    misleads="When one of them knows much more than the rest, or one extreme forecast is careless.",
    record=RECORDS["pool"],
)


class PooledChance(Baseline):
    usual = Holds()

    def __init__(self, pool: PooledChances, _: Setting) -> None:
        self.chances = pool.chances
        check_at_most(len(self.chances), limits.DATAPOINTS, "forecasts")
        if len(self.chances) < 2:
            raise Unanswerable("Pooling needs at least two forecasts.", pool)
        odds = listed([number(chance / (1 - chance)) for chance in self.chances], 12)
        self.working = f"The odds are {odds}; the pool has their geometric mean."

    def answer(self, question: Question) -> Finding:
        if not isinstance(question, Holds):
            return super().answer(question)
        pooled = geometric_mean_of_odds(self.chances)
        spread = from_to(percent(min(self.chances)), percent(max(self.chances)))
        median = percent(statistics.median(self.chances))
        line = (
            f"{len(self.chances)} forecasts from {spread}, with median {median}, "
            "pooled by the geometric mean of their odds"
        )
        if question.is_opposite:
            return probability(1 - pooled, pooled, f"{line}; this is the chance against.")
        return probability(pooled, 1 - pooled, f"{line}.")


def _mixture(pool: PooledRanges, setting: Setting) -> Quantity:
    check_at_most(len(pool.ranges), limits.RANGES, "ranges")
    unit = next((ends.low.unit for ends in pool.ranges if ends.low.unit), NO_UNIT)
    values = [(value_in(ends.low, unit), value_in(ends.high, unit)) for ends in pool.ranges]
    shown = [from_to(exact(low, unit), exact(high, unit)) for low, high in values]
    return Quantity(
        distribution=Mixture(
            [shaped(ends, *pair, unit) for ends, pair in zip(pool.ranges, values, strict=True)]
        ),
        unit=unit,
        now=setting.now,
        working=f"Each of {listed(shown, 12)} is a 90% interval, and gets an equal share of the chance.",
        premise=f"Given {listed(shown, 3)} as 90% ranges",
        subject="it",
        method="by an equal mixture",
        name="Pooled estimate",
    )


MODEL = Model(RULE, {PooledChances: PooledChance, PooledRanges: _mixture})
