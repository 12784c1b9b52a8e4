"""Bayes' rule: a prior, and either likelihood ratios or a test's error rates."""

from bot import limits
from bot.core.odds import posterior
from bot.meaning.evidence import Screening, Update
from bot.meaning.questions import Holds, Question
from bot.meaning.request import Unanswerable
from bot.models.baseline import TINY, Baseline, Finding, Model, Setting, probability
from bot.models.values import check_at_most
from bot.render.amounts import exact_percent
from bot.render.lines import listed
from bot.render.numbers import number
from bot.reply import Rule

RULE = Rule(
    name="bayes",
    need="combine",
    title="Bayes' rule",
    purpose="Updates a chance on evidence or a test result.",
    examples=(
        "prior 1%, likelihood ratio 10",
        "prior 1%, sensitivity 90%, false positives 5%",
        "prior 20%, sensitivity 80%, specificity 95%, negative",
    ),
    formula="Posterior odds = prior odds × each likelihood ratio. A positive test has sensitivity / (1 − "
    "specificity), a negative one (1 − sensitivity) / specificity.",
    assumes="That the prior fits this case, and that the pieces of evidence are independent given the truth.",
    misleads="When the same evidence is counted twice, or when you were tested for a reason that the "
    "prior leaves out.",
)
_MOST_RATIOS_SHOWN = 6


def _tested(test: Screening) -> tuple[float, str]:
    hit, alarm = test.sensitivity, test.false_positives
    top, bottom = (hit, alarm) if test.is_positive else (1 - hit, 1 - alarm)
    if not top or not bottom:
        cause = "A result that can't be wrong settles it outright. Give it an error rate, such as 0.1%."
        raise Unanswerable(cause, test)
    rates = f"sensitivity {exact_percent(hit)}, false positives {exact_percent(alarm)}"
    return top / bottom, f"a {'positive' if test.is_positive else 'negative'} test ({rates})"


class Bayes(Baseline):
    usual = Holds()

    def __init__(self, update: Update, setting: Setting) -> None:
        check_at_most(len(update.ratios), limits.DATAPOINTS, "likelihood ratios")
        if any(ratio <= 0 for ratio in update.ratios):
            raise Unanswerable("A likelihood ratio must be above zero.", update)
        self.prior, self.ratios = update.prior, list(update.ratios)
        shown = [number(ratio) for ratio in self.ratios]
        evidence = (
            [f"evidence with likelihood ratio{'s' * (len(shown) > 1)} {listed(shown, 3)}"] if shown else []
        )
        if update.test:
            ratio, words = _tested(update.test)
            self.ratios.append(ratio)
            evidence.append(words)
        self.evidence = " with ".join(evidence)
        self.premise = f"From a prior of {exact_percent(self.prior)}" + "".join(
            f" for “{label}”" for label in setting.labels[:1]
        )
        odds = self.prior / (1 - self.prior)
        factors = [f"1:{number(1 / odds)}" if odds < 1 else f"{number(odds)}:1", *map(number, self.ratios)]
        self.product = " × ".join(factors[:_MOST_RATIOS_SHOWN]) + " × …" * (len(factors) > _MOST_RATIOS_SHOWN)
        self.working = f"The posterior odds are the prior's times each likelihood ratio: {self.product}."

    def answer(self, question: Question) -> Finding:
        if not isinstance(question, Holds):
            return super().answer(question)
        chance, complement = (max(value, TINY) for value in posterior(self.prior, self.ratios))
        line = f"{self.premise}, {self.evidence} makes the odds {self.product}"
        if question.is_opposite:
            return probability(complement, chance, f"{line}, by Bayes' rule; this is the chance against.")
        return probability(chance, complement, f"{line}, by Bayes' rule.")


MODEL = Model(RULE, {Update: Bayes})
