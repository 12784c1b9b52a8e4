"""What the grammar yields: trees of named rules over tokens, each with its place in the message."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from grammar.vocabulary import UnitKey

Span = tuple[int, int]
_TOKENS = "$tokens"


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

    def as_a(self, terminal: str, cost: int | None = None) -> Token:
        price = self.cost if cost is None else cost
        return Token(terminal, self.value, self.key, self.start, self.end, self.following, price)


class Node:
    """A rule that matched. What is inside it, at any depth, is found by a rule's name or a terminal's."""

    __slots__ = ("_inside", "children", "name")

    def __init__(self, name: str, children: list[Any]) -> None:
        self.name, self.children = name, children
        self._inside: dict[str, list[Any]] = {}

    def _index(self) -> dict[str, list[Any]]:
        if not self._inside:
            tokens: list[Token] = []
            inside = self._inside = {_TOKENS: tokens}
            stack = self.children[::-1]
            while stack:
                part = stack.pop()
                if type(part) is Node:
                    stack += part.children[::-1]
                    name = part.name
                else:
                    tokens.append(part)
                    name = part.type
                if name in inside:
                    inside[name].append(part)
                else:
                    inside[name] = [part]
        return self._inside

    def all(self, *names: str) -> list[Node]:
        inside = self._inside or self._index()
        found: list[Node] = []
        for name in names:
            found += inside.get(name, ())
        return found

    def first(self, *names: str) -> Node | None:
        found = self.all(*names)
        return found[0] if found else None

    def __getitem__(self, name: str) -> Node:
        return self.all(name)[0]

    def has(self, *names: str) -> bool:
        return not (self._inside or self._index()).keys().isdisjoint(names)

    def words(self, *names: str) -> list[Token]:
        """The tokens of those terminals, and those inside those rules."""
        parts: list[Any] = self.all(*names)
        return parts and [word for part in parts for word in (part.tokens if type(part) is Node else (part,))]

    def before(self, part: Node) -> list[Token]:
        return [word for word in self.tokens if word.end <= part.span[0]]

    def after(self, part: Node) -> list[Token]:
        return [word for word in self.tokens if word.start >= part.span[1]]

    def without(self, *names: str) -> Node:
        return Node(self.name, [child for child in self.children if getattr(child, "name", "") not in names])

    @property
    def nodes(self) -> list[Node]:
        return [child for child in self.children if isinstance(child, Node)]

    @property
    def tokens(self) -> list[Token]:
        return (self._inside or self._index())[_TOKENS]

    @property
    def figures(self) -> list[Token]:
        return [token for token in self.tokens if type(token.value) in _FIGURES]

    @property
    def span(self) -> Span:
        return self.tokens[0].start, self.tokens[-1].end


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


_FIGURES = (Figure, Date)
