"""Finds the arithmetic of a message, and offers each sum as one terminal."""

from functools import cache
from typing import Any

from grammar.lalr import Parser
from grammar.nodes import Node, Token
from grammar.places import Place, Places

_OPERATORS = frozenset(
    {
        "TO",
        "DASH",
        "PLUS",
        "MINUS",
        "MULTIPLY",
        "SLASH",
        "POWER",
        "PLUS_MINUS",
        "BETWEEN",
        "RAISED",
        "FUNCTION",
    }
    | {"SEVERAL", "TIMES", "PER", "VARIABLE", "ONE_IN", "SHAPE", "OF", "PERIOD"}
)
_OPERANDS = ("AMOUNT", "SHARE", "VARIABLE", "OPEN", "BETWEEN", "SHAPE", "FUNCTION", "SEVERAL", "MINUS")


class Trees:
    """Has Lark build each rule as a Node."""

    def __default__(self, name: str, children: list[Any], _meta: object) -> Node:
        if name.startswith("_"):
            return Node(name, children)
        return children[0] if name == "chain" and len(children) == 1 else Node(str(name), children)  # type: ignore[no-any-return]


@cache
def _parser() -> Parser:
    return Parser("arithmetic", ["formula"], Trees())


def _noun(place: Place) -> Token | None:
    return None if place.get("VARIABLE", "TIMES", "RANGE", "INTERVAL") else place.get("W")


def _offer_labels(places: Places) -> None:
    """`guests`, `of coffee`, `per guest`, and the `in` of `1 in 40`."""
    for index, place in enumerate(places):
        if (noun := _noun(place)) and not place.get("GETS", "SAYS", "PLAUSIBLE"):
            place.tokens.append(Token("NOUN", None, noun.key, noun.start, noun.end, noun.following))
        elif link := place.get("PER", "SLASH", "A", "OF"):
            after = places.at(link.following)
            word = (link.type in ("PER", "SLASH") and after.get("UNIT", "MONEY")) or _noun(after)
            if (
                word
                and not after.get("VARIABLE", "AMOUNT", "FUNCTION", "SHAPE")
                and not place.get("PERIOD", "VARIABLE")
            ):
                places.compose(
                    "OF_NOUN" if link.type == "OF" else "PER_NOUN", index, word.following, word.value
                )
        elif (part := place.get("N")) and places.at(part.following).word.key == "in":
            whole = places.at(part.following + 1)
            if (size := whole.get("N")) and size.value.value > part.value.value and not whole.get("YEAR"):
                places[part.following].offer("ONE_IN", part.following + 1)


def _has_operator(places: Places) -> bool:
    """An operator with an operand after it."""
    return any(
        token.type in _OPERATORS and places.at(token.following).get(*_OPERANDS, "EQUALS", "COLON")
        for place in places
        for token in place.tokens
    ) or any(place.get("RAISED") for place in places)


def _kind(formula: Node) -> str:
    if formula.name == "definition":
        return "DEFINITION"
    body = formula.children[0]
    if isinstance(body, Node) and body.name == "spread" and not formula.has("chain"):
        return "SPREAD"
    is_amount = isinstance(body, Token) or (body.name == "labelled" and isinstance(body.children[0], Token))
    return "QUANTITY" if is_amount and formula.name == "formula" else "FORMULA"


def offer_formulas(places: Places) -> None:
    if not any(place.get("IN") for place in places) and not _has_operator(places):
        return
    _offer_labels(places)
    if not _has_operator(places):
        return
    offers = [
        sorted(place.tokens, key=lambda token: (token.type != "VARIABLE", -token.following))
        for place in places
    ]
    index = failures = 0
    while index < len(places) and failures < _MOST_FAILURES:
        match = (
            _parser().longest(offers, index, len(places), "formula")
            if places[index].get(*_OPERANDS)
            else None
        )
        if match is None:
            failures += places[index].get("OPEN", "MINUS") is not None
            index += 1
            continue
        kind, stop = _kind(match.value), match.tokens[-1].following
        places.compose(kind, index, stop, match.value).end = match.tokens[-1].end
        # A sum must not steal a level: `2 * 3 to 5 - 90% CI`.
        steals = len(match.tokens) > 2 and places.at(stop).get("INTERVAL", "SURE", "PERCENTILE")
        if steals and (shorter := _parser().longest(offers, index, match.tokens[-3].following, "formula")):
            places.compose(_kind(shorter.value), index, shorter.tokens[-1].following, shorter.value)
        index = stop


# Trying again inside each bracket of a long broken sum would only fail at the same word.
_MOST_FAILURES = 10
