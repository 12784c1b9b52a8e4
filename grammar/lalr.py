"""Runs one of Lark's LALR parsers over a lattice, where each place offers several tokens."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import lark
from lark.lexer import Lexer
from lark.parsers.lalr_parser_state import ParserState

from grammar.nodes import Token
from grammar.sources import cache_of, rules

_END = lark.Token("$END", "")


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
        parser = lark.Lark(
            rules(name),
            parser="lalr",
            lexer=_FedByHand,
            start=starts,
            transformer=builder,
            cache=str(cache_of(name)),
        )
        self._fresh = {start: parser.parse_interactive(start=start).parser_state for start in starts}
        self._choices = self._fresh[starts[0]].parse_conf.states
        self._first = {rule: frozenset(self._choices[state.position]) for rule, state in self._fresh.items()}
        self._begun_by = {
            terminal: [rule for rule in starts if terminal in self._first[rule]]
            for terminal in frozenset().union(*self._first.values())
        }
        self._second: dict[tuple[str, str], frozenset[str]] = {}

    def _begun(self, rule: str) -> ParserState[Any]:
        return ParserState(self._fresh[rule].parse_conf, self._fresh[rule].lexer)

    def after(self, rule: str, first: Token) -> frozenset[str]:
        """The terminals that may follow a first token of this type."""
        if (rule, first.type) not in self._second:
            parser = self._begun(rule)
            parser.feed_token(cast(lark.Token, first))
            self._second[rule, first.type] = frozenset(self._choices[parser.position])
        return self._second[rule, first.type]

    def rules_beginning(self, tokens: Sequence[Token]) -> set[str]:
        return {rule for token in tokens for rule in self._begun_by.get(token.type, ())}

    def _may_begin(self, rule: str, offers: Sequence[Sequence[Token]], begin: int) -> bool:
        """By its first two tokens, which rule out most without any parsing."""
        for token in offers[begin]:
            if token.type in self._first[rule]:
                second = self.after(rule, token)
                following = offers[token.following] if token.following < len(offers) else ()
                if _END.type in second or not second.isdisjoint([each.type for each in following]):
                    return True
        return False

    def longest(self, offers: Sequence[Sequence[Token]], begin: int, stop: int, rule: str) -> Match | None:
        """The longest match from `begin` that ends by `stop`, taking each place's first token that fits."""
        while begin < stop and self._may_begin(rule, offers, begin):
            parser, fed = self._begun(rule), []
            states, choices = parser.state_stack, self._choices[parser.position]
            place = complete = begin
            depth = 0
            try:
                while place < stop:
                    for token in offers[place]:
                        if token.type in choices and token.following <= stop:
                            break
                    else:
                        break
                    parser.feed_token(token)  # type: ignore[arg-type]
                    fed.append(token)
                    choices, place = self._choices[states[-1]], token.following
                    depth += (token.type == "OPEN") - (token.type == "CLOSE")
                    if not depth and _END.type in choices:
                        complete = place
                if complete == place > begin:
                    return Match(parser.feed_token(_END, is_end=True), fed)
            except lark.UnexpectedToken:
                # LALR states share their lookaheads, so `choices` can promise too much.
                complete = min(complete, stop - 1)
            stop = complete
        return None
