"""Takes the longest phrase of phrases.lark at each place in a message."""

from functools import cache
from typing import cast

from lark import Lark, Token, UnexpectedToken

from grammar.builder import Builder
from grammar.nodes import Amount, Figure, Formula, Labelled, Part, Word
from grammar.parsers import open_parser

_LEVELS = frozenset({"INTERVAL", "PERCENTILE", "SURE"})
_LONGEST_RETRY = 20
_LINKS = frozenset({"OF", "FOR", "ON", "AT", "FROM", "WITH", "NEXT"})


@cache
def _parser(rule: str) -> Lark:
    return open_parser("phrases", Builder(), rule)


@cache
def _first_classes(rule: str) -> frozenset[str]:
    return frozenset(_parser(rule).parse_interactive().choices())


def _longest(rule: str, words: list[Word], begin: int, stop: int) -> tuple[Part, int, int]:
    """The longest `rule` in words[begin:stop], where it stops, and how far the parser got.

    With no such phrase, the first word stands alone.
    """
    reach = begin
    while stop > begin and words[begin].type in _first_classes(rule):
        parser = _parser(rule).parse_interactive()
        fed = complete = begin
        depth = 0
        try:
            while fed < stop and words[fed].type in parser.choices():
                parser.feed_token(cast(Token, words[fed]))
                depth += (words[fed].type == "OPEN") - (words[fed].type == "CLOSE")
                fed += 1
                if not depth and "$END" in parser.choices():
                    complete = fed
            if complete == fed:
                return cast(Part, parser.feed_eof()), fed, max(reach, fed)
        except UnexpectedToken:
            # LALR states share their lookaheads, so `choices` can promise too much.
            complete = min(complete, stop - 1)
        stop, reach = complete, max(reach, fed)
    return words[begin], begin, reach


def _computes(formula: Part) -> bool:
    """`3 floods` and `4% per year` fit the arithmetic grammar, but there is nothing to work out."""
    if not isinstance(formula, Formula):
        return False
    inner = formula.expression.operand if isinstance(formula.expression, Labelled) else formula.expression
    return formula.name is not None or not isinstance(inner, Amount)


def _formula(words: list[Word], begin: int) -> tuple[Part, int, int]:
    formula, stop, reach = _longest("arithmetic", words, begin, len(words))
    # A sum must not steal a level: `2 * 3 to 5 - 90% CI`.
    if begin < stop < len(words) and words[stop].type in _LEVELS and words[stop - 1].type == "PERCENT":
        return _longest("arithmetic", words, begin, stop - 2)
    return formula, stop, reach


def phrases(words: list[Word], *, arithmetic: bool) -> list[Part]:
    parts: list[Part] = []
    index = broken_until = 0
    while index < len(words):
        part, stop, _ = _longest("phrase", words, index, len(words))
        if arithmetic and index >= broken_until:
            # A link must not steal the first operand: `90% CI for 2 to 5 * 3`.
            formula, end, reach = _formula(
                words, index + (words[index].type in _LINKS and isinstance(part, Figure))
            )
            if end > stop and _computes(formula):
                part, stop = formula, end
            # Trying again inside each bracket of a long broken sum would only fail at the same word.
            if reach - end > _LONGEST_RETRY:
                broken_until = reach
        parts.append(part)
        index = max(stop, index + 1)
    return parts
