"""Messages of each kind, drawn from the corpus with a fixed seed."""

import random

from bot import limits
from tests.language.asking import reply
from tests.language.corpus import phrases

_PLAIN = [phrase for phrase in phrases() if not phrase.keys() & {"after", "now"}]


def drawn(count, *verdicts):
    texts = [phrase["text"] for phrase in _PLAIN if phrase["verdict"] in verdicts]
    return random.Random(0).sample(texts, count)


def printed(count):
    return [reply(text).reading for text in drawn(count, "sure")]


def follow_ups():
    return [phrase for phrase in phrases() if "after" in phrase and phrase["verdict"] == "sure"]


def _filled(piece, end=""):
    return (piece * limits.MESSAGE_CHARACTERS)[: limits.MESSAGE_CHARACTERS - len(end)] + end


_VALUES = [str(value) for value in random.Random(0).sample(range(100, 999), limits.DATAPOINTS)]
#: Messages at the limits, fair and foul.
LONGEST = (
    f"samples {', '.join(_VALUES)}, p(>500)",
    f"my commutes took {', '.join(_VALUES)} seconds, chance the next is over 500?",
    "pool " + ", ".join(f"{value[:2]}%" for value in _VALUES),
    " + ".join(f"{value} to {value}0" for value in _VALUES[: limits.RANGES]),
    "+".join(["1"] * limits.NUMBERS),
    "1 " * limits.NUMBERS,
    "(1+" * 19 + "1+" * (limits.NUMBERS - 19),
    _filled("we won the game last night and it was good. ", " 7 of 10, p(next)"),
    _filled("the cat sat on a mat and had 3 of 4 things, "),
    _filled("survived 5y, p(20y) "),
    _filled("chance it has been 3y for 2y with 1y? "),
    _filled("one two three four "),
)
