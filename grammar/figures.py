"""Finds the amounts and dates of a message, and offers each as the terminals that it can be."""

from functools import cache

from grammar.joints import NUMBERS
from grammar.lalr import Match, Parser
from grammar.nodes import Date, Figure, Token
from grammar.numerals import Numerals
from grammar.places import Places

_STARTS = frozenset(
    {*NUMBERS, "A", "HALF", "MONEY", "NEGATIVE", "MONTH", "CALENDAR", "RELATIVE", "EDGE", "SHORT_YEAR"}
)
_KINDS = {"": ["N"], "time": ["TIME"], "m": ["TIME", "MEASURE"], "percent": ["PCT"]}
#: Classes that a figure's first word keeps.
_KEPT = ("SHARE", "PERIOD", "EVENS", "QUARTILE", "FIRST")
_YEARS = {"EARLY_YEAR": range(100, 1000), "ANY_YEAR": range(1000, 2201), "YEAR": range(1900, 2201)}
_LISTED_SIZES = frozenset(range(1, 30))
#: Words that are seldom figures, and what it costs to take them as an amount.
_SELDOM_FIGURES = {("one",): 30, ("a", "second"): 10}
_NUMERALS = Numerals()
_RESULT_LETTERS = "wld"


@cache
def _parser() -> Parser:
    return Parser("phrases.lark", ["figure"], _NUMERALS)


def _terminals(value: Figure | Date) -> list[str]:
    if isinstance(value, Date):
        return ["DATE"]
    if value.is_more:
        return ["MORE_AMOUNT"]
    years = (
        [name for name, span in _YEARS.items() if span.start <= value.value < span.stop]
        if value.is_plain
        else []
    )
    return ["AMOUNT", *_KINDS.get(value.kind, ["MEASURE"]), *years]


def _tokens(match: Match) -> list[Token]:
    first, last = match.tokens[0], match.tokens[-1]
    return [
        Token(name, match.value, first.key, first.start, last.end, last.following)
        for name in _terminals(match.value)
    ]


def _may_end_in_a_letter(places: Places, match: Match) -> bool:
    """`8W 5L` and `A 5 B 3` hold no weeks, litres or billions."""
    last = match.tokens[-1]
    is_letter = len(match.tokens) == 2 and len(last.key) == 1 and last.key.isalpha() and last.key not in "kmy"
    return is_letter and (last.key in _RESULT_LETTERS or not places.touch(last.following - 1))


def _longest(places: Places, index: int, offers: list[list[Token]]) -> Match | None:
    """Most figures are digits alone, which need no parser."""
    digits = offers[index][0]
    if digits.type == "DIGITS" and not places.at(digits.following).among(_parser().after("figure", digits)):
        return Match(_NUMERALS.measure([_NUMERALS.number([digits])]), [digits])
    return _parser().longest(offers, index, len(places), "figure")


def _offer_figure(places: Places, index: int, offers: list[list[Token]]) -> int:
    """Gives the place at which to look for the next."""
    place, match = places[index], _longest(places, index, offers)
    if match is None:
        return index + 1
    tokens, stop = _tokens(match), match.tokens[-1].following
    keys = tuple(token.key for token in match.tokens)
    if len(keys) == 2 and place.get("SHARE") and places.at(stop).get("OF"):
        return stop  # `a quarter of` is no length of time.
    if keys in _SELDOM_FIGURES or (place.get("MONTH", "RELATIVE") and not match.value.year):
        tokens[0].cost += _SELDOM_FIGURES.get(keys, 0)
        place.tokens[:0] = tokens
        return index + 1
    if _may_end_in_a_letter(places, match) and (
        shorter := _parser().longest(offers, index, stop - 1, "figure")
    ):
        tokens += _tokens(shorter)
        places[stop - 1].passes.clear()
    place.tokens, place.passes = tokens + [token for token in place.tokens if token.type in _KEPT], []
    return stop


def _offer_roles(places: Places, index: int, amount: Token, text: str) -> None:
    """What else an amount can be: a level, part of a list or of a name, or how many there are in a list."""
    place, before, after = places[index], places.at(index - 1), places.at(amount.following)
    if after.get("INTERVAL"):
        place.drop("AMOUNT")
    elif (adjacent := after.get("AMOUNT")) and not places.at(adjacent.following).get("INTERVAL"):
        after.tokens += [adjacent.as_a("ADJACENT")] * (adjacent.value.form != "implied")
    if after.get("ORDINAL") and places.touch(amount.following):
        after.tokens, after.passes = [token for token in after.tokens if token.type == "ORDINAL"], []
    if (
        not amount.value.unit
        and amount.value.value in _LISTED_SIZES
        and (amount.key.isalpha() or after.word.type == "WORD")
    ):
        place.tokens.append(amount.as_a("SO_MANY", 1))
    if amount.value.is_plain and (before.get("W") or place.get("YEAR")):
        is_proper = before.get("UNKNOWN") and text[before.word.start].isupper() and not place.get("YEAR")
        place.offer("NUMERAL" if is_proper else "MAYBE_NUMERAL", index + 1)


def _offer_lists(places: Places) -> None:
    """A list can't open in the middle of another."""
    inside = set()
    for index, amount in places.each("AMOUNT"):
        if (index, amount.value.kind) not in inside:
            places[index].tokens.append(amount.as_a("OPENS_LIST"))
        if places.at(amount.following).get("COMMA"):
            inside.add((amount.following + 1, amount.value.kind))


def offer_figures(places: Places, text: str) -> None:
    offers, index = [place.tokens for place in places], 0
    while index < len(places):
        index = _offer_figure(places, index, offers) if places[index].among(_STARTS) else index + 1
    for index, amount in places.each("AMOUNT"):
        _offer_roles(places, index, amount, text)
    _offer_lists(places)
