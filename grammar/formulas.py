"""Finds the arithmetic of a message, and offers each sum as one terminal."""

from functools import cache
from typing import Any

from grammar.lalr import Match, Parser
from grammar.nodes import Node, Token
from grammar.places import Place, Places

_OPERATORS = frozenset(
    {
        *("TO", "DASH", "PLUS", "MINUS", "MULTIPLY", "SLASH", "POWER", "PLUS_MINUS", "BETWEEN", "FUNCTION"),
        *("SEVERAL", "TIMES", "PER", "VARIABLE", "ONE_IN", "SHAPE", "OF", "PERIOD"),
    }
)
_OPERANDS = ("AMOUNT", "SHARE", "VARIABLE", "OPEN", "BETWEEN", "SHAPE", "FUNCTION", "SEVERAL", "MINUS")
_NO_NOUNS = (
    "VARIABLE",
    "TIMES",
    "RANGE",
    "INTERVAL",
    "GETS",
    "SAYS",
    "PLAUSIBLE",
    "FUNCTION",
    "SHAPE",
    "STAR",
    "NAMED_DIE",
)
# Trying again inside each bracket of a long broken sum would only fail at the same word.
_MOST_FAILURES = 4


class Trees:
    """Has Lark build each rule as a Node."""

    def __default__(self, name: str, children: list[Any], _meta: object) -> Node | Token:
        only: Node | Token | None = children[0] if name == "chain" and len(children) == 1 else None
        return only or Node(str(name), children)


@cache
def _parser() -> Parser:
    return Parser("arithmetic.lark", ["formula"], Trees())


def _noun(place: Place) -> Token | None:
    return None if place.get(*_NO_NOUNS) else place.get("W")


def _offer_label(places: Places, index: int, place: Place) -> None:
    """`guests`, `of coffee`, `per guest`, `/ km`"""
    if noun := _noun(place):
        place.tokens.append(Token("NOUN", None, noun.key, noun.start, noun.end, noun.following))
    elif (link := place.get("PER", "SLASH", "A", "OF")) and not place.get("PERIOD", "VARIABLE"):
        after = places.at(link.following)
        word = (link.type in ("PER", "SLASH") and after.get("UNIT", "MONEY")) or _noun(after)
        # In `divided by burn of $2k`, the noun names the next amount.
        is_a_name = link.type == "SLASH" and " " in link.key and not after.get("UNIT", "MONEY")
        if word and not is_a_name and not after.get("VARIABLE", "AMOUNT"):
            places.compose("OF_NOUN" if link.type == "OF" else "PER_NOUN", index, word.following, word.value)


def _offer_one_in(places: Places, index: int, place: Place) -> None:
    """The `in` of `1 in 40`, but not of `80 in 2028`."""
    part, whole = places.at(index - 1).get("N"), places.at(index + 1).get("N")
    if part and whole and part.value.value < whole.value.value and not places[index + 1].get("YEAR"):
        place.offer("ONE_IN", index + 1)


def _has_operator(places: Places) -> bool:
    return any(
        token.type == "RAISED"
        or (token.type in _OPERATORS and places.at(token.following).get(*_OPERANDS, "EQUALS", "COLON"))
        for place in places
        for token in place.tokens
    )


def _kind(formula: Node) -> str:
    body = formula.children[0]
    if formula.name != "formula":
        return "DEFINITION" if formula.name == "definition" else "FORMULA"
    if isinstance(body, Token) or (body.name == "labelled" and isinstance(body.children[0], Token)):
        return "QUANTITY"
    return "SPREAD" if body.name == "spread" and not formula.has("chain") else "FORMULA"


def _offer(places: Places, index: int, match: Match) -> int:
    last = match.tokens[-1]
    places.compose(_kind(match.value), index, last.following, match.value).end = last.end
    return last.following


def offer_formulas(places: Places) -> None:
    for index, place in enumerate(places):
        if place.word.key == "in":
            _offer_one_in(places, index, place)
    if not _has_operator(places):
        return
    for index, place in enumerate(places):
        _offer_label(places, index, place)
    offers = [sorted(place.tokens, key=lambda t: (t.type != "VARIABLE", -t.following)) for place in places]
    index = failures = 0
    while index < len(places) and failures < _MOST_FAILURES:
        match = _parser().longest(offers, index, len(places), "formula")
        failures += (
            match is None
            and places[index].get("OPEN", "MINUS") is not None
            and not places.at(index - 1).get("P")
        )
        index = _offer(places, index, match) if match else index + 1
