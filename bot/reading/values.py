"""The amounts and chances that figures stand for."""

import math
from dataclasses import replace

from bot import limits
from bot.meaning.amounts import Amount, tidy
from bot.reading.draft import Draft, Misfit
from bot.render.numbers import percent
from bot.units import NO_UNIT, PERCENT, UNITS, Unit, convert, count_of, unit_of
from grammar.nodes import Figure, Node, Token, Unreadable
from grammar.vocabulary import UnitKey, is_plural, stem

_HUNDREDS_OF = (1e5, 1e8, 1e11)
_SHORTEST_SUFFIXED = 1e4
_NOT_NOUNS = ("times",)


def unit_named(key: UnitKey | None) -> Unit:
    return unit_of(UNITS[key.key]) if key else NO_UNIT


def measured(figure: Figure, token: Token) -> Amount:
    value, unit = figure.value, unit_named(figure.unit)
    if figure.rest:
        value += math.copysign(convert(figure.rest.value, unit_named(figure.rest.unit), unit), value)
    if not abs(value) <= limits.LARGEST_MAGNITUDE or 0 < abs(value) < limits.SMALLEST_MAGNITUDE:
        raise Unreadable(limits.TOO_EXTREME, token.span)
    is_literal = token.key.endswith("0") and "." in token.key and figure.scale == 1 and not unit
    return Amount(tidy(value), unit, is_literal)


def number(node: Node) -> float:
    """The first number in it, which may be a word such as `twice` or `none`."""
    token = node.tokens[0]
    return measured(token.value, token).value if isinstance(token.value, Figure) else float(token.value or 0)


def amount_of(draft: Draft, node: Node) -> Amount:
    """A plural noun is the unit of a bare number, and `week` alone is one week."""
    token = node.tokens[0]
    if isinstance(token.value, UnitKey):
        found = Amount(1, unit_named(token.value))
    else:
        found = measured(token.value, token) if isinstance(token.value, Figure) else Amount(number(node))
    nouns = [word.key for noun in node.all("noun") for word in noun.tokens if is_plural(word.key)]
    if nouns and not found.unit and nouns[0].isalpha() and nouns[0] not in _NOT_NOUNS:
        found = Amount(found.value, count_of(nouns[0]))
    return draft.placed(found, node)


def period_of(draft: Draft, node: Node) -> Amount:
    return amount_of(draft, Node("period", node.tokens[-1:]))


def beside(draft: Draft, amount: Amount, node: Node, other: Amount | None) -> Amount:
    """Beside 2M, a bare 4 may be short for 4M."""
    figure = node.tokens[0].value
    if (
        not other
        or not isinstance(figure, Figure)
        or figure.scale != 1
        or figure.form in ("grouped", "spelled")
    ):
        return amount
    is_scaled = other.value >= _SHORTEST_SUFFIXED or any(f.scale >= 1e3 for f in figures_of(draft.tree))
    if amount.unit or amount.is_literal or not is_scaled or min(amount.value, other.value / 1000) <= 0:
        return amount
    scale = 1000.0 ** math.floor(math.log10(other.value) / 3)
    if scale == 1 or abs(math.log10(amount.value * scale / other.value)) >= math.log10(scale) / 5:
        return amount
    scaled = Amount(tidy(amount.value * scale))
    return draft.either(node, f"may be short for {scaled}", scaled, replace(amount, is_literal=True))


def figures_of(node: Node) -> list[Figure]:
    return [token.value for token in node.figures if isinstance(token.value, Figure)]


def listed_amounts(draft: Draft, nodes: list[Node]) -> tuple[Amount, ...]:
    """A noun or a unit on one of them covers the bare ones."""
    amounts = [amount_of(draft, node) for node in nodes]
    units = [amount.unit for amount in amounts if amount.unit]
    if len({stem(node["noun"].tokens[0].key) for node in nodes if node.has("noun")}) > 1:
        draft.doubt(nodes[-1], "may count something other than the rest", 250)
    if len(amounts) > 1 and nodes[-1].tokens[0].value.scale >= 1e3:
        amounts[:-1] = [beside(draft, *pair, amounts[-1]) for pair in zip(amounts[:-1], nodes, strict=False)]
    if units and units[0] == PERCENT and not amounts[0].unit:
        amounts = [amount if amount.unit else Amount(tidy(amount.value / 100), PERCENT) for amount in amounts]
    return tuple(amounts)


def shared_ends(low: Figure, high: Figure) -> tuple[Figure, Figure]:
    """`2 to 4M` and `1 to 5%`: what stands on one end alone covers both, if that keeps them in order."""
    value = low.value
    if low.scale == 1 and low.unit in (None, high.unit):
        # `3 to 5 hundred thousand` shares both words, and `fifty to two hundred thousand` one.
        scales = [high.scale, high.scale / 100] if high.scale in _HUNDREDS_OF else [high.scale]
        value *= next((scale for scale in scales if value * scale < high.value), 1)
    if low.unit is None and high.kind == "percent":
        value /= 100
    if high.unit is None:
        high = replace(high, unit=low.unit, value=high.value / (100 if low.kind == "percent" else 1))
    return replace(low, value=value, unit=low.unit or high.unit), high


def ends_of(draft: Draft, first: Token, second: Token) -> tuple[Amount, Amount]:
    low, high = shared_ends(first.value, second.value)
    return draft.placed(measured(low, first), first), draft.placed(measured(high, second), second)


def _odds_pair(
    draft: Draft, node: Node, values: list[float], *, are_a_bookmakers: bool
) -> tuple[float, float]:
    is_against = node.has("against")
    if not is_against and values[0] != values[1] and (are_a_bookmakers or node.has("worded")):
        sides = (True, False) if are_a_bookmakers else (False, True)
        is_against = draft.either(node, "could be odds against or in favour", *sides)
    return values[is_against], sum(values)


def chance_of(draft: Draft, node: Node, *, are_a_bookmakers: bool = False) -> float:
    if node.tokens[0].type == "EVENS":
        return 0.5
    values = [measured(token.value, token).value for token in node.figures]
    part, whole = values[0], values[1] if values[1:] else 1
    if node.has("odds_pair"):
        part, whole = _odds_pair(draft, node, values, are_a_bookmakers=are_a_bookmakers)
    elif node.has("fraction") and part == whole == 50:
        whole = 100
    if node.has("bare") and part > 100:
        raise Misfit
    if node.has("bare") and part > 1:
        raise draft.fault(
            node, "can't be a chance. For a percentage, add the % sign", f"{node.tokens[0].key}%"
        )
    if not (whole > 0 and 0 <= part <= whole):
        raise draft.fault(node, "isn't a chance, which lies between 0% and 100%")
    return tidy(part / whole)


def uncertain_chance(draft: Draft, node: Node, consequence: str, *, are_a_bookmakers: bool = False) -> float:
    """A chance strictly between 0% and 100%."""
    chance = chance_of(draft, node, are_a_bookmakers=are_a_bookmakers)
    if chance in (0, 1):
        near = ("1%", "0.1%") if chance == 0 else ("99%", "99.9%")
        cause = f"{percent(chance)} is a certainty, {consequence}."
        raise Unreadable(cause, node.span, *(draft.edited(node, wording) for wording in near))
    return chance


def only(tree: Node, *names: str) -> Node | None:
    """The one clause of these kinds, if there is any."""
    found = [node for name in names for node in tree.all(name)]
    if found[1:]:
        raise Misfit
    return found[0] if found else None


def smoothing_of(draft: Draft) -> float:
    node = only(draft.tree, "smoothing")
    return number(Node("", node.figures)) if node else 1
