"""Sums, typed with signs or told in words."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.questions import Compare, Measure, Question
from bot.meaning.sums import Call, Chain, Expression, Labelled, Name, Spread, Sum, last_amount
from bot.reading.amount_questions import AmountAsker
from bot.reading.checks.shapes import level_of
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.formulas import Formulas
from bot.reading.questions import as_asked, asked_unit
from bot.reading.subjects import Subject, has_class
from bot.reading.values import measured, number
from bot.reading.word_problems import signs_of
from bot.units import PERCENT
from grammar.letter_m import ask_about_m
from grammar.nodes import Node
from grammar.vocabulary import classes_of

_SIGNS = {
    "times_by": "*",
    "over_by": "/",
    "plus_by": "+",
    "minus_by": "-",
    "ADD": "+",
    "PRODUCT": "*",
    "DIVIDE": "/",
}
#: Signs that never turn up in scores, dates and times.
_REAL_SIGNS = (
    "PLUS",
    "MINUS",
    "MULTIPLY",
    "POWER",
    "PLUS_MINUS",
    "FUNCTION",
    "SEVERAL",
    "SHAPE",
    "OF",
    "RAISED",
)
_SLASHED_LIST = re.compile(r"\w/\S+/\W?\d")
_FIGURES_OF_SPEECH = ("50/50", "24/7", "20/20", "10/10")


def _inside(node: Node) -> Node:
    """The trees of arithmetic.lark that its tokens hold."""
    return Node("", [token.value for token in node.tokens if isinstance(token.value, Node)])


def _operands(draft: Draft, node: Node) -> list[Expression]:
    tokens = node.words("term_of_sum", "operand")
    return [
        Formulas(draft).expression(token.value if isinstance(token.value, Node) else token)
        for token in tokens
    ]


def _joined(operands: list[Expression], signs: list[str]) -> Expression:
    """Each sign takes all that came before it."""
    result = operands[0]
    for sign, operand in zip(signs, operands[1:], strict=True):
        if isinstance(result, Chain) and result.operators[0] in ("*/" if sign in "*/" else "+-"):
            result = Chain((*result.operands, operand), (*result.operators, sign))
        else:
            result = Chain((result, operand), (sign,))
    return result


def _typed(draft: Draft, node: Node) -> Sum:
    operands, signs = _operands(draft, node), [_SIGNS[step.nodes[0].name] for step in node.all("step")]
    if node.has("times_of"):
        operands, signs = [Amount(number(node["times_of"])), *operands], ["*", *signs]
    if node.name == "told_sum" and not _inside(node).has("spread"):
        draft.doubt(node, "may not be a sum", 200)
    if node.name == "told_sum" and len({sign in "*/" for sign in signs}) > 1:
        draft.doubt(node, "could be bracketed in several ways")
    stated = _inside(node).first("equation")
    return Sum(_joined(operands, signs), stated=measured(stated.children[-1]) if stated else None)


def _named(draft: Draft, node: Node) -> Sum:
    trees = _inside(node).all("definition")
    definitions = tuple(
        (tree.children[0].key, Formulas(draft).expression(tree.children[-1])) for tree in trees
    )
    result, *others = _operands(draft, draft.tree) or [Name(definitions[-1][0])]
    # `sample = 16 miles` and `n=12 p=30%` work nothing out: their names are keywords.
    if others or not (draft.tree.has("operand") or _inside(node).has("chain", "spread", "call")):
        raise Misfit
    # A question may name what it asks about: `p(profit > 0)`.
    draft.strangers += [word for word in draft.tree.words("variable") if Name(word.key) != result]
    return Sum(result, definitions)


def _listed(draft: Draft, node: Node) -> Sum:
    operation, operands = node["operation"].tokens[0], _operands(draft, node)
    if operation.type not in _SIGNS:
        return Sum(Call(operation.value, tuple(operands)))
    if not operands[1:] and not isinstance(operands[0], Chain):
        raise Misfit
    return Sum(_joined(operands, [_SIGNS[operation.type]] * (len(operands) - 1)))


def _changed(draft: Draft, node: Node) -> Sum:
    operands = _operands(draft, node)[:: -1 if node.has("OFF") else 1]
    if isinstance(operands[1], Chain):
        raise Misfit
    return Sum(_joined(operands, ["+" if node.has("raises") else "-"]))


def _subtracted(draft: Draft, node: Node) -> Sum:
    return Sum(_joined(_operands(draft, node)[::-1], ["-"]))


def _product(draft: Draft, node: Node) -> Sum:
    operands = _operands(draft, node)
    if not draft.tree.has("amount_measure", "compares", "comes", "asked_total"):
        draft.doubt(node, "asks nothing", 40)
    return Sum(_joined(operands, signs_of(draft, node, operands, has_range=_inside(node).has("spread"))))


_SUMS: dict[str, Callable[[Draft, Node], Sum]] = dict.fromkeys(("sum", "told_sum", "conversion"), _typed)
_SUMS |= {
    "named_sum": _named,
    "listed": _listed,
    "changed": _changed,
    "product": _product,
    "subtracted": _subtracted,
}


def _check_m(draft: Draft, whole: Sum, told: Node) -> None:
    """A lone `m` can stay only on one factor of a product, where every reading gives the same number."""
    letters = [(token.end - 1, token.end) for token in told.figures if token.value.kind == "m"]
    result = whole.result
    is_product = isinstance(result, Chain) and result.operators[0] in "*/"
    factors = (
        zip(("*", *result.operators), result.operands, strict=True)
        if is_product and isinstance(result, Chain)
        else [("*", result)]
    )
    ends = [
        1 + isinstance(each, Spread)
        for sign, each in factors
        if sign == "*" and (last := last_amount(each)) and last.unit.kind == "m"
    ]
    if letters and (len(ends) != 1 or len(letters) > ends[0] or told.has("PERIOD", "OFTEN")):
        raise ask_about_m(draft.text, letters, ["million", "meter"])


class SumAsker(AmountAsker):
    def read_sign(self, clause: Node) -> list[Question]:
        return [as_asked(Compare(self.variable, ">" if clause.has("POSITIVE") else "<", Amount(0)), clause)]

    def usual(self) -> list[Question]:
        asked = self.draft.tree.first("conversion", "asked_total")
        return [Measure(unit=asked_unit(asked))] if asked else []


def _asker(draft: Draft, node: Node, result: Expression) -> SumAsker:
    """A question may name the result of a sum, but a lone range is of its own subject and kind."""
    subject, is_range = Subject(draft, node, _inside(node)), isinstance(result, Spread)
    asker = SumAsker(subject, last_amount(result) if is_range else None)
    draft.is_timed = any(token.value.kind == "time" for token in subject.evidence.figures)
    if isinstance(result, Spread) and isinstance(result.high, Labelled) and result.high.per:
        draft.strangers += draft.tree.words("whole", "ADD")
    if is_range:
        subject.require(draft.tree.words("TAKINGS"))
        draft.strangers += [
            word for word in draft.tree.words("W") if has_class(word, "PRODUCT") and draft.tree.has("between")
        ]
    elif node.name != "product":
        subject.words = []
    return asker


def arithmetic(draft: Draft) -> Family:
    (node,) = draft.tree.all(*_SUMS)
    inside, level = _inside(node), only(Node("", [node, *draft.tree.all("usual_level")]), "level")
    if (level and not inside.has("spread")) or (node.name == "conversion" and asked_unit(node) == PERCENT):
        raise Misfit
    if node.name != "named_sum" and draft.tree.all("operand") != node.all("operand"):
        raise Misfit
    whole = _SUMS[node.name](draft, node)
    if node.name == "sum" and isinstance(whole.result, Amount) and whole.result.value < 0:
        raise Misfit  # A minus sign alone works nothing out.
    whole = replace(whole, level=level_of(level)) if level else whole
    if shape := only(draft.tree, "shape"):
        if not isinstance(whole.result, Spread):
            raise Misfit
        whole = replace(whole, result=replace(whole.result, shape=classes_of(shape.tokens[0].key)["SHAPE"]))
    if not inside.has("spread", "parameters") and draft.tree.has(
        "interval", "quantile", "compares", "dated", "next"
    ):
        # `0/8, 90% CI` is a tally. Where nothing else fits, the model says what is missing.
        draft.doubt(node, "has no range in it", 60)
    if draft.text[slice(*node.span)].endswith(_FIGURES_OF_SPEECH):
        draft.doubt(node, "may be a figure of speech")
    if _SLASHED_LIST.search(draft.text, *node.span) and not inside.has("spread", *_REAL_SIGNS):
        draft.doubt(node, "may be a list or a date")
    asker = _asker(draft, node, whole.result)
    _check_m(draft, whole, asker.subject.evidence)
    # `we won 3-1` and `read pages 20 to 45` have the form of sums, but no real operator.
    is_command = (
        node.name != "sum"
        or inside.has(*_REAL_SIGNS)
        or len(inside.figures) > 2
        or draft.tree.has("WHAT", "ASKING")
    )
    return Family(whole, asker, is_command=is_command)
