"""Puts a new figure in the place of one in a printed command."""

import re
from collections.abc import Iterator

from bot.meaning.amounts import tidy
from bot.reading.subjects import mentions, stems
from grammar.nodes import Date, Figure, Node, Token
from grammar.parsing import Message
from grammar.vocabulary import stem

_DIGITS = re.compile(r"\d[\d,]*(\.\d+)?")
_PERIOD = re.compile(r"\bper \w+")
_MOST_FIGURES = 6


def _kind(token: Token) -> str:
    return "time" if token.value.kind == "m" else str(token.value.kind)


def _is_bare(token: Token) -> bool:
    return isinstance(token.value, Figure) and not token.value.unit and token.value.scale == 1


def _put(command: str, old: Token, new: Token, text: str) -> str:
    """A bare number keeps the old one's unit."""
    typed = text[slice(*new.span)]
    if _is_bare(new) and isinstance(old.value, Figure):
        typed = _DIGITS.sub(f"{new.value.value:.15g}", command[slice(*old.span)], count=1)
    return command[: old.start] + typed + command[old.end :]


def _takes(old: Token, new: Token) -> bool:
    if isinstance(old.value, Date):
        return isinstance(new.value, Date) or (new.value.is_plain and new.value.value > 1000)
    return isinstance(new.value, Figure) and (_is_bare(new) or _kind(new) == _kind(old))


def _neighbours(command: str, figure: Token) -> set[str]:
    """The words of the figure's clause that touch it."""
    before, after = command[: figure.start].rpartition(",")[2], command[figure.end :].partition(",")[0]
    return {stem(word.lower()) for word in (*before.split()[-1:], *after.split()[:1])}


def are_all_bare(command: str, node: Node) -> bool:
    return all(map(_is_bare, [*Message(command).figures, *node.figures]))


def substituted(command: str, node: Node, text: str, *, is_named: bool) -> list[str]:
    """Each figure that the node's could replace: one of its kind, and beside its word if it has one."""
    if not node.figures:
        return []
    new, names = (
        node.figures[0],
        stems(node.words("W", "SAMPLE", "ESTIMATE", "OWN", "SAYS", "RATIO")),
    )
    names |= {"say"} if node.has("I_AM", "I") else set()
    names |= {"market", "now"} if mentions(node, "LEVEL") else set()
    olds = [old for old in Message(command).figures if _takes(old, new)]
    olds = [old for old in olds if not is_named or names & _neighbours(command, old)]
    return [_put(command, old, new, text) for old in olds] if len(olds) <= _MOST_FIGURES else []


def lone_figure_put(command: str, text: str) -> list[str]:
    """The text's one figure in the place of each of its kind, whatever the words around it say."""
    figures = [figure for figure in Message(text).figures if figure.key != "a"]
    return [] if figures[1:] else substituted(command, Node("", figures), text, is_named=False)


def _named_by(command: str, node: Node) -> Iterator[Token]:
    named = node["old_figure"].figures[0]
    size = getattr(named.value, "value", None) or getattr(named.value, "year", None)
    for old in Message(command).figures:
        own = old.value.year if isinstance(old.value, Date) else old.value.value
        if size in (own, own and tidy(own * 100)):
            yield old


def swapped_figures(command: str, node: Node, text: str) -> list[str]:
    """`10y instead of 5y`."""
    new = node["new_figure"].figures[0]
    return [_put(command, old, new, text) for old in _named_by(command, node) if _takes(old, new)]


def without_figure(command: str, node: Node) -> list[str]:
    """`without the 99`, of a list."""
    cut = ((command[: old.start], command[old.end :]) for old in _named_by(command, node))
    return [
        head + tail[2:] if tail.startswith(", ") else head.removesuffix(", ") + tail for head, tail in cut
    ]


def in_other_units(command: str, word: Token, text: str) -> list[str]:
    """`I meant days`: in place of the period, of every figure's unit, or of one's."""
    if word.type == "PERIOD":
        return [_PERIOD.sub(f"per {word.value.key}", command)]
    olds = [old for old in Message(command).figures if getattr(old.value, "kind", "") == word.value.kind]

    def changed(*figures: Token) -> str:
        result = command
        for old in reversed(figures):
            result = (
                f"{result[: old.start]}{old.value.value:.15g} {text[slice(*word.span)]}{result[old.end :]}"
            )
        return result

    return [changed(*olds), *map(changed, olds[::-1])] if len(olds) <= _MOST_FIGURES else []
