"""Sums told in words, with `each` and `per` in place of signs."""

from bot.meaning.sums import Expression, Labelled, Spread, last_amount
from bot.reading.draft import Draft, Misfit
from grammar.nodes import Node

_SIGNS = "*+/-"
_PACES = ("speed", "bandwidth")


def _labels(expression: Expression) -> Labelled:
    end = expression.high if isinstance(expression, Spread) else expression
    return end if isinstance(end, Labelled) else Labelled(end)


def _measure(expression: Expression) -> str:
    """What it is an amount of: a kind of unit, a noun, or nothing."""
    amount, noun = last_amount(expression), _labels(expression).unit
    return (amount.unit.kind if amount else "") or (noun.key if noun else "")


def _likeliest_sign(operands: list[Expression], rates: list[bool]) -> str:
    """For the last operand. A rate multiplies, unless it uses up what came before; like amounts add."""
    *earlier, own = map(_measure, operands)
    if own in _PACES:
        return "*" if "time" in earlier else "/"
    if own in earlier and own not in ("", "percent"):
        return "/" if rates[-1] else "+"
    is_spent = (
        not own and earlier[0] != "time" and any(name.kind == "time" for name in _labels(operands[-1]).per)
    )
    return "/" if is_spent else "*" if own or any(earlier) or any(rates) else "+"


def signs_of(draft: Draft, node: Node, operands: list[Expression], *, has_range: bool) -> list[str]:
    """It is sure where one amount is multiplied by rates and shares, or like amounts are totalled."""
    parts, marked = node.all("operand"), [each["operand"] for each in node.all("each")]
    rates = [
        part in marked or bool(_labels(operand).per) or _measure(operand) in ("percent", *_PACES)
        for part, operand in zip(parts, operands, strict=True)
    ]
    if not (has_range or marked):
        raise Misfit
    measures = set(map(_measure, operands))
    if draft.tree.has("TOTAL") and not any(rates) and measures in ({"time"}, {"money"}):
        return ["+"] * (len(operands) - 1)
    if not (has_range and any(rates)):
        draft.doubt(node, "doesn't say how the amounts combine", 60 if has_range else 200)
    signs = []
    for count in range(2, len(operands) + 1):
        sign = _likeliest_sign(operands[:count], rates[:count])
        is_plain = rates.count(False) == 1 and (
            sign == "*" or (sign == "/" and draft.tree.has("in_unit", "HOW_LONG"))
        )
        others = _SIGNS.replace(sign, "")[: 2 * (count == len(operands))]
        signs.append(
            sign
            if is_plain
            else draft.either(parts[count - 1], "could join the rest in several ways", sign, *others)
        )
    return signs
