"""Text into the few ways in which it can be grouped as clauses."""

from collections.abc import Iterator

from grammar.clauses import BREAKS, clauses
from grammar.letter_m import settle_m
from grammar.lexer import lex
from grammar.nodes import Figure, Formula, Message, Part, Span, Word, class_of
from grammar.phrases import phrases
from grammar.regrouping import regrouped, with_evidence_lifted
from grammar.senses import settle

_ONLY_ARITHMETIC = frozenset({"MULTIPLY", "POWER", "FUNCTION", "PLUS_MINUS", "PLUS", "SHAPE"})
_MAYBE_ARITHMETIC = _ONLY_ARITHMETIC | {"SLASH", "MINUS", "EQUALS", "OF", "IN", "PER", "TO", "MIN", "MAX", "NAME"}
_VERBS = frozenset({"HAVE", "BE", "BEEN", "LASTED", "STARTED", "TOOK", "WILL", "CONTINUES", "DEAD", "NOT", "NEVER"})
_MAY_BE_NAMED = frozenset({"NAME", "TEST", "TRIAL", "OPTIONS"})


def _is_numbered_name(parts: list[Part], index: int) -> bool:
    """`Falcon 9 landed`: a word and a plain number, as the subject of a verb."""
    name, number, verb = parts[index - 1 : index + 2]
    if not (isinstance(name, Word) and isinstance(number, Figure) and isinstance(verb, Word)):
        return False
    is_verb = verb.type in _VERBS or verb.key.endswith("ed") or (verb.side is not None and verb.key[-1] != "s")
    is_subject = index == 1 or class_of(parts[index - 2]) in BREAKS | {"NAME", "GIVEN", "CHANCE", "WILL", "IT"}
    is_plain = not number.marks and number.amount is not None and number.amount.is_plain
    is_noun = name.type in _MAY_BE_NAMED and not name.key.endswith("ed") and name.side is None
    return is_noun and is_plain and is_verb and is_subject


def _with_numbered_names(parts: list[Part], text: str) -> tuple[list[Part], tuple[Span, ...]]:
    found = [index for index in range(1, len(parts) - 1) if _is_numbered_name(parts, index)]
    spans = tuple((parts[index - 1].start, parts[index].end) for index in found)
    # Two different numbers under one name, as in Falcon 9 and Falcon 1, are two subjects.
    if len({text[start:end].lower() for start, end in spans}) != 1:
        return parts, ()
    return [part for index, part in enumerate(parts) if index not in found], spans


def _groupings(text: str, parts: list[Part], names: tuple[Span, ...] = ()) -> Iterator[Message]:
    grouped = regrouped(clauses(parts), parts)
    yield Message(text, parts, grouped, names)
    for lifted in with_evidence_lifted(grouped):
        yield Message(text, parts, lifted, names)


def parse(text: str, *, arithmetic: bool = True) -> Iterator[Message]:
    """The plainest grouping first. Raises `Unreadable` for a number or a date that has two readings.

    `7/10` and `2 - 3` are arithmetic or not according to the rest, so a message is parsed both ways.
    """
    words = lex(text)
    classes = {word.type for word in words}
    has_operator = bool(classes & _ONLY_ARITHMETIC) and "STAR" not in classes
    passes = (True, False) if has_operator else (False, True)
    for as_sum in passes if arithmetic and classes & _MAYBE_ARITHMETIC else (False,):
        words = lex(text, variables=True) if as_sum and "EQUALS" in classes else words or lex(text)
        words = settle(words, text, arithmetic=as_sum)
        settle_m(words, text)
        parts, words = phrases(words, arithmetic=as_sum), []
        if as_sum:
            if any(isinstance(part, Formula) for part in parts):
                yield from _groupings(text, parts)
            continue
        without_numbers, names = _with_numbered_names(parts, text)
        if names:
            yield from _groupings(text, without_numbers, names)
        yield from _groupings(text, parts)
