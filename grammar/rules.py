"""Lark's rules for the constructions, as patterns."""

import sys
from functools import cache, reduce
from typing import Any

from lark import Tree, __version__
from lark.load_grammar import load_grammar

from grammar.automaton import CLOSE, DOUBT, END, Choice, Mark, Pattern, Repeat, Sequence, State, Terminal, Way
from grammar.sources import compiled, rules

#: Where clauses meet. It is taken like a terminal, so that what may follow is tried once for all paths.
BOUNDARY = "boundary"
#: Also takes no word, and is only there before one that `_opening` can begin with.
BEFORE_OPENING = "before_opening"
_NOTHING, _LEAVE = Mark(Way()), Mark(Way(steps=(CLOSE,)))


#: A symbol's name, or else the kind of one of Lark's trees and its parts. It takes a fifth of their memory.
Expression = str | tuple[Any, ...]
#: For each rule: its parameters, its alternatives and its cost.
Definitions = dict[str, tuple[tuple[str, ...], tuple[Expression, ...], int]]


def _compact(part: Any) -> Expression:  # noqa: ANN401
    if not isinstance(part, Tree):
        return sys.intern(str(getattr(part, "name", part)))
    return (sys.intern(str(part.data)), *map(_compact, part.children))


def _loaded(source: str) -> Definitions:
    grammar, _ = load_grammar(source, "constructions", [], False)
    return {
        str(name): (
            tuple(map(str, parameters)),
            tuple(map(_compact, body.children)),
            -(options.priority or 0),
        )
        for name, parameters, body, options in grammar.rule_defs
    }


@cache
def _definitions() -> Definitions:
    return compiled("patterns", f"// Lark {__version__}\n{rules('constructions')}", _loaded)


# Equal patterns are one object, so that paths with the same things left to match meet in one state.
_terminal = cache(Terminal)
_sequence = cache(Sequence)
_repeat = cache(Repeat)


@cache
def _choice(*options: Pattern) -> Pattern:
    return Choice(list(options)) if options[1:] else options[0]


@cache
def _named(name: str, cost: int, body: Pattern) -> Pattern:
    if name.startswith("_"):
        return _sequence(Mark(Way(cost, (), cost >= DOUBT)), body) if cost else body
    return _sequence(Mark(Way(cost, (name,), cost >= DOUBT)), _sequence(body, _LEAVE))


@cache
def _rule(name: str, *arguments: Pattern) -> Pattern:
    if name in (BOUNDARY, BEFORE_OPENING):
        return _terminal(name)
    parameters, alternatives, cost = _definitions()[name]
    given = dict(zip(parameters, arguments, strict=True))
    plain = [_pattern(option, given) for option in alternatives if option[0] != "alias"]
    options = [_named(name, cost, _choice(*plain))] if plain else []
    options += [
        _named(each[2], cost, _pattern(each[1], given)) for each in alternatives if each[0] == "alias"
    ]
    return _choice(*options)


def _pattern(expression: Expression, arguments: dict[str, Pattern]) -> Pattern:
    if isinstance(expression, str):
        return arguments.get(expression) or (_terminal if expression.isupper() else _rule)(expression)
    kind, *parts = expression
    match kind:
        case "expansions":
            return _choice(*(_pattern(part, arguments) for part in parts))
        case "template_usage":
            return _rule(parts[0], *(_pattern(part, arguments) for part in parts[1:]))
        case "expr":
            body = _pattern(parts[0], arguments)
            if parts[1] == "?":
                return _choice(body, _NOTHING)
            return _repeat(body) if parts[1] == "*" else _sequence(body, _repeat(body))
    patterns = [_pattern(part, arguments) for part in reversed(parts)] or [_NOTHING]
    return reduce(lambda tail, head: _sequence(head, tail), patterns)


@cache
def start(rule: str) -> State:
    return State(Terminal(END)).behind(_rule(rule))
