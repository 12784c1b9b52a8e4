"""Runs one of Lark's LALR parsers over a lattice, where each place offers several tokens."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import lark
from lark.lexer import Lexer

from grammar.nodes import Token
from grammar.sources import cache_of, rules


class _FedByHand(Lexer):
    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, _text: object) -> Any:  # type: ignore[override]  # noqa: ANN401
        return iter(())


class Match(NamedTuple):
    value: Any
    tokens: list[Token]


class Parser:
    def __init__(self, name: str, starts: list[str], builder: object) -> None:
        self._lark = lark.Lark(
            rules(name),
            parser="lalr",
            lexer=_FedByHand,
            start=starts,
            transformer=builder,
            cache=str(cache_of(name)),
        )
        self._first = {
            start: frozenset(self._lark.parse_interactive(start=start).choices()) for start in starts
        }

    def longest(self, offers: Sequence[Sequence[Token]], begin: int, stop: int, rule: str) -> Match | None:
        """The longest match from `begin` that ends by `stop`, taking each place's first token that fits."""
        while begin < stop and any(token.type in self._first[rule] for token in offers[begin]):
            parser, fed = self._lark.parse_interactive(start=rule), []
            place = complete = begin
            depth = 0
            try:
                while place < stop:
                    choices = parser.choices()
                    token = next(
                        (t for t in offers[place] if t.type in choices and t.following <= stop), None
                    )
                    if token is None:
                        break
                    parser.feed_token(cast(lark.Token, token))
                    fed.append(token)
                    place, depth = token.following, depth + (token.type == "OPEN") - (token.type == "CLOSE")
                    if not depth and "$END" in parser.choices():
                        complete = place
                if complete == place > begin:
                    return Match(parser.feed_eof(), fed)
            except lark.UnexpectedToken:
                # LALR states share their lookaheads, so `choices` can promise too much.
                complete = min(complete, stop - 1)
            stop = complete
        return None
