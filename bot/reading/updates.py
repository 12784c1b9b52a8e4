"""Priors, with likelihood ratios or a test's error rates."""

from bot.meaning.amounts import tidy
from bot.meaning.chances import Branches
from bot.meaning.evidence import Screening, Update
from bot.meaning.questions import Holds, Question
from bot.reading.chances import chance_of, complement, uncertain_chance
from bot.reading.clauses import check_how_many, only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import ChanceAsker, Family
from bot.reading.questions import is_negated
from bot.reading.subjects import Subject, any_has, label_of, mentions, open_words, stems
from bot.reading.values import measured
from grammar.nodes import Node, Unreadable


class HypothesisAsker(ChanceAsker):
    def read_holds(self, clause: Node) -> list[Question]:
        own, subject = clause.without("test_result"), self.subject
        subject.require(own.words("named_hypothesis")[not subject.words :])
        if any_has(subject.words, "HEALTHY"):
            subject.require(own.words("affected"))
        is_well = own.has("unaffected_after_all") and not any_has(subject.words, "HEALTHY")
        event = Holds(is_negated(own) != is_well)
        if own.has("TRUE") and any_has(subject.words, "FALSEHOOD") and not own.has("again"):
            event = self.draft.either(own, "could be the hypothesis or its opposite", event.negated(), event)
        elif (
            own.has("TRUE")
            and own.has("IT", "BE", "HAVE")
            and not own.has("again", "affected", "pronoun")
            and self.draft.tree.has("negative")
        ):
            event = self.draft.either(
                own, "could be about the hypothesis or the result", event.negated(), event
            )
        return [event]

    def read_posterior(self, clause: Node) -> list[Question]:
        return []


def _ratio(draft: Draft, strength: Node, *, is_against: bool) -> float:
    top, bottom = [*(measured(token).value for token in strength.words("N", "MULTIPLE", "SHARE")), 1][:2][
        :: -1 if is_against else 1
    ]
    if not bottom:
        raise draft.fault(strength, "divides by zero")
    return tidy(top / bottom)


def _ratios(draft: Draft, node: Node) -> list[float]:
    check_how_many(node, 1, len(node.all("strength")))
    is_against = node.has("less_likely") != node.has("against")
    return [_ratio(draft, strength, is_against=is_against) for strength in node.all("strength")]


def _rate(draft: Draft, name: str, opposite: str) -> float | None:
    """An accuracy stands for both the sensitivity and the specificity."""
    node = only(draft.tree, name, opposite) or only(draft.tree, "accuracy")
    if node is None:
        return None
    return complement(chance_of(draft, node)) if node.name == opposite else chance_of(draft, node)


def _is_positive(draft: Draft) -> bool:
    results = draft.tree.all("test_result")
    signs = {result.has("positive") != is_negated(result) for result in results}
    if len(signs) > 1 or any_has(open_words(draft.tree.tokens), "NEGATIVE_RESULT"):
        raise Misfit
    if (results[1:] and not draft.tree.has("holds")) or mentions(Node("", results), "RETEST"):
        draft.doubt(results[-1], "may be a second test")
    return False not in signs


def _screening(draft: Draft) -> Screening | None:
    hit, clear = (
        _rate(draft, "sensitivity", "false_negatives"),
        _rate(draft, "specificity", "false_positives"),
    )
    is_positive = _is_positive(draft)
    if hit is not None and clear is not None:
        return Screening(hit, complement(clear), is_positive)
    if hit is not None or clear is not None:
        raise Unreadable(f"I need the test's {'sensitivity' if hit is None else 'false-positive rate'} too.")
    if not is_positive:
        raise Misfit
    return None


def _result_chance(evidence: Update, subject: Subject) -> Family:
    """The chance of the result itself, from both cases."""
    test, tree = evidence.test, subject.draft.tree
    if test is None or evidence.ratios or tree.all("test_result")[1:] or tree.has("holds", "posterior"):
        raise Misfit
    rates = (test.sensitivity, test.false_positives)
    cases = rates if test.is_positive else map(complement, rates)
    return Family(Branches(evidence.prior, *cases), HypothesisAsker(subject), is_command=True)


def update(draft: Draft) -> Family:
    tree, prior = draft.tree, draft.tree.first("prior")
    if prior is None:
        raise Unreadable("From what prior? I need the chance before this evidence.")
    ratios = tuple(ratio for node in tree.all("likelihood") for ratio in _ratios(draft, node))
    evidence = Update(uncertain_chance(draft, prior, "which no evidence can move"), ratios, _screening(draft))
    if not (ratios or evidence.test):
        raise Unreadable("A prior needs something to update on: a likelihood ratio, or a test's error rates.")
    detected = Node("", tree.all("sensitivity", "false_negatives"))
    subject = Subject(draft, prior, detected)
    subject.words = subject.evidence.words("hypothesis")
    if tree.has("result_chance"):
        return _result_chance(evidence, subject)
    if stems(prior.words("hypothesis")) & stems(tree.words("unaffected")) - stems(detected.tokens):
        draft.doubt(prior, "may be the chance of the opposite")
    return Family(
        evidence,
        HypothesisAsker(subject),
        [*label_of(subject.words)],
        is_command=tree.has("PRIOR", "EVIDENCE", "LIKELIHOOD"),
    )
