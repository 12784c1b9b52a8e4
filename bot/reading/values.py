"""The amounts that figures stand for."""

import math
from dataclasses import replace

from bot import limits
from bot.meaning.amounts import Amount, tidy
from bot.reading.draft import Draft
from bot.units import HOUR, MINUTE, MONTH, NO_UNIT, PERCENT, UNITS, YEAR, Unit, convert, count_of, unit_of
from grammar.nodes import Figure, Node, Token, Unreadable
from grammar.vocabulary import UnitKey, classes_of, is_plural, stem

_HUNDREDS_OF = (1e5, 1e8, 1e11)
_SHORTEST_SUFFIXED = 1e4
_THOUSAND, _LARGEST_SUFFIX = 1e3, 1e12
_OUT_OF_SCALE = 8
_SMALLER_UNITS = {HOUR: MINUTE, YEAR: MONTH}


def unit_named(key: UnitKey | None) -> Unit:
    return unit_of(UNITS[key.key]) if key else NO_UNIT


def measured(token: Token, figure: Figure | None = None) -> Amount:
    """`week` alone is one week, and `twice` is 2. `figure` stands in for the token's own."""
    figure = figure or token.value
    if not isinstance(figure, Figure):
        return Amount(1, unit_named(figure)) if isinstance(figure, UnitKey) else Amount(float(figure or 0))
    value, unit = figure.value, unit_named(figure.unit)
    if figure.rest:
        value += math.copysign(convert(figure.rest.value, unit_named(figure.rest.unit), unit), value)
    if not abs(value) <= limits.LARGEST_MAGNITUDE or 0 < abs(value) < limits.SMALLEST_MAGNITUDE:
        raise Unreadable(limits.TOO_EXTREME, token.span)
    is_literal = "." in token.key and token.key.endswith("0") and not unit and 0 < value < _THOUSAND
    return Amount(tidy(value), unit, is_literal)


def number(node: Node) -> float:
    """Its first figure, or else its first word's value."""
    return measured((node.figures or node.tokens)[0]).value


def amount_of(draft: Draft, node: Node) -> Amount:
    """A plural noun is the unit of a bare number."""
    found = measured((node.figures or node.tokens[-1:])[0])
    noun = next((word.key for word in node.words("noun") if is_plural(word.key)), "")
    is_counted = noun.isalpha() and noun != "times" and not found.unit
    unit = unit_named(classes_of(noun).get("SPAN")) or count_of(noun)
    is_working_time = unit.is_time and any("WORKING" in classes_of(word.key) for word in node.words("noun"))
    if is_working_time and any(getattr(each.value, "kind", "time") == "time" for each in draft.tree.figures):
        draft.doubt(node, "is working time, and I count only by the calendar", 30)
    return draft.placed(Amount(found.value, unit) if is_counted else found, node)


def suffix_scale(value: float) -> float:
    """The power of a thousand that it reaches: a million for 40M."""
    return float(_THOUSAND ** (math.log10(value) // 3))


def _shared_scale(draft: Draft, other: Amount) -> float:
    """The suffix that `other` has, or would be printed with."""
    is_suffixed = any(getattr(token.value, "scale", 1) >= 1e3 for token in draft.tree.tokens)
    return suffix_scale(other.value) if other.value >= (1e3 if is_suffixed else _SHORTEST_SUFFIXED) else 1


def _is_small_and_bare(amount: Amount) -> bool:
    return 0 < amount.value < _THOUSAND and not (amount.unit or amount.is_literal)


def _in_full(draft: Draft, amount: Amount, other: Amount) -> Amount | None:
    """Beside 2M, a bare 4 may be short for 4M."""
    scale = _shared_scale(draft, other)
    for each in (scale, scale / 1000, scale * 1000) if _is_small_and_bare(amount) and scale > 1 else ():
        if (
            1 < each <= _LARGEST_SUFFIX
            and abs(math.log10(amount.value * each / other.value)) < math.log10(each) / 5
        ):
            return Amount(tidy(amount.value * each))
    return None


def beside(draft: Draft, amount: Amount, node: Node, other: Amount | None) -> Amount:
    figure = node.tokens[0].value
    is_short = isinstance(figure, Figure) and figure.scale == 1 and figure.form in ("digits", "decimal")
    if not (other and _is_small_and_bare(amount)):
        return amount
    if not is_short:
        return replace(amount, is_literal=bool(_in_full(draft, amount, other)))
    if scaled := _in_full(draft, amount, other):
        return draft.either(node, f"may be short for {scaled}", scaled, replace(amount, is_literal=True))
    smaller = _SMALLER_UNITS.get(other.unit) if draft.tree.has("samples", "estimate", "sum") else None
    if (
        smaller
        and amount.value > _OUT_OF_SCALE * other.value > convert(amount.value, smaller, other.unit) * 3
    ):
        readings = Amount(amount.value, smaller), Amount(amount.value, other.unit)
        return draft.either(node, f"may be in {smaller}", *readings)
    return amount


def spread_beside(draft: Draft, spread: Amount, part: Node | Token, centre: Amount) -> Amount:
    """The 10 of `mean 50k, sd 10` may be 10k, and that of `1 hour ± 10` minutes."""
    if not _is_small_and_bare(spread) or centre.value <= 0:
        return spread
    literal, scale = replace(spread, is_literal=True), suffix_scale(centre.value)
    if centre.value >= _SHORTEST_SUFFIXED and spread.value < centre.value / _THOUSAND:
        scaled = Amount(tidy(spread.value * (scale if spread.value * scale < centre.value else scale / 1000)))
        is_suffixed = any(getattr(token.value, "scale", 1) > 1 for token in draft.tree.figures)
        return draft.either(part, f"may be short for {scaled}", scaled, literal) if is_suffixed else literal
    if centre.unit.kind in ("time", "length", "m") and spread.value > 2 * centre.value:
        options = [Amount(spread.value, _SMALLER_UNITS[centre.unit])] if centre.unit in _SMALLER_UNITS else []
        return draft.either(part, "may be in a smaller unit", *options, literal)
    return spread


def _as_percent(bare: Amount) -> Amount:
    if 0 < abs(bare.value) / 100 < limits.SMALLEST_MAGNITUDE:
        raise Unreadable(limits.TOO_EXTREME)
    return Amount(tidy(bare.value / 100), PERCENT)


def listed_amounts(draft: Draft, nodes: list[Node]) -> tuple[Amount, ...]:
    """A suffix or a % sign on the last may cover the bare ones."""
    *earlier, last = (amount_of(draft, node) for node in nodes)
    if len({stem(node["noun"].tokens[0].key) for node in nodes if node.has("noun")}) > 1:
        draft.doubt(nodes[-1], "may count something other than the rest", 250)
    if len({amount.unit for amount in (*earlier, last)}) > 2 and not all(
        amount.unit for amount in (*earlier, last)
    ):
        draft.doubt(Node("", nodes), "has a value with no unit")
    if (
        last.unit.kind in ("time", "m", "count")
        and earlier
        and all(not a.unit and a.value > _OUT_OF_SCALE * last.value for a in earlier)
    ):
        draft.doubt(nodes[-1], "may not be in the unit of the rest")
    if nodes[-1].figures[0].value.scale >= 1e3:
        earlier = [beside(draft, amount, node, last) for amount, node in zip(earlier, nodes, strict=False)]
    else:  # The printed command gives the last a suffix, which mustn't seem to cover these.
        earlier = [
            replace(each, is_literal=True) if _in_full(draft, each, last) else each for each in earlier
        ]
    if last.unit == PERCENT:
        earlier = [amount if amount.unit else _as_percent(amount) for amount in earlier]
    unit = next((amount.unit for amount in (*earlier, last) if amount.unit), NO_UNIT)
    is_shared = unit.kind not in ("", "count", "percent")
    return tuple(
        draft.placed(Amount(amount.value, unit), node) if is_shared and not amount.unit else amount
        for amount, node in zip((*earlier, last), nodes, strict=True)
    )


def shared_ends(low: Figure, high: Figure) -> tuple[Figure, Figure]:
    """`2 to 4M` and `1 to 5%`: what stands on one end alone covers both, if that keeps them in order."""
    value, unit = low.value, low.unit or high.unit
    if low.scale == 1 and (low.unit in (None, high.unit) or (low.kind, high.kind) == ("money", "")):
        # `3 to 5 hundred thousand` shares both words, and `fifty to two hundred thousand` one.
        scales = [high.scale, high.scale / 100] if high.scale in _HUNDREDS_OF else [high.scale]
        value *= next((scale for scale in scales if value * scale < high.value), 1)
    per = 100 if unit and unit.kind == "percent" else 1
    first, second = (
        end if end.unit else replace(end, unit=unit, value=end.value / per)
        for end in (replace(low, value=value), high)
    )
    return first, second


def ends_of(draft: Draft, first: Token, second: Token) -> tuple[Amount, Amount]:
    low, high = shared_ends(first.value, second.value)
    return draft.placed(measured(first, low), first), draft.placed(measured(second, high), second)
