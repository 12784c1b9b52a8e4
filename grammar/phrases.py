"""Takes the longest phrase of phrases.lark at each place in a message."""

from functools import cache
from typing import cast

from lark import Lark, Token, UnexpectedToken

from grammar.builder import Builder
from grammar.nodes import Amount, Figure, Formula, Labelled, Part, Word
from grammar.parsers import open_parser

_LEVELS = frozenset({"INTERVAL", "PERCENTILE", "SURE"})
_LINKS = frozenset({"OF", "FOR", "ON", "AT", "FROM", "WITH"})


@cache
def _parser(rule: str) -> Lark:
    return open_parser("phrases", Builder(), rule)


@cache
def _first_classes(rule: str) -> frozenset[str]:
    return frozenset(_parser(rule).parse_interactive().choices())


def _longest(rule: str, words: list[Word], begin: int, stop: int) -> tuple[Part, int]:
    """The longest `rule` in words[begin:stop] and where it stops; the first word alone if there is none."""
    while stop > begin and words[begin].type in _first_classes(rule):
        parser = _parser(rule).parse_interactive()
        fed = complete = begin
        try:
            while fed < stop and words[fed].type in parser.choices():
                parser.feed_token(cast(Token, words[fed]))
                fed += 1
                if "$END" in parser.choices():
                    complete = fed
            if complete == fed:
                return cast(Part, parser.feed_eof()), fed
        except UnexpectedToken:
            # LALR states share their lookaheads, so `choices` can promise too much.
            complete = min(complete, stop - 1)
        stop = complete
    return words[begin], begin


def _computes(formula: Formula) -> bool:
    """`3 floods` and `4% per year` fit the arithmetic grammar, but there is nothing to work out."""
    inner = formula.expression.operand if isinstance(formula.expression, Labelled) else formula.expression
    return formula.name is not None or not isinstance(inner, Amount)


def phrases(words: list[Word], *, arithmetic: bool) -> list[Part]:
    parts: list[Part] = []
    index = 0
    while index < len(words):
        part, stop = _longest("phrase", words, index, len(words))
        if arithmetic:
            # A link must not steal the first operand: `90% CI for 2 to 5 * 3`.
            begin = index + (words[index].type in _LINKS and isinstance(part, Figure))
            formula, formula_stop = _longest("arithmetic", words, begin, len(words))
            if (
                formula_stop < len(words)
                and words[formula_stop].type in _LEVELS
                and words[formula_stop - 1].type == "PERCENT"
            ):
                # Nor may a sum steal a level: `2 * 3 to 5 - 90% CI`.
                formula, formula_stop = _longest("arithmetic", words, begin, formula_stop - 2)
            if isinstance(formula, Formula) and formula_stop > stop and _computes(formula):
                part, stop = formula, formula_stop
        parts.append(part)
        index = max(stop, index + 1)
    return parts
