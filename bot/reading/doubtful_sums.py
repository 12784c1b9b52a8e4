"""Arithmetic that parses, but that its writer may well have meant another way."""

import re

from bot.reading.sheet import Sheet
from grammar.letter_m import ask_about_m
from grammar.nodes import Amount, Call, Chain, Expression, Labelled, Spread, Unreadable
from grammar.vocabulary import UNKNOWN_RATES

_LARGEST_DENOMINATOR = 16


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
        if operator.key == "each":
            signed = (sheet.edited(operator.span, sign) for sign in "*/")
            raise Unreadable("“each” could multiply or divide.", operator.span, *signed)
        is_fraction = operator.type == "SLASH" and (left.end, right.start) == operator.span
        if is_fraction:
            _check_fraction(sheet, edge(left, -1), edge(right, 0))
        if is_fraction and isinstance(right, Spread) and sheet.text.startswith("/", right.end):
            cause = "Fractions at the ends of a range need brackets, as in (1/4) to (1/2)."
            raise Unreadable(cause, (left.start, right.end), re.sub(r"([\d.]+/[\d.]+)", r"(\1)", sheet.text))


def _check_fraction(sheet: Sheet, top: Amount | None, bottom: Amount | None) -> None:
    """`1/2 hour` and `1/2 million` aren't one over two hours, or over two million."""
    if not (
        top and bottom and top.is_plain and (bottom.unit or bottom.scale > 1) and bottom.kind != "percent"
    ):
        return
    digits = re.match(r"\d+(?=\s)", sheet.typed(bottom))
    if digits and top.value < int(digits[0]) <= _LARGEST_DENOMINATOR:
        fraction, whole = (top.start, bottom.start + digits.end()), (top.start, bottom.end)
        offers = (
            sheet.edited(fraction, f"{top.value / int(digits[0]):.6g}"),
            sheet.edited(bottom.span, f"({sheet.typed(bottom)})"),
        )
        raise Unreadable(f"“{sheet.text[slice(*whole)]}” could be a fraction or a division.", whole, *offers)


def check_added_share(sheet: Sheet, addend: Expression, *, lacks_unit: bool) -> None:
    """In `$50 + 20% / 4` and `100 + 5% per year * 10 years`, the share is of the first amount."""
    if not isinstance(addend, Chain) or addend.operators[0].type == "OF":
        return
    share = addend.operands[0]
    last = share.high if isinstance(share, Spread) else share
    amount = edge(last, 0)
    is_a_rate = isinstance(last, Labelled) and last.labels[-1].type == "PER_UNIT"
    if (
        amount
        and amount.kind == "percent"
        and (lacks_unit or is_a_rate or addend.operators[0].type == "SLASH")
    ):
        cause = f"I can't tell what {sheet.quoted(share)} is a share of. Brackets would show it."
        raise Unreadable(cause, share.span)


def check_suffixes(sheet: Sheet, chain: Chain) -> None:
    """Beside real units, the `c` of `$20 + 50c` is one too."""
    for operand in chain.operands:
        label = operand.labels[0] if isinstance(operand, Labelled) else None
        if (
            label
            and label.type == "NOUN"
            and (sheet.text[label.start - 1].isdigit() or label.key in UNKNOWN_RATES)
        ):
            raise Unreadable(f"I don't know the unit {sheet.quoted(label)}.", label.span)


def check_spread(sheet: Sheet, spread: Spread) -> None:
    """`sqrt 4 to 9` has two readings, and `5 relative to 38` none."""
    low = spread.low
    if isinstance(low, Call) and low.function != "neg" and sheet.text[low.end - 1] != ")":
        bracketed = f"{low.function}({sheet.text[low.arguments[0].start : spread.end]})"
        cause = f"{sheet.quoted(spread)} needs brackets, to show what {low.function} covers."
        raise Unreadable(cause, spread.span, sheet.edited(spread.span, bracketed))
    if (
        isinstance(low, Chain)
        and low.operators[0].type == "IN"
        and isinstance(spread.high, Amount)
        and spread.high.value > 1
    ):
        both = f"{sheet.typed(low.operands[0])} in {sheet.typed(spread.high)} to {sheet.typed(low)}"
        raise Unreadable("Write each end of the range in full.", spread.span, sheet.edited(spread.span, both))
    nouns = [label for label in low.labels if label.type == "NOUN"] if isinstance(low, Labelled) else []
    if nouns and sheet.typed(nouns[-1]) not in sheet.typed(spread.high):
        cause = f"I can't tell what {sheet.quoted(nouns[-1])} does inside a range."
        raise Unreadable(cause, nouns[-1].span, sheet.edited(nouns[-1].span, ""))


def ambiguous_m(sheet: Sheet) -> Unreadable:
    """A lone `m` can stay only while every reading of it gives the same number."""
    spans = [found.span(1) for found in re.finditer(r"\d ?(m)\b", sheet.text)]
    return ask_about_m(sheet.text, spans or [(0, 0)], ["million", "meter"])
