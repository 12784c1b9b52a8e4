"""Puts a family's evidence together with the questions and the claim around it."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.edits import with_amount
from bot.meaning.evidence import Samples
from bot.meaning.questions import Chance, Compare, Events, Measure, Question, Total
from bot.meaning.request import Request
from bot.reading.claims import claim_in
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker, Family
from bot.reading.questions import limit_of
from bot.reading.subjects import label_of
from grammar.nodes import Node, Token

Asked = list[tuple[Node, Question]]
_WRAPPERS = ("aged_in_question", "sum_in_question")
_HEADLESS = ("sequel", "rescaled", "count_measure")
_GO_ON = ("IT", "THEY", "I", "WE", "NEXT", "FOR", "OF", "TO", "ON", "AT", "FROM", "WITH", "AFTER", "OVER")
_PROSE = ("subject", "instance", "object", "setting", "BE", "WAS", "WILL", "HAVE", "HAD")
_MOST_MERGED = 3


def _clauses(tree: Node) -> list[Node]:
    return [clause for node in tree.nodes for clause in (node.nodes if node.name in _WRAPPERS else [node])]


def goes_with(node: Node, earlier: Question) -> bool:
    """`within 2y?` can't follow `p(20y)`, nor `5 more?` follow `p(ends within 1y)`."""
    if not isinstance(earlier, Compare) or isinstance(earlier.of, Events):
        return True
    is_more = node.has("MORE_AMOUNT", "ANOTHER")
    is_turned = node.has("WITHIN", "BY") if earlier.side in ">≥" else is_more
    return not is_turned and not (isinstance(earlier.of, Total) and (is_more or node.has("IN", "NEXT")))


def sequel(draft: Draft, node: Node, earlier: Question) -> Question:
    """`and within 20?` is the question before it with another amount."""
    amount: Amount | Day = limit_of(draft, Node("limit", node.figures), node)
    options = [] if isinstance(earlier, Measure) else with_amount(earlier, amount)
    if not options or not goes_with(node, earlier):
        raise Misfit
    return draft.either(node, "could stand for either number", *options) if options[1:] else options[0]


def _merged(asked: Asked, asker: Asker) -> list[Question]:
    """`how much longer? 90% CI` is one question."""
    vague = [
        q
        for node, q in asked
        if type(q) is Measure and not node.has("summary") and not isinstance(q.of, Events)
    ]
    variables = {question.of for question in vague} - {asker.variable}
    if not vague or len(variables) > 1:
        return [question for _, question in asked]
    unit, is_dated = next((q.unit for q in vague if q.unit), None), any(q.is_dated for q in vague)
    of = next(iter(variables), asker.variable)

    def filled(measure: Measure) -> Measure:
        own = of if measure.of == asker.variable else measure.of
        return replace(measure, of=own, unit=measure.unit or unit, is_dated=measure.is_dated or is_dated)

    is_specified = any(isinstance(q, Measure) and q not in vague for _, q in asked)
    kept = [q for _, q in asked if not (is_specified and q in vague)]
    return [filled(q) if isinstance(q, Measure) else q for q in kept]


def _without_frames(draft: Draft, asked: Asked) -> Asked:
    """Beside a real question, a bare `what` is a stray word."""
    if not draft.tree.has("claimed") and not any(isinstance(question, Chance) for _, question in asked):
        return asked
    draft.strangers += [token for node, _ in asked if node.has("vague") for token in node.tokens]
    return [(node, question) for node, question in asked if not node.has("vague")]


def _is_headless(tree: Node, node: Node) -> bool:
    """Like the ends of `how long until the next two?` and `how long until it is 10?`"""
    before = tree.children[: tree.children.index(node)] if node in tree.children else []
    is_unopened = bool(before) and (isinstance(before[-1], Node) or before[-1].type in (*_GO_ON, "WILL"))
    is_a_remainder = (
        is_unopened
        and node.has("limit", "horizon", "date")
        and (node.tokens[0].type in _GO_ON or isinstance(before[-1], Token))
    )
    return node.name in _HEADLESS or node.has("vague") or is_a_remainder


def questions_in(asker: Asker) -> list[Question]:
    asked: Asked = []
    before, is_run_on = None, False
    for node in _clauses(asker.draft.tree):
        follows_a_question = bool(asked) and asked[-1][0] is before
        # A question with no word of its own to open it needs punctuation after another.
        if is_run_on and follows_a_question and _is_headless(asker.draft.tree, node):
            raise Misfit
        if is_run_on and before and before.name == "any_chance":
            raise Misfit
        is_run_on, before = node.name == "run_on", before if node.name == "run_on" else node
        if node.name == "sequel":
            if not follows_a_question:
                raise Misfit
            asked.append((node, sequel(asker.draft, node, asked[-1][1])))
        elif read := asker.reader(node):
            asker.check(node)
            asked += [(node, question) for question in read(node)]
    questions = _merged(_without_frames(asker.draft, asked), asker)
    return list(dict.fromkeys(questions)) if len(questions) <= _MOST_MERGED else questions


def assembled(draft: Draft, family: Family) -> Request:
    asker = family.asker
    questions = questions_in(asker) or asker.usual() * (not draft.tree.has("claimed"))
    claim = claim_in(asker, questions)
    is_asked = claim or family.is_command or any(map(asker.reader, _clauses(draft.tree)))
    # A command may leave its question out, but prose that asks nothing may be chat.
    if not is_asked and (draft.tree.has("context") or asker.subject.evidence.has(*_PROSE)):
        draft.doubt_that_it_asks()
    needs_a_claim = isinstance(family.evidence, Samples) or any(isinstance(q, Compare) for q in questions)
    if draft.tree.has("PLAUSIBLE") and needs_a_claim and not claim:
        draft.doubt(draft.tree.words("PLAUSIBLE")[0], "has no claim to be about", 30)
    labels = tuple(family.labels) or label_of(draft.tree.words("label")[:1])
    return Request(family.evidence, tuple(questions), claim, labels, draft.tree.has("textbook"))
