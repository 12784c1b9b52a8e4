"""Lark's rules for the constructions, as patterns."""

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


#: For each rule: its parameters, its body and its cost.
Definitions = dict[str, tuple[list[str], Tree[Any], int]]


def _loaded(source: str) -> Definitions:
    grammar, _ = load_grammar(source, "constructions", [], False)
    return {
        name: (parameters, body, -(options.priority or 0))
        for name, parameters, body, options in grammar.rule_defs
    }


@cache
def _definitions() -> Definitions:
    return compiled("constructions", f"// Lark {__version__}\n{rules('constructions')}", _loaded)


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
    parameters, body, cost = _definitions()[name]
    given = dict(zip(parameters, arguments, strict=True))
    aliased: list[Any] = [option for option in body.children if option.data == "alias"]
    plain = [_pattern(option, given) for option in body.children if option.data != "alias"]
    options = [_named(str(name), cost, _choice(*plain))] if plain else []
    options += [
        _named(str(option.children[1].name), cost, _pattern(option.children[0], given)) for option in aliased
    ]
    return _choice(*options)


def _pattern(expression: Any, arguments: dict[str, Pattern]) -> Pattern:  # noqa: ANN401
    if not isinstance(expression, Tree):
        name = str(expression.name)
        return arguments.get(name) or (_terminal(name) if expression.is_term else _rule(name))
    parts: list[Any] = expression.children
    match expression.data:
        case "expansions":
            return _choice(*(_pattern(part, arguments) for part in parts))
        case "template_usage":
            return _rule(str(parts[0].name), *(_pattern(part, arguments) for part in parts[1:]))
        case "expr":
            body = _pattern(parts[0], arguments)
            return {"?": _choice(body, _NOTHING), "*": _repeat(body), "+": _sequence(body, _repeat(body))}[
                parts[1]
            ]
    patterns = [_pattern(part, arguments) for part in reversed(parts)] or [_NOTHING]
    return reduce(lambda tail, head: _sequence(head, tail), patterns)


@cache
def start(rule: str) -> State:
    return State(Terminal(END)).behind(_rule(rule))
