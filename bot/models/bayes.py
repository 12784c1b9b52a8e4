"""Bayes' rule: a prior, and either likelihood ratios or a test's error rates."""

from dataclasses import dataclass

from bot import limits
from bot.core.odds import posterior
from bot.models.baseline import TINY, Baseline, Finding, Model, probability
from bot.reading import updates
from bot.reading.chances import Stated, take_uncertain_chance
from bot.reading.measures import noun_of
from bot.reading.naming import names, telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact_percent
from bot.render.lines import listed
from bot.render.numbers import number
from bot.reply import Rule
from grammar.nodes import Unreadable

RULE = Rule(
    name="bayes",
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


@dataclass
class Bayes(Baseline):
    prior: float
    ratios: list[float]
    #: The evidence in words.
    evidence: str

    def __post_init__(self) -> None:
        ratios = ", ".join(f"{ratio:.6g}" for ratio in self.ratios)
        self.command = (
            f"prior {exact_percent(self.prior)}, likelihood ratio{'s' * (len(self.ratios) > 1)} {ratios}"
        )
        odds = self.prior / (1 - self.prior)
        factors = [f"1:{number(1 / odds)}" if odds < 1 else f"{number(odds)}:1", *map(number, self.ratios)]
        self.product = " × ".join(factors[:_MOST_RATIOS_SHOWN]) + " × …" * (len(factors) > _MOST_RATIOS_SHOWN)
        self.working = f"The posterior odds are the prior's times each likelihood ratio: {self.product}."

    def _check_is_the_hypothesis(self, sheet: Sheet, question: Question) -> None:
        clause = question.clause
        priors = [other for other in sheet.statements if not other.has(*updates.EVIDENCE_LABELS)]
        hypothesis = [
            word for other in priors for word in telling(other.parts) if not updates.is_result(word)
        ]
        # `chance I have it after a positive test`, but not `chance of a positive test`.
        result_is_given = clause.has("AFTER", "GIVEN", "WITH", "AFFECTED", "HAVE")
        for word in telling(clause.parts):
            is_known = (
                word.type == "TEST"
                or (word.type == "AFFECTED" and not sheet.says("ALIVE"))
                or names(word, hypothesis)
            )
            if not (result_is_given if updates.is_result(word) else is_known):
                cause = (
                    f"I can't tell whether {sheet.quoted(word)} is what the prior is about, or its opposite."
                )
                raise self.cannot_answer(question, cause, "", "p(not)")

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        if question.kind not in ("chance", "open"):
            raise self.cannot_answer(question, "Bayes' rule gives one chance and nothing else.")
        if clause.has("CHANCE", "P_OPEN") or (question.kind == "chance" and not clause.has("WHAT")):
            self._check_is_the_hypothesis(sheet, question)
        sheet.use([*clause.words("AFTER", "CONTINUES"), *telling(clause.parts)])
        chance, complement = (max(value, TINY) for value in posterior(self.prior, self.ratios))
        line = f"From a prior of {exact_percent(self.prior)}, {self.evidence} makes the odds {self.product}"
        if sheet.negation(clause):
            return probability(complement, chance, f"{line}, by Bayes' rule; this is the chance against.")
        return probability(chance, complement, f"{line}, by Bayes' rule.")


def _take_stated_count(sheet: Sheet, found: dict[str, list[Stated]]) -> None:
    """`two clues with likelihood ratios 3 and 5`"""
    for stated in found.get(updates.UNLABELLED, []):
        first = stated.figures[0]
        if stated.is_bare and first.number == len(found.get("LIKELIHOOD", [])) and noun_of(sheet, first):
            found[updates.UNLABELLED].remove(stated)
            sheet.take(first, "FROM", "WITH", "ON")
            return


def _prior(sheet: Sheet, found: dict[str, list[Stated]]) -> float:
    def could_be_prior(value: Stated) -> bool:
        clause = sheet.clause_of(value.figures[0])
        return not clause.has("TEST") or clause.has("BEFORE")

    priors = found.get("PRIOR") or list(filter(could_be_prior, found.get(updates.UNLABELLED, [])))
    if not priors:
        sheet.use(figure for values in found.values() for value in values for figure in value.figures)
        raise Unreadable(
            "From what prior? I need the chance before this evidence.", None, f"prior 10%, {sheet.text}"
        )
    return take_uncertain_chance(sheet, priors[0], "which no evidence can move")


def _test(sheet: Sheet, found: dict[str, list[Stated]], prior: float) -> tuple[float, str]:
    hit, alarm = updates.error_rates(sheet, found, prior)
    is_positive = updates.is_positive(sheet)
    top, bottom = (hit, alarm) if is_positive else (1 - hit, 1 - alarm)
    if not top or not bottom:
        raise Unreadable(
            "A result that can't be wrong settles it outright. Give it an error rate, such as 0.1%."
        )
    rates = f"sensitivity {exact_percent(hit)}, false positives {exact_percent(alarm)}"
    return top / bottom, f"a {'positive' if is_positive else 'negative'} test ({rates})"


def read(sheet: Sheet) -> Bayes | None:
    has_prior = sheet.says("PRIOR") and any(figure.kind in ("percent", "odds") for figure in sheet.figures)
    if not has_prior and not sheet.says("LIKELIHOOD", "AS_LIKELY", *updates.RATES):
        return None
    found = updates.labelled(sheet)
    _take_stated_count(sheet, found)
    prior = _prior(sheet, found)
    ratios = [updates.likelihood_ratio(sheet, value) for value in found.get("LIKELIHOOD", [])]
    if len(ratios) > limits.DATAPOINTS:
        raise Unreadable(f"I take up to {limits.DATAPOINTS} likelihood ratios.", found["LIKELIHOOD"][-1].span)
    shown = [number(ratio) for ratio in ratios]
    evidence = [f"evidence with likelihood ratio{'s' * (len(shown) > 1)} {listed(shown, 3)}"] if shown else []
    if any(kind in found for kind in updates.RATES):
        ratio, words = _test(sheet, found, prior)
        ratios, evidence = [*ratios, ratio], [*evidence, words]
    if not ratios:
        cause = "Updated on what? I need a likelihood ratio, or a test's sensitivity and false-positive rate."
        examples = ("likelihood ratio 10", "sensitivity 90%, false positives 5%")
        raise Unreadable(cause, None, *(f"prior {exact_percent(prior)}, {example}" for example in examples))
    return Bayes(prior, ratios, " with ".join(evidence))


MODEL = Model(RULE, read)
