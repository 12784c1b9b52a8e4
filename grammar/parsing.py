"""The way in to the grammar."""

from collections.abc import Iterator, Sequence

from grammar.commands import commands
from grammar.lattice import lattice
from grammar.lexer import spellings
from grammar.nodes import Token
from grammar.paths import Parse, Parses
from grammar.search import search


class Message:
    """Raises `Unreadable` where the characters alone have two readings."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._lattices = [lattice(spelling) for spelling in spellings(text)]

    @property
    def unknown_words(self) -> list[Token]:
        return [word for place in self._lattices[0] if (word := place.get("UNKNOWN"))]

    @property
    def figures(self) -> list[Token]:
        return [
            figure for place in self._lattices[0] if (figure := place.get("AMOUNT", "MORE_AMOUNT", "DATE"))
        ]

    @property
    def has_values(self) -> bool:
        return any(place.get("ZERO", "REPEATS", "NEVER", "SPAN") for place in self._lattices[0])

    @property
    def size(self) -> int:
        """How many of its words could be skipped, or must be used."""
        return sum(place.word.key[0].isalnum() for place in self._lattices[0])

    def commands(self, families: tuple[str, ...]) -> Iterator[Parse]:
        return commands(self._lattices[0], families) if len(self._lattices) == 1 else iter(())

    def parses(self, rules: Sequence[str], *, guessing: bool) -> Parses:
        return Parses([end for places in self._lattices for end in search(places, rules, guessing=guessing)])
