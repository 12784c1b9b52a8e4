"""Arithmetic that parses, but that its writer may well have meant another way."""

import re

from bot.reading.sheet import Sheet
from grammar.letter_m import ask_about_m
from grammar.nodes import Amount, Call, Chain, Expression, Labelled, Spread, Unreadable


def edge(node: Expression, end: int) -> Amount | None:
    """The amount at one end of `node`, under any labels, signs and products."""
    match node:
        case Labelled():
            return edge(node.operand, end)
        case Call(function="neg"):
            return edge(node.arguments[0], end)
        case Chain() if node.operators[0].type not in ("POWER", "IN"):
            return edge(node.operands[end], end)
    return node if isinstance(node, Amount) else None


def check_chain(sheet: Sheet, chain: Chain) -> None:
    """`10-20` may be a range, and `1/4 to 1/2` isn't 1 / (4 to 1) / 2."""
    for left, operator, right in zip(chain.operands, chain.operators, chain.operands[1:], strict=False):
        if (
            operator.type == "DASH"
            and (last := edge(left, -1))
            and (first := edge(right, 0))
            and last.value < first.value
        ):
            cause = f"“{sheet.text[last.start : first.end]}” could be a range or a subtraction."
            offers = (re.sub(r"(?<=\w)-(?=[$€£\d])", sign, sheet.text) for sign in (" to ", " - "))
            raise Unreadable(cause, operator.span, *offers)
        is_fraction = operator.type == "SLASH" and (left.end, right.start) == operator.span
        if is_fraction and isinstance(right, Spread) and sheet.text.startswith("/", right.end):
            cause = "Fractions at the ends of a range need brackets, as in (1/4) to (1/2)."
            raise Unreadable(cause, (left.start, right.end), re.sub(r"([\d.]+/[\d.]+)", r"(\1)", sheet.text))


def check_spread(sheet: Sheet, spread: Spread) -> None:
    """`sqrt 4 to 9` has two readings, and `5 relative to 38` none."""
    low = spread.low
    if isinstance(low, Call) and low.function != "neg" and sheet.text[low.end - 1] != ")":
        bracketed = f"{low.function}({sheet.text[low.arguments[0].start : spread.end]})"
        cause = f"{sheet.quoted(spread)} needs brackets, to show what {low.function} covers."
        raise Unreadable(cause, spread.span, sheet.edited(spread.span, bracketed))
    nouns = [label for label in low.labels if label.type == "NOUN"] if isinstance(low, Labelled) else []
    if nouns and sheet.typed(nouns[-1]) not in sheet.typed(spread.high):
        cause = f"I can't tell what {sheet.quoted(nouns[-1])} does inside a range."
        raise Unreadable(cause, nouns[-1].span, sheet.edited(nouns[-1].span, ""))


def ambiguous_m(sheet: Sheet) -> Unreadable:
    """A lone `m` can stay only while every reading of it gives the same number."""
    spans = [found.span(1) for found in re.finditer(r"\d ?(m)\b", sheet.text)]
    return ask_about_m(sheet.text, spans or [(0, 0)], ["million", "meter"])
