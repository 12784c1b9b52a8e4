"""The way in to the grammar."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from grammar.commands import commands
from grammar.formulas import offer_formulas
from grammar.lattice import lattice, with_any_words
from grammar.lexer import spellings
from grammar.nodes import Token
from grammar.paths import Parse, Parses
from grammar.places import Places
from grammar.search import search
from grammar.spelling import slip_of
from grammar.vocabulary import classes_of

_VALUES = ("AMOUNT", "MORE_AMOUNT", "DATE", "ZERO", "REPEATS", "NEVER", "SPAN", "SHARE", "EVENS", "NAMED_DIE")


class Message:
    """Raises `Unreadable` where the characters alone have two readings."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._plain = [lattice(spelling) for spelling in spellings(text)]
        places = self._plain[0]
        terminals = places.terminals()
        self.has_values = not terminals.isdisjoint(_VALUES) or terminals >= {"BASE_RATE", "CHANCE"}
        self.may_hold_evidence = self.has_values or "BASE_RATE" in terminals
        self._unknown = dict(places.each("UNKNOWN")) if "UNKNOWN" in terminals else {}

    @property
    def size(self) -> int:
        return sum(place.word.key[0].isalnum() for place in self._plain[0])

    @property
    def unknown_words(self) -> list[Token]:
        return list(self._unknown.values())

    @property
    def slips(self) -> Iterator[tuple[Token, str]]:
        """Unknown words that almost surely are keywords. `litters` is no unit unless it follows a number."""
        places = self._plain[0]
        for index in self._unknown:
            keyword = slip_of(places[index].word.key)
            if keyword and ("UNIT" not in classes_of(keyword) or places.at(index - 1).get("AMOUNT", "IN")):
                yield places[index].word, keyword

    @property
    def figures(self) -> list[Token]:
        found: list[Token] = []
        for place in self._plain[0]:
            figure = place.get("DATE", "AMOUNT", "MORE_AMOUNT")
            found += [figure] if figure and not (found and figure.start < found[-1].end) else []
        return found

    @cached_property
    def _with_sums(self) -> list[Places]:
        for places in self._plain:
            offer_formulas(places)
        return self._plain

    def commands(self, families: tuple[str, ...]) -> Iterator[Parse]:
        """As a printed command. The last family is that of sums."""
        if len(self._plain) == 1:
            yield from commands(self._plain[0], families, families[:-1])
            yield from commands(self._with_sums[0], families, families[-1:])

    def framed(self, rule: str, start: int = 0, *, guessing: bool = False) -> Parses:
        """The text from `start`, by a rule that may take words whatever they are."""
        return Parses(search(with_any_words(self._plain[0], start), [rule], guessing=guessing))

    def parses(self, rules: Sequence[str], *, guessing: bool) -> Parses:
        return Parses([end for places in self._with_sums for end in search(places, rules, guessing=guessing)])
