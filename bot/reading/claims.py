"""What somebody says: a chance for the question asked, or an amount."""

from bot.meaning.questions import Chance, Compare, Measure, Question
from bot.meaning.request import Assertion, Belief
from bot.reading.chances import complement, uncertain_chance
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker
from bot.reading.questions import limit_of
from bot.reading.values import number
from bot.units import PERCENT
from grammar.nodes import Node


def _belief(draft: Draft, node: Node) -> Belief:
    # `I say 80` has lost its % sign, but `the price is 80` has not.
    if node.has("bare") and number(node) >= 1 and (node.has("claimant") or not node.has("SAYS")):
        raise Misfit
    return Belief(uncertain_chance(draft, node, "which no amount of evidence reaches"))


def _with_its_event(asker: Asker, node: Node, questions: list[Question]) -> Belief:
    """`I say 80% it reaches 20y` asks its own question, or answers the one asked, or its opposite."""
    event, belief = node.nodes[-1], _belief(asker.draft, node)
    if not event.tokens or not (read := asker.reader(event)):
        raise Misfit
    asker.check(event)
    (own,) = read(event)
    if isinstance(own, Chance) and own.negated() in questions:
        return Belief(complement(belief.chance))
    if own not in questions and any(isinstance(question, Chance) for question in questions):
        raise Misfit
    questions += [own] * (own not in questions)
    return belief


def _is_belief(asker: Asker, node: Node, *, is_chance_asked: bool) -> bool:
    """A lone number is a chance if it can be one and one is asked."""
    if node.has("fraction", "odds_pair", "EVENS"):
        return True
    kind, anchor = getattr(node.figures[0].value, "kind", "date") if node.figures else "", asker.draft.anchor
    if node.name == "assertion" and asker.claimed(node):
        return False
    if not kind:
        is_said = node.has("odds") or (0 < number(node) < 1 and not node.has("PLAUSIBLE"))
        return is_chance_asked and is_said
    if kind != "percent":
        return False
    is_of_percentages = anchor is not None and anchor.unit == PERCENT
    if is_chance_asked and is_of_percentages and node.has("PLAUSIBLE"):
        return asker.draft.either(node, "could be about the chance or the percentage itself", False, True)
    return is_chance_asked or not (is_of_percentages or asker.gives_a_chance)


def _assertion(asker: Asker, node: Node, questions: list[Question]) -> Assertion:
    """It is of what was last measured, unless it says otherwise."""
    last = questions[-1] if questions else None
    is_followed = isinstance(last, Measure) or (isinstance(last, Compare) and not asker.draft.is_timed)
    of = asker.claimed(node) or (
        last.of if is_followed and isinstance(last, Measure | Compare) else asker.variable
    )
    return Assertion(limit_of(asker.draft, node.first("limit") or Node("limit", node.figures[:1]), node), of)


def claim_in(asker: Asker, questions: list[Question]) -> Belief | Assertion | None:
    """A claim with a question of its own adds that to `questions`."""
    draft = asker.draft
    node = only(draft.tree, "belief", "claimed", "assertion")
    if node is None:
        return None
    if node.name == "claimed":
        return draft.placed(_with_its_event(asker, node, questions), node)
    if node.has("ZERO") and node.name == "assertion" and draft.tree.has("CHANCE"):
        raise Misfit  # `says no chance`
    asker.subject.check(node)
    is_chance_asked = (
        any(isinstance(each, Chance) for each in questions) if questions else asker.gives_a_chance
    )
    if _is_belief(asker, node, is_chance_asked=is_chance_asked):
        return draft.placed(_belief(draft, node), node)
    return draft.placed(_assertion(asker, node, questions), node)
