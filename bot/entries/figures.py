"""Typed figures in a round's own unit."""

from dataclasses import replace

from bot.entries.units import per_unit, unit_named
from bot.meaning.amounts import Amount, tidy
from bot.meaning.request import Request
from bot.meaning.sums import Spread, Sum
from bot.reading.draft import Draft
from bot.reading.values import measured, shared_ends
from bot.units import PERCENT, Unit, described, factor
from grammar.letter_m import readings_beside_unit
from grammar.nodes import Figure, Token
from grammar.vocabulary import UNITS, stem


def _with_m_settled(draft: Draft, figure: Figure, token: Token, unit: Unit) -> Figure:
    """The round's unit is the company that tells what `m` is."""
    if figure.kind != "m" or unit.kind == "m":
        return figure
    is_countable = unit.kind in ("", "count")
    readings = ("million",) if is_countable else readings_beside_unit(*unit.name[:2]) if unit.name else ()
    if len(readings) != 1:
        raise draft.fault(token, "could be several things here. Spell out its “m”")
    if readings == ("million",):
        return replace(figure, value=figure.value * 1e6, unit=None)
    return replace(figure, unit=UNITS[readings[0]])


def is_the_unit(noun: str, name: str) -> bool:
    return stem(noun) in map(stem, name.lower().split())


def _value(draft: Draft, figure: Figure, token: Token, name: str) -> float:
    """In the round's unit, with a percentage as a fraction."""
    unit = unit_named(name)
    amount = measured(token, _with_m_settled(draft, figure, token, unit))
    scale = factor(amount.unit, unit) if amount.unit else 1 / per_unit(name)
    if scale is None or (unit.kind == "m" and figure.scale >= 1e3):
        raise draft.fault(token, f"is {described(amount.unit)}, but this round is {described(unit)}")
    return tidy(amount.value * scale)


def values_in(draft: Draft, name: str) -> list[float]:
    for noun in draft.tree.all("noun"):
        if name and not any(is_the_unit(word.key, name) for word in noun.tokens):
            raise draft.fault(noun, f"isn't this round's unit, which is {name}")
    tokens = draft.tree.figures
    figures = shared_ends(*(token.value for token in tokens)) if tokens[1:] else [tokens[0].value]
    return [_value(draft, figure, token, name) for figure, token in zip(figures, tokens, strict=True)]


def _as_the_round_means(end: Amount, unit: Unit) -> Amount | None:
    if not end.unit and unit == PERCENT:
        return Amount(tidy(end.value / 100), PERCENT)
    return (
        Amount(tidy(end.value * 1e6))
        if end.unit.kind == "m" and unit.kind in ("", "count", "money")
        else None
    )


def settled_range(request: Request, name: str) -> Request | None:
    """A lone range whose ends the round's unit settles: `40 ± 10` in percent, or `2m ± 1m` in dollars."""
    if not (isinstance(whole := request.evidence, Sum) and isinstance(spread := whole.result, Spread)):
        return None
    low, high = (
        _as_the_round_means(end, unit_named(name)) if isinstance(end, Amount) else None
        for end in (spread.low, spread.high)
    )
    return Request(replace(whole, result=replace(spread, low=low, high=high))) if low and high else None
