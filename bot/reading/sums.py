"""Sums, typed with signs or told in words."""

from collections.abc import Callable

from bot.meaning.amounts import Amount
from bot.meaning.questions import Measure, Question
from bot.meaning.sums import Call, Chain, Expression, Labelled, Name, Spread, Sum
from bot.reading.amounts import AmountQuestions
from bot.reading.assembly import Family
from bot.reading.draft import Draft, Misfit
from bot.reading.formulas import Formulas, power_of_m
from bot.reading.questions import asked_unit
from bot.reading.subjects import Subject
from bot.reading.values import measured, number, only
from bot.units import UnitName
from grammar.letter_m import ask_about_m
from grammar.nodes import Figure, Node, Token

_USUAL_LEVEL = 0.9
_STEPS = {"times_by": "*", "over_by": "/", "plus_by": "+", "minus_by": "-"}
_OPERATIONS = {"ADD": "+", "PRODUCT": "*", "DIVIDE": "/"}
#: Signs that turn up in scores, dates and times too.
_CHATTY_SIGNS = frozenset({"TO", "DASH", "SLASH", "ONE_IN", "PER", "BETWEEN", "AND"})


def _formulas(node: Node) -> list[Node]:
    return [token.value for token in node.tokens if isinstance(token.value, Node)]


def _operand(draft: Draft, node: Node) -> Expression:
    token = node.tokens[0]
    return Formulas(draft).expression(token.value if isinstance(token.value, Node) else token)


def _joined(operands: list[Expression], signs: list[str]) -> Expression:
    """Each sign takes all that came before it."""
    result = operands[0]
    for sign, operand in zip(signs, operands[1:], strict=True):
        if (
            isinstance(result, Chain)
            and (result.operators[0] in "*/") == (sign in "*/")
            and result.operators[0] != "^"
        ):
            result = Chain((*result.operands, operand), (*result.operators, sign))
        else:
            result = Chain((result, operand), (sign,))
    return result


def _typed(draft: Draft, node: Node) -> Sum:
    formula, steps = _formulas(node)[0], node.all("step")
    operands = [_operand(draft, part) for part in (node["term_of_sum"], *(step["operand"] for step in steps))]
    stated = (
        measured(formula.children[-1].value, formula.children[-1]) if formula.name == "equation" else None
    )
    if multiple := node.first("times_of"):
        operands[0] = _joined([Amount(number(multiple)), operands[0]], ["*"])
    return Sum(_joined(operands, [_STEPS[step.nodes[0].name] for step in steps]), stated=stated)


def _named(draft: Draft, node: Node) -> Sum:
    formulas = Formulas(draft)
    definitions = [
        (d.children[0].key, formulas.expression(d.children[-1]))
        for d in _formulas(Node("", node.all("definition")))
    ]
    result = _operand(draft, node["operand"]) if node.has("operand") else Name(definitions[-1][0])
    # A question may name what it asks about: `p(profit > 0)`.
    draft.strangers += [
        token for part in draft.tree.all("variable") for token in part.tokens if Name(token.key) != result
    ]
    return Sum(result, tuple(definitions))


def _listed(draft: Draft, node: Node) -> Sum:
    operation, operands = node["operation"].tokens[0], [_operand(draft, part) for part in node.all("operand")]
    if operation.type in ("FUNCTION", "SEVERAL"):
        return Sum(Call(operation.value, tuple(operands)))
    if len(operands) == 1 and not isinstance(operands[0], Chain):
        raise Misfit
    return Sum(_joined(operands, [_OPERATIONS[operation.type]] * (len(operands) - 1)))


def _changed(draft: Draft, node: Node) -> Sum:
    whole, change = (
        _operand(draft, part) for part in node.all("operand")[:: -1 if node.name == "discounted" else 1]
    )
    return Sum(Chain((whole, change), ("+" if node.has("raises") else "-",)))


def _conversion(draft: Draft, node: Node) -> Sum:
    return Sum(_operand(draft, node["operand"]))


def _end(expression: Expression) -> Expression:
    return expression.high if isinstance(expression, Spread) else expression


def _measure_of(expression: Expression) -> str:
    """What it is an amount of: a kind of unit, a noun, or nothing."""
    end = _end(expression)
    noun: UnitName | None = end.unit if isinstance(end, Labelled) else None
    inner = end.operand if isinstance(end, Labelled) else end
    return (inner.unit.kind if isinstance(inner, Amount) else "") or (noun.key if noun else "")


def _is_a_rate(factor: Node, expression: Expression) -> bool:
    end = _end(expression)
    return (
        factor.name == "each"
        or (isinstance(end, Labelled) and bool(end.per))
        or _measure_of(end) == "percent"
    )


def _is_per_time(expression: Expression) -> bool:
    end = _end(expression)
    return isinstance(end, Labelled) and any(name.kind == "time" for name in end.per)


def _told(draft: Draft, node: Node) -> Sum:
    signs = [_STEPS[step.nodes[0].name] for step in node.all("step")]
    if not any(formula.has("spread") for formula in _formulas(node)):
        draft.doubt(node, "may not be a sum", 200)
    if len({sign in "*/" for sign in signs}) > 1:
        draft.doubt(node, "could be bracketed in several ways")
    return Sum(_joined([_operand(draft, part) for part in node.all("operand")], signs))


def _product(draft: Draft, node: Node) -> Sum:
    """Each later amount is a rate or a share of those before it, unless it measures the same thing."""
    parts = node.all("operand")
    factors = {id(part["operand"]): part for part in node.all("each")}
    operands = [_operand(draft, part) for part in parts]
    if not any(formula.has("spread") for formula in _formulas(node)) and not node.has("each"):
        raise Misfit
    if not any(formula.has("spread") for formula in _formulas(node)):
        draft.doubt(node, "may not be a product", 200)
    rates = [
        _is_a_rate(factors.get(id(part), part), operand)
        for part, operand in zip(parts, operands, strict=True)
    ]
    measures, signs = [_measure_of(operand) for operand in operands], []
    for index in range(1, len(operands)):
        is_same = measures[index] in measures[:index] and measures[index] not in ("", "percent")
        is_spent = (
            not measures[index] and measures[0] != "time" and rates[index] and _is_per_time(operands[index])
        )
        usual = (
            "/"
            if (is_same and rates[index]) or is_spent
            else "+"
            if is_same or not any([*rates, *measures])
            else "*"
        )
        is_plain = (usual == "*" or (is_same and usual == "/" and draft.tree.has("in_unit"))) and sum(
            not rate for rate in rates
        ) == 1
        others = [sign for sign in "*+/-" if sign != usual][: 2 if index == len(operands) - 1 else 0]
        signs.append(
            usual
            if is_plain
            else draft.either(parts[index], "could join the rest in several ways", usual, *others)
        )
    if not any(rates):
        draft.doubt(node, "doesn't say how the amounts combine", 60)
    return Sum(_joined(operands, signs))


_SUMS: dict[str, Callable[[Draft, Node], Sum]] = {
    "sum": _typed,
    "named_sum": _named,
    "told_sum": _told,
    "listed": _listed,
    "changed": _changed,
    "discounted": _changed,
    "conversion": _conversion,
    "product": _product,
}


def _check_m(draft: Draft, whole: Sum, figures: list[Token]) -> None:
    """A lone `m` can stay only while every reading of it gives the same number."""
    letters = [(token.end - 1, token.end) for token in figures if token.value.kind == "m"]
    parts = [whole.result, *(value for _, value in whole.definitions)]
    has_rates = any(
        token.type in ("PERIOD", "OFTEN") for formula in _formulas(draft.tree) for token in formula.tokens
    )
    if letters and (whole.definitions or has_rates or any(power_of_m(part) not in (0, 1) for part in parts)):
        raise ask_about_m(draft.text, letters, ["million", "meter"])


def _is_a_real_sum(draft: Draft, node: Node) -> bool:
    """`we won 3-1` and `read pages 20 to 45` have the form of sums, but no real operator."""
    signs = [
        token
        for formula in _formulas(node)
        for token in formula.tokens
        if not isinstance(token.value, Figure)
    ]
    operators = [
        sign for sign in signs if sign.type not in ("NOUN", "OF_NOUN", "PER_NOUN", "PERIOD", "OFTEN")
    ]
    is_tight = [draft.text[sign.start - 1 : sign.start].isdigit() for sign in operators]
    is_chatty = [
        sign.type in _CHATTY_SIGNS - {"SLASH"} or (sign.key in "/x" and tight)
        for sign, tight in zip(operators, is_tight, strict=True)
    ]
    return node.name not in ("sum", "product") or (
        node.name == "sum" and (len(operators) > 2 or not all(is_chatty))
    )


def arithmetic(draft: Draft) -> Family:
    node = only(draft.tree, *_SUMS)
    assert node
    for level in (*node.all("level"), *draft.tree.all("usual_level")):
        if number(Node("", level.figures)) != _USUAL_LEVEL:
            raise draft.fault(level, "isn't 90%, which is the only level that I read a range at")
    whole = _SUMS[node.name](draft, node)
    if shape := only(draft.tree, "shape"):
        if not isinstance(whole.result, Spread):
            raise Misfit
        whole = Sum(Spread(whole.result.low, whole.result.high, shape.tokens[0].value), whole.definitions)
    formulas = _formulas(node)
    figures = [token for part in (node, *formulas) for token in part.figures]
    _check_m(draft, whole, figures)
    subject = Subject(draft, node, *formulas)
    subject.words += [token for formula in formulas for token in formula.tokens if token.type == "NOUN"]
    kinds = {token.value.kind for token in figures} - {"percent"}
    is_range = isinstance(whole.result, Spread)
    draft.is_timed = (kinds - {""} == {"time"} and is_range) or "time" in kinds
    end = _end(whole.result)
    draft.anchor = end if is_range and isinstance(end, Amount) else None
    if is_range and draft.tree.has("whole") and isinstance(end, Labelled) and end.per:
        draft.strangers += draft.tree["whole"].tokens
    if node.name == "product" and draft.tree.has("measure") and not kinds - {""}:
        draft.doubt(node, "may not be a product")
    if not is_range and node.name != "product":
        subject.words = []
    if node.name == "sum" and draft.text[slice(*node["term_of_sum"].span)] in ("50/50", "24/7", "20/20"):
        draft.doubt(node, "may be a figure of speech")
    asks = AmountQuestions(draft, subject, kinds if is_range else set())
    usual: tuple[Question, ...] = (Measure(unit=asked_unit(node)),) if node.name == "conversion" else ()
    if node.name == "product" and len(draft.tree.nodes) == 1 + draft.tree.has("context"):
        draft.doubt(node, "asks nothing", 40)
    is_command = _is_a_real_sum(draft, node) or any(
        token.type in ("WHAT", "ASKING") for token in draft.tree.tokens
    )
    return Family(whole, subject, asks.askers, is_command=is_command, usual=usual)
