"""Turns the trees of arithmetic.lark into sums, and doubts those that may have been meant another way."""

import re

from bot.meaning.amounts import Amount, tidy
from bot.meaning.sums import Call, Chain, Expression, Labelled, Name, Spread
from bot.reading.draft import Draft, Misfit
from bot.reading.values import ends_of, measured
from bot.units import PERCENT, UNITS, UnitName
from grammar.nodes import Figure, Node, Token, Unreadable
from grammar.vocabulary import is_plural

_SIGNS = {"PLUS": "+", "MINUS": "-", "DASH": "-", "POWER": "^", "SLASH": "/", "PER": "/", "ONE_IN": "/"}
_LARGEST_DENOMINATOR = 16
Part = Node | Token


def _counted(noun: str) -> UnitName:
    singular = (
        noun[:-3] + "y" if noun.endswith("ies") else noun.removesuffix("s") if is_plural(noun) else noun
    )
    return UnitName(
        "person" if noun in ("people", "ppl") else singular,
        "count",
        singular if noun != "people" else "person",
        noun,
    )


def _edge(part: Part, end: int) -> Token | None:
    """The figure at one end, under any labels and products."""
    if isinstance(part, Token):
        return part if isinstance(part.value, Figure) else None
    if part.name == "labelled":
        return _edge(part.children[0], end)
    is_product = part.name == "chain" and part.children[1].type not in ("POWER", "ONE_IN")
    return _edge(part.children[end], end) if is_product else None


def _is_share(expression: Expression) -> bool:
    """Whether `of` can follow: `30% of`, `0.3 of` and `2/3 of`, but not `7 of`."""
    match expression:
        case Amount(value, unit):
            return unit == PERCENT or (value < 1 and not unit)
        case Spread(high=high):
            return _is_share(high)
        case Labelled(operand):
            return _is_share(operand)
    return True


class Formulas:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def expression(self, part: Part) -> Expression:
        if isinstance(part, Token):
            found = Name(part.key) if part.type == "VARIABLE" else measured(part.value, part)
        else:
            found = getattr(self, f"_{part.name}")(part)
        return self.draft.placed(found, part)

    def _formula(self, node: Node) -> Expression:
        return self.expression(node.children[0])

    _equation = _formula

    def _bracket(self, node: Node) -> Expression:
        inner, unit = self.expression(node.children[1]), node.children[3:]
        return Labelled(inner, UNITS[unit[0].value.key]) if unit else inner

    def _negation(self, node: Node) -> Expression:
        inner = self.expression(node.children[1])
        return Amount(-inner.value, inner.unit) if isinstance(inner, Amount) else Call("neg", (inner,))

    def _raised(self, node: Node) -> Expression:
        return Chain((self.expression(node.children[0]), Amount(node.children[1].value)), ("^",))

    def _call(self, node: Node) -> Expression:
        arguments = node.children[2::2] if len(node.children) > 2 else node.children[1:]
        return Call(node.children[0].value, tuple(map(self.expression, arguments)))

    def _labelled(self, node: Node) -> Expression:
        operand, *labels = node.children
        nouns = [label for label in labels if label.type == "NOUN"]
        head = next((noun for noun in nouns if is_plural(noun.key)), None)
        inner = self.expression(operand)
        # What follows the thing counted, or stands with no plural, might be an operation that I don't know.
        self.draft.strangers += (
            [noun for noun in nouns if noun.start > head.start]
            if head
            else self._loose(inner, nouns, operand)
        )
        per = (
            UNITS[label.value.key] if label.value else _counted(label.key)
            for label in labels
            if label.type in ("PERIOD", "OFTEN", "PER_NOUN")
        )
        labelled = Labelled(inner, _counted(head.key) if head and head.key.isalpha() else None, tuple(per))
        return labelled if labelled.unit or labelled.per else inner

    def _loose(self, inner: Expression, nouns: list[Token], operand: Part) -> list[Token]:
        is_glued = nouns and nouns[0].start == operand.span[1]
        is_last = nouns and all(token.start < nouns[0].start for token in self._figures)
        return nouns if is_glued or (is_last and not _is_share(inner)) else []

    @property
    def _figures(self) -> list[Token]:
        formulas = [token.value for token in self.draft.tree.tokens if isinstance(token.value, Node)]
        return [token for formula in formulas for token in formula.figures]

    def _parameters(self, node: Node) -> Expression:
        shape, _, low, _, high, _ = node.children
        if shape.value != "uniform":
            raise self.draft.fault(node, "could hold two ends, or a mean and a deviation. Write “a to b”")
        return Spread(self.expression(low), self.expression(high), shape.value)

    def _spread(self, node: Node) -> Expression:
        words = {token.type: token for token in node.children if isinstance(token, Token)}
        low, high = (
            part
            for part in node.children
            if isinstance(part, Node) or part.type in ("AMOUNT", "SHARE", "VARIABLE")
        )
        ends = [self.expression(low), self.expression(high)]
        if isinstance(low, Node) and low.name == "call" and len(low.children) == 2:
            bracketed = f"{low.children[0].value}({self.draft.text[low.children[1].start : node.span[1]]})"
            raise self.draft.fault(node, "needs brackets, to show what the function covers", bracketed)
        first, second = _edge(low, 0), _edge(high, 0)
        if first and second and "PLUS_MINUS" not in words:
            shared = ends_of(self.draft, first, second)
            ends = [
                Labelled(new, old.unit, old.per) if isinstance(old, Labelled) else new
                for old, new in zip(ends, shared, strict=True)
            ]
        elif (
            isinstance(low, Node)
            and low.name == "chain"
            and low.children[1].type == "ONE_IN"
            and isinstance(high, Token)
        ):
            raise self.draft.fault(node, "needs each end written in full")
        return Spread(
            ends[0], ends[1], words["SHAPE"].value if "SHAPE" in words else "", "PLUS_MINUS" in words
        )

    def _check_operator(self, left: Part, operator: Token, right: Part) -> None:
        """`10-20` may be a range, and `1/2 hour` isn't one over two hours."""
        text, last, first = self.draft.text, _edge(left, -1), _edge(right, 0)
        if operator.type == "DASH" and last and first and last.value.value < first.value.value:
            cause = f"“{text[last.start : first.end]}” could be a range or a subtraction."
            offers = (re.sub(r"(?<=\w)-(?=[$€£\d])", sign, text) for sign in (" to ", " - "))
            raise Unreadable(cause, operator.span, *offers)
        if operator.key == "each":
            raise self.draft.fault(operator, "could multiply or divide", "*", "/")
        if operator.type != "SLASH" or (left.span[1], right.span[0]) != operator.span:
            return
        if isinstance(right, Node) and right.name == "spread" and text.startswith("/", right.span[1]):
            cause = "Fractions at the ends of a range need brackets, as in (1/4) to (1/2)."
            raise Unreadable(cause, (left.span[0], right.span[1]), re.sub(r"([\d.]+/[\d.]+)", r"(\1)", text))
        if last and first and last.value.is_plain and not first.value.is_plain and first.key.isdecimal():
            is_spaced = text[first.start + len(first.key) :].startswith(" ")
            if is_spaced and last.value.value < int(first.key) <= _LARGEST_DENOMINATOR:
                rest = text[first.start + len(first.key) : first.end]
                wordings = f"{last.value.value / int(first.key):.6g}{rest}", f"{last.key} / {first.key}{rest}"
                raise self.draft.fault(
                    Node("", [last, first]), "could be a fraction or a division", *wordings
                )

    def _chain(self, node: Node) -> Expression:
        parts, operators = node.children[::2], node.children[1::2]
        operands = [self.expression(part) for part in parts]
        for index, operator in enumerate(operators):
            self._check_operator(parts[index], operator, parts[index + 1])
            if (
                operator.type == "OF"
                and not _is_share(operands[index])
                and (not index or operators[index - 1].type != "SLASH")
            ):
                raise Misfit
            if (
                operator.type in ("PLUS", "MINUS")
                and _starts_with_a_share(parts[index + 1])
                and not _is_percentage(parts[0])
            ):
                self.draft.doubt(parts[index + 1], "may be a share of what comes before it")
        signs = tuple(_SIGNS.get(operator.type, "*") for operator in operators)
        return Chain(tuple(operands), signs)


def _is_percentage(part: Part) -> bool:
    figure = _edge(part.children[-1] if isinstance(part, Node) and part.name == "spread" else part, 0)
    return figure is not None and figure.value.kind == "percent"


def _starts_with_a_share(part: Part) -> bool:
    """The `20% / 4` of `$50 + 20% / 4`, unlike that of `$50 + 20% of $80`."""
    if not isinstance(part, Node) or part.name != "chain" or part.children[1].type == "OF":
        return False
    return _is_percentage(part.children[0]) and not any(
        token.value.unit for token in part.figures if token.value.kind != "percent"
    )


def power_of_m(expression: Expression) -> float | None:
    """How the result scales with what `m` stands for; None unless as a whole power of it."""
    match expression:
        case Amount(unit=unit):
            return float(unit.kind == "m")
        case Labelled(operand):
            return power_of_m(operand)
        case Name():
            return 0
    inner = (
        expression.operands
        if isinstance(expression, Chain)
        else expression.arguments
        if isinstance(expression, Call)
        else (expression.low, expression.high)
    )
    powers = [
        power_of_m(part)
        for part in inner
        if not (isinstance(part, Amount) and part.unit == PERCENT)
        or (isinstance(expression, Chain) and expression.operators[0] in "*/")
    ]
    if None in powers:
        return None
    if isinstance(expression, Chain) and expression.operators[0] in "*/":
        return tidy(
            sum(
                (power or 0) * (-1 if sign == "/" else 1)
                for power, sign in zip(powers, ("*", *expression.operators), strict=True)
            )
        )
    is_linear = not isinstance(expression, Call) or expression.function in ("min", "max", "neg")
    is_linear &= not (isinstance(expression, Chain) and expression.operators[0] == "^")
    return (
        max(powers, default=0, key=lambda power: power or 0)
        if len(set(powers)) <= 1 and (is_linear or not any(powers))
        else None
    )
