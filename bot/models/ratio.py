"""The lazy rule: the smaller amount over the larger."""

from bot.core.sample import lazy_ratio
from bot.meaning.evidence import Ratio
from bot.meaning.questions import Holds, Question
from bot.models.baseline import Baseline, Finding, Model, Setting, fraction, probability
from bot.models.values import Data, echo
from bot.reply import Rule

RULE = Rule(
    name="ratio",
    need="how big",
    title="The lazy ratio",
    purpose="The chance of getting from one amount to another.",
    examples=("ratio 5y, 20y", "$8k vs $800k"),
    formula="The smaller amount over the larger.",
    assumes="That the quantity has no natural scale, and can only move towards the other amount.",
    misleads="When it could move either way (halve the answer), or has a typical size.",
)


class LazyRatio(Baseline):
    usual = Holds()

    def __init__(self, evidence: Ratio, _: Setting) -> None:
        self.data = Data.of((evidence.first, evidence.second), "Each amount")
        self.ends = [echo(end, self.data.unit) for end in (evidence.first, evidence.second)]
        self.working = f"The smaller over the larger is {fraction(*sorted(self.data.values))}."

    def answer(self, question: Question) -> Finding:
        if question != self.usual:
            return super().answer(question)
        first, second = self.ends
        small, large = sorted(self.data.values)
        line = (
            f"The chance of getting from {first} to {second} is {fraction(small, large)}, by the lazy rule; "
            "halve it if it could go either way."
        )
        return probability(lazy_ratio(small, large), (large - small) / large, line)


MODEL = Model(RULE, {Ratio: LazyRatio})
