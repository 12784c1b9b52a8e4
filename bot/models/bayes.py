"""Bayes' rule: a prior, and either likelihood ratios or a test's error rates."""

from dataclasses import dataclass

from bot import limits
from bot.core.odds import posterior
from bot.models.baseline import TINY, Baseline, Finding, Model, probability
from bot.reading import lists
from bot.reading.chances import Stated, stated_chances, take_chance, take_uncertain_chance
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.measures import measure, require_positive
from bot.reading.outcomes import telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, listed
from bot.render.numbers import number
from bot.reply import Rule
from bot.units import unit_of
from grammar.builder import PERCENT
from grammar.nodes import Figure, Odds, Unreadable, Word, class_of

RULE = Rule(
    name="bayes",
    title="Bayes' rule",
    purpose="Updates a chance on evidence or a test result.",
    examples=("prior 1%, likelihood ratio 10", "prior 1%, sensitivity 90%, false positives 5%", "prior 20%, sensitivity 80%, specificity 95%, negative"),
    formula="Posterior odds = prior odds × each likelihood ratio. A positive test has sensitivity / (1 − specificity), "
    "a negative one (1 − sensitivity) / specificity.",
    assumes="That the prior fits this case, and that the pieces of evidence are independent given the truth.",
    misleads="When the same evidence is counted twice, or when you were tested for a reason that the prior leaves out.",
)
_RATES = ("SENSITIVITY", "SPECIFICITY", "FALSE_POSITIVE", "FALSE_NEGATIVE")
_LABELS = ("PRIOR", "LIKELIHOOD", "AS_LIKELY", "DETECTS", *_RATES)


def _percent(chance: float) -> str:
    return exact(chance, unit_of(PERCENT))


@dataclass
class Bayes(Baseline):
    prior: float
    ratios: list[float]
    #: The evidence in words.
    evidence: str

    def __post_init__(self) -> None:
        self.command = f"prior {_percent(self.prior)}, likelihood ratios {', '.join(f'{ratio:.6g}' for ratio in self.ratios)}"
        self.odds = f"1:{number((1 - self.prior) / self.prior)}" if self.prior < 0.5 else f"{number(self.prior / (1 - self.prior))}:1"
        self.times = " × ".join(number(ratio) for ratio in self.ratios[:6]) + " × …" * (len(self.ratios) > 6)
        self.working = f"Posterior odds = {self.odds} × {self.times}."

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        if question.kind not in ("chance", "open"):
            raise self.cannot_answer(sheet, question, "Bayes' rule gives one chance and nothing else.")
        results = [word for word in telling(clause.parts) if word.side and word.side.pair == "sign"]
        for word in telling(clause.parts) if question.kind == "chance" else ():
            is_hypothesis = word.type in ("AFFECTED", "TEST") or any(
                word.stem == own.stem for prior in sheet.statements if not prior.has(*_LABELS[1:]) for own in telling(prior.parts)
            )
            if word in results and not (clause.has("AFTER", "GIVEN", "WITH") or clause.has("AFFECTED", "HAVE")):
                is_hypothesis = False
            elif word in results:
                continue
            if not is_hypothesis:
                cause = f"I can't tell whether {sheet.quoted(word)} is what the prior is about, or its opposite."
                raise self.cannot_answer(sheet, question, cause, "", "p(not)")
        sheet.use(clause.words("AFTER", *DIRECTION_WORDS))
        chance, complement = (max(value, TINY) for value in posterior(self.prior, self.ratios))
        negated = sheet.negation(clause)
        line = f"From a prior of {_percent(self.prior)}, {self.evidence} makes the odds {self.odds} × {self.times}, by Bayes' rule"
        line += "; this is the chance against." if negated else "."
        return probability(complement, chance, line) if negated else probability(chance, complement, line)


def _labelled(sheet: Sheet) -> tuple[dict[str, list[Stated]], list[Stated]]:
    """Each figure under the label beside it, and those that have none."""
    found: dict[str, list[Stated]] = {}
    unlabelled: list[Stated] = []
    waiting: list[Word] = []
    for clause in sheet.statements:
        labels, values = waiting + clause.words(*_LABELS), stated_chances(sheet, clause)
        if any(word.type in _RATES for word in labels):
            labels = [word for word in labels if word.type != "DETECTS"]
        values += [Stated((figure,)) for figure in clause.figures if figure.kind == "times" and clause.has("AS_LIKELY", "LIKELIHOOD")]
        values.sort(key=lambda value: value.span)
        waiting = labels if not values and class_of(sheet.beside(clause.parts[-1], 1)) in ("COLON", "AND") else []
        if len(values) == 1 and len(labels) == 2 and {word.type for word in labels} == set(_RATES[:2]):
            values *= 2  # `sensitivity and specificity are both 95%`
            sheet.use(clause.words("ALL"))
        if len(labels) == len(values) or (len(labels) == 1 and labels[0].type == "LIKELIHOOD" and values and values[0].span[0] > labels[0].start):
            for label, value in zip(labels + labels[-1:] * len(values), values, strict=False):
                sheet.use([label])
                kind = {"AS_LIKELY": "LIKELIHOOD", "DETECTS": "SENSITIVITY"}.get(label.type, label.type)
                found.setdefault(kind, []).append(value)
        elif not labels:
            for value in values:
                ratios = found.get("LIKELIHOOD")
                is_listed = ratios and value.figures[0].kind != "percent" and lists.continues(sheet, ratios[-1].figures[-1], value.figures[0])
                (ratios if ratios and is_listed else unlabelled).append(value)
        elif len(labels) == 1 and len(values) == 2 and labels[0].type != "PRIOR":
            nearest = min(values, key=lambda value: min(abs(value.span[0] - labels[0].end), abs(labels[0].start - value.span[1])) - (value.span[0] > labels[0].start))
            sheet.use(labels)
            found.setdefault(labels[0].type, []).append(nearest)
            unlabelled += [value for value in values if value is not nearest]
    return found, unlabelled


def _ratio(sheet: Sheet, stated: Stated) -> float:
    first: Figure = sheet.take(stated.figures[0], "WITH", "ON", "FOR")
    sheet.use(stated.figures)
    clause = sheet.clause_of(first)
    doubtful = [word for word in telling(clause.parts) if word.type != "AFFECTED" and word.start > first.end] if clause.has("AS_LIKELY") else []
    following = sheet.statements[sheet.statements.index(clause) + 1 :][:1]
    if clause.has("AS_LIKELY") and following and following[0].has("GIVEN") and not following[0].figures:
        doubtful += [word for word in telling(following[0].parts) if word.type != "AFFECTED"]
    if first.kind == "percent" or doubtful:
        spot = doubtful[0] if doubtful else first
        raise Unreadable(f"I can't tell what likelihood ratio {sheet.quoted(spot)} makes this.", spot.span)
    sides = [first.value.in_favour, first.value.against] if isinstance(first.value, Odds) else [measure(f.amount)[0] for f in stated.figures if f.amount]
    if not sides:
        raise Unreadable(f"{sheet.quoted(first)} isn't a likelihood ratio.", first.span)
    top, bottom = (require_positive(sheet, first, side, "A likelihood ratio") for side in [*sides, 1][:2])
    return top / bottom


def _test_ratio(sheet: Sheet, found: dict[str, list[Stated]], prior: str) -> tuple[float, str]:
    rates = {kind: take_chance(sheet, found[kind][0]) for kind in _RATES if kind in found}
    hit = rates.get("SENSITIVITY", 1 - rates.get("FALSE_NEGATIVE", 2))
    alarm = rates.get("FALSE_POSITIVE", 1 - rates.get("SPECIFICITY", 2))
    if min(hit, alarm) < 0:
        hit, alarm = (max(rate, 0) or usual for rate, usual in ((hit, 0.9), (alarm, 0.05)))
        offer = f"prior {prior}, sensitivity {_percent(hit)}, false positives {_percent(alarm)}"
        raise Unreadable("A test needs both its sensitivity and its specificity or false-positive rate.", None, offer)
    if len(rates) > 2:
        raise Unreadable("That gives one of the test's error rates twice.", found[list(rates)[-1]][0].span)
    clauses = sheet.statements + sheet.questions
    results = [(word, clause) for clause in clauses for word in telling(clause.parts) if word.side and word.side.pair == "sign"]
    verdicts = {bool(word.side and word.side.first) != (not clause.is_question and not clause.figures and sheet.negation(clause)) for word, clause in results}
    unclear = [word for clause in sheet.statements if not clause.figures for word in telling(clause.parts) if word.type == "ALIVE" or word.key in ("clear", "passed")]
    if len(verdicts) > 1 or len(results) > 1 or unclear:
        spot = unclear[0] if unclear else results[1][0]
        raise Unreadable("I can take one test result, called positive or negative.", spot.span)
    is_positive = False not in verdicts
    top, bottom = (hit, alarm) if is_positive else (1 - hit, 1 - alarm)
    if not top or not bottom:
        raise Unreadable("A test that is never wrong settles it outright. Give it a small error rate, such as 0.1%.", found[next(iter(rates))][0].span)
    return top / bottom, f"a {'positive' if is_positive else 'negative'} test (sensitivity {_percent(hit)}, false positives {_percent(alarm)})"


def read(sheet: Sheet) -> Bayes | None:
    if not sheet.says("LIKELIHOOD", "AS_LIKELY", *_RATES) and not (sheet.says("PRIOR") and any(f.kind in ("percent", "odds") for f in sheet.figures)):
        return None
    found, unlabelled = _labelled(sheet)
    candidates = [value for value in unlabelled if not sheet.clause_of(value.figures[0]).has("TEST") or sheet.clause_of(value.figures[0]).has("BEFORE")]
    priors = found.get("PRIOR") or candidates
    if not priors:
        sheet.use(figure for values in found.values() for value in values for figure in value.figures)
        raise Unreadable("From what prior? I need the chance before this evidence.", None, f"prior 10%, {sheet.text}")
    prior = take_uncertain_chance(sheet, priors[0], "which no evidence can move")
    if len(found.get("LIKELIHOOD", [])) > limits.DATAPOINTS:
        raise Unreadable(f"I take up to {limits.DATAPOINTS} likelihood ratios.", found["LIKELIHOOD"][-1].span)
    ratios = [_ratio(sheet, value) for value in found.get("LIKELIHOOD", [])]
    evidence = [f"a likelihood ratio of {listed([number(ratio) for ratio in ratios], 3)}"] if ratios else []
    if any(kind in found for kind in _RATES):
        ratio, words = _test_ratio(sheet, found, _percent(prior))
        ratios, evidence = [*ratios, ratio], [*evidence, words]
    if not ratios:
        offers = (f"prior {_percent(prior)}, {rest}" for rest in ("likelihood ratio 10", "sensitivity 90%, false positives 5%"))
        raise Unreadable("Updated on what? I need a likelihood ratio, or a test's sensitivity and false-positive rate.", None, *offers)
    return Bayes(prior, ratios, " with ".join(evidence))


MODEL = Model(RULE, read)
