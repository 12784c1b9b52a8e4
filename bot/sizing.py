"""Refuses a message that is past a limit, before any work is done on it."""

import re

from bot import limits
from grammar.nodes import Unreadable

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_BRACKET = re.compile(r"[][()]")


def check_size(text: str) -> None:
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise Unreadable(f"That's {len(text):,} characters, and I read up to {limits.MESSAGE_CHARACTERS:,}.")
    if (numbers := len(_NUMBER.findall(text))) > limits.NUMBERS:
        raise Unreadable(f"That's {numbers:,} numbers, and I read up to {limits.NUMBERS:,}.")
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth = max(0, depth + (1 if bracket[0] in "([" else -1))
        if depth > limits.BRACKET_DEPTH:
            raise Unreadable(f"I read up to {limits.BRACKET_DEPTH} levels of brackets.", bracket.span())
