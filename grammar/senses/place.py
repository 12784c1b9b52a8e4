"""A word among its neighbours."""

from collections.abc import Callable
from itertools import pairwise

from grammar.nodes import Word

NUMERALS = frozenset({"DIGITS", "ONES", "TEENS", "TENS"})
NUMBER_ENDS = NUMERALS | {"SCALE", "HUNDRED", "AND_A_HALF"}
AMOUNT_ENDS = NUMBER_ENDS | {"UNIT", "MONEY", "PERCENT", "PER_UNIT", "CLOSE", "VARIABLE", "NOUN", "LETTER_M"}
DATE_LINKS = frozenset({"IN", "BY", "SINCE", "UNTIL", "BEFORE", "AFTER", "THROUGH", "EDGE", "FROM", "ON"})
BREAKS = frozenset({"", "PAUSE", "STOP", "QUERY", "COLON"})
BEFORE_A_NOUN = BREAKS | {"OF", "OUT_OF", "IN", "OVER", "SINCE"}
DETERMINERS = frozenset({"the", "my", "our", "your", "his", "their", "these", "those"})
#: Classes whose words can be the thing counted.
NOUNS = frozenset(
    {"NAME", "TRIAL", "PEOPLE", "REVIEWS", "POINTS", "STEPS", "OPTIONS", "HAPPENS", "SHARES", "SAMPLE"}
    | {
        "TEST",
        "TOOK",
        "RATE",
        "ALIVE",
        "DEAD",
        "REACHES",
        "TERM",
        "COUNTS",
        "AFFECTED",
        "GROWTH",
        "SIZE",
        "STAR",
        "CHANGE",
    }
)
NOTHING = Word(-1, -1, "", "")


def is_year(word: Word) -> bool:
    return word.type == "DIGITS" and len(word.key) == 4 and word.key.isdigit() and 1000 <= word.value <= 2200


class Place:
    """`at[0]` is the word in hand. Those before it are settled; those after it are not yet."""

    def __init__(self, words: list[Word], text: str, arithmetic: bool) -> None:
        self.done: list[Word] = []
        self.coming = words[::-1]
        self.keys = {word.key for word in words}
        self.kinds = {word.value.kind for word in words if word.type == "UNIT"}
        self.arrows = sum(word.type == "ARROW" for word in words)
        #: Unknown words that stand where a unit would, and whether each touches its number.
        self.suffixes = {
            word.key: number.end == word.start
            for number, word in pairwise(words)
            if number.type == "DIGITS" and word.type == "NAME"
        }
        self.text, self.arithmetic = text, arithmetic

    def __getitem__(self, offset: int) -> Word:
        words, index = (self.done, offset) if offset < 0 else (self.coming, -1 - offset)
        return words[index] if -index <= len(words) else NOTHING

    def touches(self, offset: int) -> bool:
        """Whether nothing stands between the word at `offset` and the one after it."""
        return self[offset].end == self[offset + 1].start

    def follows_number(self) -> bool:
        return self[-1].type in NUMBER_ENDS and not self[0].filler

    def amount_at(self, offset: int) -> bool:
        word = self[offset]
        if word.type == "A":
            return self[offset + 1].type in ("UNIT", "SCALE", "HUNDRED")
        if word.type == "MINUS":
            return self.touches(offset)
        return word.type in NUMERALS or word.type in ("MONEY", "HALF", "REPEATS")

    def absorb(self, count: int = 1) -> None:
        """Makes the following words part of this one."""
        word = self.coming.pop()
        for _ in range(count):
            word.end = self.coming.pop().end
        self.coming.append(word)

    def imply(self, *classes: str) -> None:
        """Puts words that were left unsaid before this one, such as the `one` of `another week`."""
        self.done += [Word(self[0].start, self[0].start, implied, "") for implied in classes]

    def typed(self) -> str:
        return self.text[self[0].start : self[0].end]


Senses = dict[str, Callable[[Place], str]]
