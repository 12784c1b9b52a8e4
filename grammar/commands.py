"""Reads printed commands, and anything typed just like one."""

from collections.abc import Iterator, Sequence
from functools import cache

from grammar.formulas import Trees
from grammar.lalr import Match, Parser
from grammar.nodes import Node, Token
from grammar.paths import Parse
from grammar.places import Places

_ENDS = ("COMMA", "QUERY", "PAUSE")


@cache
def _parser(families: tuple[str, ...]) -> Parser:
    starts = [f"{family}_{part}" for family in families for part in ("evidence", "clause")]
    return Parser("printed", ["label", *starts], Trees())


def _clause(
    parser: Parser, rule: str, offers: Sequence[Sequence[Token]], begin: int
) -> tuple[Match, int] | None:
    """The longest match that ends where a clause does, and where the next begins."""
    stop = len(offers)
    while match := parser.longest(offers, begin, stop, rule):
        following = end = match.tokens[-1].following
        while following < len(offers) and (
            mark := next((t for t in offers[following] if t.type in _ENDS), None)
        ):
            following = mark.following
        if following > end or end == len(offers):
            return match, following
        # A list has taken the start of the next clause: `samples 3, 5, 90% CI`.
        stop = max((token.following - 1 for token in match.tokens if token.type == "COMMA"), default=begin)
    return None


def commands(places: Places, families: tuple[str, ...], tried: tuple[str, ...]) -> Iterator[Parse]:
    parser, offers = _parser(families), [place.tokens for place in places]
    label = parser.longest(offers, places.begin, min(len(offers), places.begin + 4), "label")
    begin = label.tokens[-1].following if label else places.begin
    possible = parser.rules_beginning(places.at(begin).tokens)
    for family in tried:
        if (rule := f"{family}_evidence") not in possible:
            continue
        parts, place = [label.value] if label else [], begin
        while found := _clause(parser, rule, offers, place):
            parts += found[0].value.children
            rule, place = f"{family}_clause", found[1]
            if place == len(offers):
                yield Parse(Node(family, parts), 0)
                break
