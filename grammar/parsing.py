"""Text into the few ways in which it can be grouped as clauses."""

from collections.abc import Iterator
from itertools import pairwise

from grammar.clauses import clauses
from grammar.letter_m import settle_m
from grammar.lexer import lex
from grammar.nodes import Figure, Formula, Message, Part, Span, Word, class_of
from grammar.phrases import phrases
from grammar.regrouping import regrouped, with_evidence_lifted
from grammar.roles import BREAKS
from grammar.senses import settle

_SURE_OPERATORS = frozenset(
    {
        "MULTIPLY",
        "POWER",
        "FUNCTION",
        "PLUS_MINUS",
        "PLUS",
        "SHAPE",
        "SQUARED",
        "OF_LIST",
        "THEN_MULTIPLY",
        "THEN_DIVIDE",
    }
)
_OPERATORS = _SURE_OPERATORS | {
    "SLASH",
    "MINUS",
    "OF",
    "IN",
    "PER",
    "TO",
    "MIN",
    "MAX",
    "TIMES",
    "BETWEEN",
    "REPEATS",
}
_VERBS = frozenset(
    {"HAVE", "BE", "BEEN", "LASTED", "STARTED", "TOOK", "WILL", "CONTINUES", "DEAD", "NOT", "NEVER", "NOW"}
)


def _is_part_of_name(part: Part) -> bool:
    return (
        isinstance(part, Word)
        and part.type == "NAME"
        and not part.side
        and not part.key.endswith(("s", "ed"))
    )


def _is_numbered_name(parts: list[Part], index: int) -> bool:
    """`Falcon 9 landed`: a word and a plain number, as the subject of a verb."""
    name, number, *rest = parts[index - 1 : index + 4]
    # The name may run on, as in `Studio 54 night has`.
    verb = next((part for part in rest if not _is_part_of_name(part)), None)
    if not (isinstance(name, Word) and isinstance(number, Figure) and isinstance(verb, Word)):
        return False
    is_noun = name.type == "NAME" and not name.is_past and name.side is None
    is_plain = not number.marks and number.amount is not None and number.amount.is_plain
    is_verb = verb.type in _VERBS or verb.is_past or (verb.side is not None and verb.key[-1] != "s")
    is_subject = index == 1 or class_of(parts[index - 2]) in BREAKS | {
        "NAME",
        "GIVEN",
        "CHANCE",
        "WILL",
        "IT",
    }
    return is_noun and is_plain and is_verb and is_subject


def _without_numbered_names(parts: list[Part], text: str) -> tuple[list[Part], tuple[Span, ...]]:
    found = [index for index in range(1, len(parts) - 1) if _is_numbered_name(parts, index)]
    spans = tuple((parts[index - 1].start, parts[index].end) for index in found)
    # Two such names, as in Falcon 9 and Falcon 1, are two subjects.
    if len({text[start:end].lower() for start, end in spans}) != 1:
        return parts, ()
    return [part for index, part in enumerate(parts) if index not in found], spans


def _groupings(
    text: str, parts: list[Part], names: tuple[Span, ...] = (), *, guess: bool
) -> Iterator[Message]:
    grouped = regrouped(clauses(parts), parts)
    yield Message(text, parts, grouped, names, is_guess=guess)
    for lifted in with_evidence_lifted(grouped):
        yield Message(text, parts, lifted, names, is_guess=True, is_lifted=True)


def _parts(words: list[Word], text: str, *, arithmetic: bool) -> list[Part]:
    settled = settle([word.copy() for word in words], text, arithmetic=arithmetic)
    settle_m(settled, text)
    return phrases(settled, arithmetic=arithmetic)


def _as_prose(words: list[Word], text: str) -> Iterator[Message]:
    parts = _parts(words, text, arithmetic=False)
    shorter, names = _without_numbered_names(parts, text)
    if names:
        yield from _groupings(text, shorter, names, guess=True)
    yield from _groupings(text, parts, guess=False)


def _as_arithmetic(words: list[Word], text: str) -> Iterator[Message]:
    defines = any(word.type == "EQUALS" for word in words)
    if defines or any(word.type in _OPERATORS for word in words):
        parts = _parts(lex(text, variables=True) if defines else words, text, arithmetic=True)
        if any(isinstance(part, Formula) for part in parts):
            yield from _groupings(text, parts, guess=True)


def parse(text: str, *, arithmetic: bool = True) -> Iterator[Message]:
    """The likeliest grouping first. Raises `Unreadable` for a number or a date that has two readings.

    `7/10` and `2 - 3` are arithmetic or not according to the rest, so a message is parsed both ways.
    """
    words = lex(text)
    is_sum = any(
        word.type in _SURE_OPERATORS or (word.type == "TIMES" and following.type == "DIGITS")
        for word, following in pairwise(words)
    )
    readers = (_as_arithmetic, _as_prose) if is_sum else (_as_prose, _as_arithmetic)
    for reader in readers if arithmetic else (_as_prose,):
        yield from reader(words, text)
