"""Several chances together: independent events, stages, and the two branches of a condition."""

import math

from bot import limits
from bot.core.known_counts import Happenings
from bot.meaning.amounts import Amount
from bot.meaning.chances import Among, Branches, Independent, Stages
from bot.meaning.questions import Compare, Count, Holds, Question, Variable
from bot.models.baseline import TINY, Baseline, Finding, Model, Setting, probability
from bot.models.quantity import Quantities, Quantity
from bot.models.tallying import how_many
from bot.models.values import check_at_most
from bot.render.amounts import chance_as_typed, from_to, listed_chances
from bot.render.numbers import percent
from bot.reply import Bars, Rule
from bot.units import NO_UNIT

RULE = Rule(
    name="chain",
    need="combine",
    title="Chances together",
    purpose="The chance of all, any or none of several things, or of a chain of stages.",
    examples=(
        "all of 70%, 40%, 50%",
        "any of 10%, 20%, 30%",
        "70% he runs, then 40% he wins",
        "60% chance of a deal; 80% if so, 10% if not",
    ),
    formula="All, or a chain of stages: the product. None: the product of the complements, and any is the "
    "rest. With a condition c: c × (if so) + (1 − c) × (if not).",
    assumes="That listed events are independent, and that each stage's chance is given those before it.",
    misleads="When the events share a cause. And a long chain runs low, since it leaves out other routes to "
    "the same end, and people seldom give any one stage the 95% that it deserves.",
)
_MOST_FACTORS_SHOWN = 6


def _product(chances: tuple[float, ...]) -> str:
    shown = [*map(chance_as_typed, chances[:_MOST_FACTORS_SHOWN])]
    return " × ".join(shown + ["…"] * (len(chances) > _MOST_FACTORS_SHOWN))


def _bounds_of_all(chances: tuple[float, ...]) -> tuple[float, float]:
    """Fréchet's, which hold however the events are linked."""
    return max(0.0, round(1 - math.fsum(1 - chance for chance in chances), 13)), min(chances)


class Together(Quantities):
    def __init__(self, events: Independent, setting: Setting) -> None:
        check_at_most(len(events.chances), limits.OUTCOMES, "chances")
        self.chances, self.now = events.chances, setting.now
        self.complements = tuple(1 - chance for chance in self.chances)
        self.usual = Compare(Among(len(self.chances)), "=", Amount(len(self.chances)))
        self.working = (
            f"All happen with {_product(self.chances)}, and none with {_product(self.complements)}."
        )

    def quantity(self, of: Variable) -> Quantity:
        is_opposite = isinstance(of, Count) and of.is_opposite
        return Quantity(
            distribution=Happenings(self.complements if is_opposite else self.chances),
            unit=NO_UNIT,
            now=self.now,
            premise=f"Of {listed_chances(self.chances)}",
            subject=f"the number that {'fail to ' * is_opposite}happen",
            method="if they are independent",
            name=f"How many {'fail to ' * is_opposite}happen",
        )

    def _bounds(self, words: str, of: Count) -> tuple[float, float] | None:
        is_of_each = (words in ("all", "not all")) != of.is_opposite
        low, high = _bounds_of_all(self.chances if is_of_each else self.complements)
        if words in ("all", "none"):
            return low, high
        return (1 - high, 1 - low) if words in ("not all", "at least one") else None

    def answer(self, question: Question) -> Finding:
        if not (isinstance(question, Compare) and isinstance(question.of, Count)):
            return super().answer(question)
        count = self.quantity(question.of)
        region, words = how_many(count, question, len(self.chances))
        if bounds := self._bounds(words, question.of):
            count.method += f"; if not, it could be {from_to(*map(percent, bounds))}"
        verb = "fail{} to happen" if question.of.is_opposite else "happen{}"
        return count.chance_of(region, f"{words} {verb.format('s' * words.endswith(' one'))} with chance")


class _OneChance(Baseline):
    usual = Holds()
    chance: float
    line: str
    chart: Bars

    def answer(self, question: Question) -> Finding:
        if not isinstance(question, Holds):
            return super().answer(question)
        if question.is_opposite:
            line = f"{self.line}; this is the chance against."
            return probability(1 - self.chance, self.chance, line, self.chart)
        return probability(self.chance, 1 - self.chance, f"{self.line}.", self.chart)


class Staged(_OneChance):
    def __init__(self, stages: Stages, _: Setting) -> None:
        chances = stages.chances
        check_at_most(len(chances), limits.OUTCOMES, "stages")
        self.chance = max(math.prod(chances), TINY * all(chances))
        every = "both stages" if len(chances) == 2 else f"all {len(chances)} stages"
        self.line = (
            f"Getting through {every} has chance {_product(chances)}, each being given those before it"
        )
        self.working = f"{_product(chances)} = {percent(self.chance)}."
        places = range(1, len(chances) + 1)
        reached = tuple(math.prod(chances[:place]) for place in places)
        self.chart = Bars(
            "shares", tuple(f"Past stage {place}" for place in places), reached, (places[-1] - 1,)
        )


class Branched(_OneChance):
    def __init__(self, branches: Branches, setting: Setting) -> None:
        routes = (branches.chance, branches.if_so), (1 - branches.chance, branches.if_not)
        first, second = map(math.prod, routes)
        self.chance = min(1.0, round(first + second, 15))
        case = f"with “{setting.labels[0]}”" if setting.labels else "if so"
        self.line = (
            f"Overall it is {_product(routes[0])} {case}, plus {_product(routes[1])} "
            f"{'without' if setting.labels else 'if not'}, by total probability"
        )
        self.working = f"The two routes give {percent(first)} and {percent(second)}."
        self.chart = Bars(
            "shares", ("Yes, if so", "Yes, if not", "No"), (first, second, 1 - self.chance), (0, 1)
        )


MODEL = Model(RULE, {Independent: Together, Stages: Staged, Branches: Branched})
