"""Words for opposite outcomes, such as `won` and `lost`."""

from bot.reading.subjects import stems
from grammar.nodes import Token
from grammar.vocabulary import Side, classes_of, is_past, is_plural

_ANY_SUCCESS = "success"


def side(word: Token) -> Side | None:
    return classes_of(word.key).get("SIDED")


def sided(words: list[Token]) -> list[Token]:
    return [word for word in words if side(word)]


def are_failures(words: list[Token]) -> bool:
    return any((own := side(word)) and own.is_valued and not own.is_first for word in words)


def agreement(first: Token, second: Token) -> bool | None:
    """Whether two outcomes are the same one or opposites; None if they are unrelated."""
    one, other = side(first), side(second)
    if one and other and other.pair == _ANY_SUCCESS != one.pair and not (one.is_first or other.is_first):
        return None  # Not every failure is a delay.
    if (
        one
        and other
        and (
            one.pair == other.pair
            or (one.is_valued and other.is_valued and _ANY_SUCCESS in (one.pair, other.pair))
        )
    ):
        return one.is_first == other.is_first
    return True if stems([first]) == stems([second]) else None


def is_a_result(word: Token) -> bool:
    return bool(side(word)) or is_plural(word.key) or is_past(word.key)
