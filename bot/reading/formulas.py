"""Turns the trees of arithmetic.lark into sums, and doubts those that may have been meant another way."""

import re
from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.sums import Call, Chain, Expression, Labelled, Name, Spread, last_amount
from bot.reading.draft import Draft, Misfit
from bot.reading.values import ends_of, measured, spread_beside
from bot.units import PERCENT, UNITS, UnitName
from grammar.nodes import Figure, Node, Token, Unreadable
from grammar.vocabulary import is_plural

_SIGNS = {"PLUS": "+", "MINUS": "-", "DASH": "-", "POWER": "^", "SLASH": "/", "PER": "/", "ONE_IN": "/"}
_LARGEST_DENOMINATOR = 16
Part = Node | Token


def _counted(noun: str) -> UnitName:
    singular = re.sub("ies$", "y", noun).removesuffix("s") if is_plural(noun) else noun
    singular = "person" if noun in ("people", "ppl") else singular
    return UnitName(singular, "count", singular, noun)


def _lone_figure(part: Part) -> Token | None:
    """The part's figure, if it is only that, with perhaps some labels."""
    token = part.children[0] if isinstance(part, Node) and part.name == "labelled" else part
    return token if isinstance(token, Token) and isinstance(token.value, Figure) else None


def _is_share(expression: Expression) -> bool:
    """Whether `of` can follow: `30% of`, `0.3 of` and `(2/3) of`, but not `7 of`."""
    amount = last_amount(expression)
    return amount is None or amount.unit == PERCENT or (amount.value < 1 and not amount.unit)


def _check_dash(draft: Draft, left: Part, dash: Token, right: Part) -> None:
    last, first = Node("", [left]).figures[-1:], Node("", [right]).figures[:1]
    if last and first and last[0].value.value < first[0].value.value:
        cause = f"“{draft.text[last[0].start : first[0].end]}” could be a range or a subtraction."
        raise Unreadable(
            cause, dash.span, *(re.sub(r"(?<=\w)-(?=[$€£\d])", sign, draft.text) for sign in (" to ", " - "))
        )


def _check_fraction(draft: Draft, left: Part, right: Part) -> None:
    """`1/2 hour` isn't one over two hours, nor `1/4 to 1/2` one over a range."""
    whole = Node("", [left, right])
    typed = draft.text[slice(*whole.span)]
    if isinstance(right, Node) and right.name == "spread" and draft.text.startswith("/", right.span[1]):
        cause = "Fractions at the ends of a range need brackets, as in (1/4) to (1/2)."
        raise Unreadable(cause, whole.span, re.sub(r"([\d.]+/[\d.]+)", r"(\1)", draft.text))
    found = re.fullmatch(r"(\d+)/(\d+)( \w+)", typed)
    if found and isinstance(right, Token) and int(found[1]) < int(found[2]) <= _LARGEST_DENOMINATOR:
        wordings = f"{int(found[1]) / int(found[2]):.6g}{found[3]}", typed.replace("/", " / ")
        raise draft.fault(whole, "could be a fraction or a division", *wordings)


class Formulas:
    """A method for each rule of arithmetic.lark."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def expression(self, part: Part) -> Expression:
        if isinstance(part, Node):
            found: Expression = getattr(self, f"_{part.name}")(part)
        else:
            found = Name(part.key) if part.type == "VARIABLE" else measured(part)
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
        return Call(
            node.children[0].value, tuple(map(self.expression, node.children[2::2] or node.children[1:]))
        )

    def _labelled(self, node: Node) -> Expression:
        operand, labels = node.children[0], Node("", node.children[1:])
        inner, nouns = self.expression(operand), labels.words("NOUN")
        head = next((noun for noun in nouns if is_plural(noun.key) and noun.key.isalpha()), None)
        # A word past the thing counted, or on the sum's end, might be an operation that I don't know.
        is_last = not re.search(r"\d", self.draft.text[node.span[1] :].partition(",")[0]) and not _is_share(
            inner
        )
        if head or is_last or (nouns and nouns[0].start == operand.span[1]):
            self.draft.strangers += [noun for noun in nouns if not head or noun.start > head.start]
        pers = (label for label in labels.tokens if label.type in ("PERIOD", "OFTEN", "PER_NOUN"))
        per = tuple(UNITS[label.value.key] if label.value else _counted(label.key) for label in pers)
        return Labelled(inner, _counted(head.key) if head else None, per) if head or per else inner

    def _parameters(self, node: Node) -> Expression:
        shape, _, low, _, high, _ = node.children
        if shape.value != "uniform":
            raise self.draft.fault(node, "could hold two ends, or a mean and a deviation. Write “a to b”")
        return Spread(self.expression(low), self.expression(high), shape.value)

    def _spread(self, node: Node) -> Expression:
        words = {token.type: token for token in node.children if isinstance(token, Token)}
        parts = [
            part
            for part in node.children
            if isinstance(part, Node) or part.type in ("AMOUNT", "SHARE", "VARIABLE")
        ]
        ends, first, second = [self.expression(part) for part in parts], *map(_lone_figure, parts)
        if first and second and "PLUS_MINUS" not in words:
            shared = zip(ends, ends_of(self.draft, first, second), strict=True)
            ends = [replace(old, operand=new) if isinstance(old, Labelled) else new for old, new in shared]
        elif second and isinstance(ends[0], Amount) and isinstance(ends[1], Amount) and ends[0].unit.is_time:
            ends[1] = spread_beside(self.draft, ends[1], second, ends[0])
        elif (
            isinstance(parts[0], Node)
            and not parts[0].has("OPEN")
            and parts[0].has("FUNCTION", "ONE_IN")
            and second
        ):
            raise self.draft.fault(node, "needs brackets, to show where the range begins")
        return Spread(
            ends[0], ends[1], words["SHAPE"].value if "SHAPE" in words else "", "PLUS_MINUS" in words
        )

    def _check_operator(self, left: Part, operator: Token, right: Part) -> None:
        if operator.type == "DASH":
            _check_dash(self.draft, left, operator, right)
        elif operator.type == "SLASH" and (left.span[1], right.span[0]) == operator.span:
            _check_fraction(self.draft, left, right)
        elif operator.key == "each":
            raise self.draft.fault(operator, "could multiply or divide", "*", "/")

    def _chain(self, node: Node) -> Expression:
        parts, operators = node.children[::2], node.children[1::2]
        chain = Chain(
            tuple(map(self.expression, parts)), tuple(_SIGNS.get(sign.type, "*") for sign in operators)
        )
        for index, operator in enumerate(operators):
            self._check_operator(parts[index], operator, parts[index + 1])
            if (
                operator.type == "OF"
                and not _is_share(chain.operands[index])
                and "/" not in chain.operators[:index]
            ):
                raise Misfit
            if chain.operators[index] in "+-" and _may_be_a_share_of(
                chain.operands[0], chain.operands[index + 1]
            ):
                self.draft.doubt(parts[index + 1], "may be a share of what comes before it")
        return chain


def _may_be_a_share_of(first: Expression, addend: Expression) -> bool:
    """The `20% / 4` of `$50 + 20% / 4`, unlike the `20% * $80` of `$50 + 20% * $80`."""
    whole = last_amount(first)
    if not isinstance(addend, Chain) or (whole and whole.unit == PERCENT):
        return False
    share, *rest = map(last_amount, addend.operands)
    is_of_its_own = (
        addend.operators[0] == "*" and whole and any(each and each.unit == whole.unit for each in rest)
    )
    return share is not None and share.unit == PERCENT and not is_of_its_own
