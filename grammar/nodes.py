"""What the grammar yields: trees of named rules over tokens, each with its place in the message."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from grammar.vocabulary import UnitKey

Span = tuple[int, int]


class Unreadable(Exception):
    """Why a message gets no answer, where, and the messages that might be meant instead."""

    def __init__(self, cause: str, span: Span | None = None, *offers: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.span = span
        self.offers = offers


@dataclass(slots=True, eq=False)
class Token:
    """One way to take some words: as a class of the vocabulary, an open word, a figure or a formula."""

    type: str
    value: Any
    #: Its spelling in lower case.
    key: str
    start: int
    end: int
    #: The place in the lattice that comes after it.
    following: int
    cost: int = 1

    @property
    def span(self) -> Span:
        return self.start, self.end


@dataclass(slots=True, eq=False)
class Node:
    name: str
    children: list[Any] = field(default_factory=list)
    _inside: dict[str, list[Node]] | None = None

    def _walk(self) -> Iterator[Node | Token]:
        stack: list[Node | Token] = self.children[::-1]
        while stack:
            yield (part := stack.pop())
            if isinstance(part, Node):
                stack += part.children[::-1]

    def all(self, name: str) -> list[Node]:
        """The nodes of that name inside it, at any depth, in order."""
        if self._inside is None:
            self._inside = {}
            for part in self._walk():
                if isinstance(part, Node):
                    self._inside.setdefault(part.name, []).append(part)
        return self._inside.get(name, [])

    def first(self, *names: str) -> Node | None:
        for name in names:
            if found := self.all(name):
                return found[0]
        return None

    def __getitem__(self, name: str) -> Node:
        return self.all(name)[0]

    def has(self, *names: str) -> bool:
        return self.first(*names) is not None

    @property
    def nodes(self) -> list[Node]:
        return [child for child in self.children if isinstance(child, Node)]

    @property
    def tokens(self) -> list[Token]:
        return [part for part in self._walk() if isinstance(part, Token)]

    @property
    def figures(self) -> list[Token]:
        return [token for token in self.tokens if isinstance(token.value, Figure | Date)]

    @property
    def span(self) -> Span:
        tokens = self.tokens
        return tokens[0].start, tokens[-1].end


@dataclass(slots=True, eq=False)
class Figure:
    """A number with `k`, `M` and `%` multiplied out."""

    value: float
    unit: UnitKey | None = None
    #: What `k` or `million` multiplied it by.
    scale: float = 1
    #: `digits` (2019), `decimal` (4.5, 3e8), `grouped` (1,250), `spelled` (five) or `implied` (a year).
    form: Literal["digits", "decimal", "grouped", "spelled", "implied"] = "digits"
    #: The 6mo of 2y 6mo.
    rest: Figure | None = None
    #: Whether `more` stood between the number and its unit.
    is_more: bool = False

    @property
    def kind(self) -> str:
        return self.unit.kind if self.unit else ""

    @property
    def is_plain(self) -> bool:
        """Digits and nothing else, as a year is written."""
        return self.form == "digits" and self.unit is None and self.scale == 1


@dataclass(slots=True, eq=False)
class Date:
    """A calendar period as typed. What is missing, and what is relative, depends on the present."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    time: tuple[int, ...] = ()
    #: `next month` is ("month", 1).
    relative: tuple[str, int] | None = None
    edge: Literal["start", "end"] | None = None
    #: Whether the year has only its last two digits, as in `Nov '29`.
    is_short: bool = False
